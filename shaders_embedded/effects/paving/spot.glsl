#pragma once
#define VARYING in
#include "effects/paving/pass.glsl"
#include "effects/paving/variant.glsl"
#include "effects/paving/varyings.glsl"

layout(binding = ELEM_GPU_PAVING_FACE) uniform sampler2D face_map;
layout(binding = ELEM_GPU_PAVING_VEINS) uniform sampler2D vein_map;
layout(binding = ELEM_GPU_PAVING_GRAIN) uniform sampler2D grain_map;
layout(binding = ELEM_GPU_PAVING_NOISE) uniform sampler2D noise_map;

// Metres a tile. Each goes into the pattern's period a whole number of times.
const float FACE_TILE = ELEM_GPU_PAVING_PERIOD / 110.0;
const float GRAIN_TILE = ELEM_GPU_PAVING_PERIOD / 700.0;
const float STAIN_TILE = ELEM_GPU_PAVING_PERIOD / 3.0;

// Where a pixel meets the patch.
struct Spot {
    vec3 p;         // relative space
    vec2 at;        // the pattern's metres, as is all below
    vec2 slant;     // how far the line of sight runs on for each metre that it sinks
    vec2 extent;    // of the pixel, along x and z
    vec2 major;     // its longer side
    float detail;   // log2 of the size that a lookup filters away
    float close_by; // 1 at the eye, and 0 from 5.7 m on
};

// From the pixel's own ray: a position interpolated across a large patch would jitter.
Spot find_spot() {
    Spot spot;
    vec2 pixel = gl_FragCoord.xy - elem_frame.target.corner;
    vec3 ray = pixel.x * paving.ray_x + pixel.y * paving.ray_y + paving.ray;
    // The centre of a multisampled pixel may lie on or above the horizon.
    float per_rise = clamp(1.0 / ray.y, -1e5, 1e5);
    float depth = min(abs(patch_height * per_rise + paving.orthographic), 1e6);
    spot.p = vec3(ray.xz * depth + paving.parallel_run * patch_height, patch_height).xzy;
    spot.at = spot.p.xz * paving.pattern_per_meter + paving.pattern_at_eye;
    vec2 run = ray.xz * per_rise;
    spot.slant = mix(ray.xz * abs(per_rise), paving.parallel_slant, paving.orthographic);
    depth *= paving.pattern_per_meter;
    spot.close_by = PLAIN ? 0.0 : saturate(4.5 / (4.0 + depth * depth) - 0.125);

    vec2 a = (paving.ray_x.xz - run * paving.ray_x.y) * depth;
    vec2 b = (paving.ray_y.xz - run * paving.ray_y.y) * depth;
    vec2 aa = a * a + 1e-12, bb = b * b;
    float a2 = aa.x + aa.y, b2 = bb.x + bb.y;
    spot.extent = sqrt(aa + bb);
    spot.major = a2 > b2 ? a : b;
    spot.detail = 0.5 * log2(max(min(a2, b2), max(a2, b2) * 0.11));
    return spot;
}

// The baked textures at one place. effects/paving/bake.comp says what their channels hold.
struct Rock {
    vec4 face, veins, grain;
};

// The face, the veins or the grain, at a place in metres. `blur` is in mipmap levels.
vec4 look_up(sampler2D map, float tile, vec2 at, Spot spot, float blur) {
    return textureLod(map, at * (1.0 / tile),
                      spot.detail + paving.face_levels + (blur - log2(tile)));
}

// Four unrelated fields, with 11 swells to a tile.
vec4 look_up_noise(float tile, Spot spot) {
    float level = spot.detail + log2(ELEM_GPU_PAVING_NOISE_SIZE / tile);
    return textureLod(noise_map, spot.at * (1.0 / tile), level);
}

// Two lookups along the pixel's length keep the stone sharp at a grazing angle.
vec4 look_along(sampler2D map, float tile, vec2 at, vec2 major, Spot spot, float blur) {
    if (PLAIN)
        return look_up(map, tile, at, spot, blur + 1.0);
    return 0.5 * (look_up(map, tile, at + 0.25 * major, spot, blur) +
                  look_up(map, tile, at - 0.25 * major, spot, blur));
}

// Grain is for arm's length. Beyond that it would only shimmer.
vec4 look_up_grain(vec2 at, vec2 major, Spot spot) {
    if (spot.close_by == 0.0)
        return vec4(0.0);
    return look_along(grain_map, GRAIN_TILE, at, major, spot, -0.5) * spot.close_by;
}
