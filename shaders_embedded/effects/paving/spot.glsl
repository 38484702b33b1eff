#pragma once
#define VARYING in
#include "effects/paving/pass.glsl"
#include "effects/paving/axes.glsl"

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

// `own` is p in the patch's plane, and a and b its change over a pixel each way, in the pattern.
Spot make_spot(vec3 p, vec2 own, vec2 a, vec2 b, float depth) {
    Spot spot;
    float scale = paving.pattern_per_meter;
    spot.p = p;
    spot.at = own * scale + (TURNED ? patch_pattern : paving.pattern_at_eye);
    spot.slant = vec2(0.0);
    depth = mix(depth, 1.0, paving.orthographic) * scale;
    spot.close_by = PLAIN ? 0.0 : saturate(4.5 / (4.0 + depth * depth) - 0.125);
    vec2 aa = a * a + 1e-12, bb = b * b;
    float a2 = aa.x + aa.y, b2 = bb.x + bb.y;
    spot.extent = sqrt(aa + bb);
    spot.major = a2 > b2 ? a : b;
    spot.detail = 0.5 * log2(max(min(a2, b2), max(a2, b2) * 0.11));
    return spot;
}

// From the pixel's own ray: a position interpolated across a large patch would jitter.
Spot find_level_spot() {
    vec2 pixel = gl_FragCoord.xy - elem_frame.target.corner;
    vec3 ray = pixel.x * paving.ray_x + pixel.y * paving.ray_y + paving.ray;
    // The centre of a multisampled pixel may lie on or above the horizon.
    float per_rise = clamp(1.0 / ray.y, -1e5, 1e5);
    float depth = min(abs(patch_height * per_rise + paving.orthographic), 1e6);
    vec2 own = ray.xz * depth + paving.parallel_run * patch_height, run = ray.xz * per_rise;
    float scale = depth * paving.pattern_per_meter;
    Spot spot = make_spot(vec3(own, patch_height).xzy, own,
                          (paving.ray_x.xz - run * paving.ray_x.y) * scale,
                          (paving.ray_y.xz - run * paving.ray_y.y) * scale, depth);
    spot.slant = ray.xz * abs(per_rise) + paving.parallel_slant; // of which one is 0
    return spot;
}

// The same in a patch's own axes.
Spot find_turned_spot() {
    vec3 origin, ray;
    elem_ray(elem_pixel_to_ndc(gl_FragCoord.xy), origin, ray);
    origin = to_patch(origin);
    ray = to_patch(ray);
    float per_rise = clamp(1.0 / ray.y, -1e5, 1e5), depth = (patch_height - origin.y) * per_rise;
    depth = clamp(mix(abs(depth), depth, paving.orthographic), -1e6, 1e6);
    vec2 own = origin.xz + depth * ray.xz, run = ray.xz * per_rise;
    vec2 pixel = elem_frame.target.ndc_per_pixel * ((paving.orthographic != 0.0 ? 1.0 : depth) * paving.pattern_per_meter);
    vec3 x = to_patch(elem_frame.camera.ray_x) * pixel.x;
    vec3 y = to_patch(elem_frame.camera.ray_y) * pixel.y;
    Spot spot = make_spot(from_patch(vec3(own, patch_height).xzy), own, x.xz - run * x.y,
                          y.xz - run * y.y, depth);
    spot.slant = ray.xz * abs(per_rise);
    return spot;
}

// The baked textures at one place. effects/paving/bake.comp says what their channels hold.
struct Rock {
    vec4 face, veins, grain; // the last is 0 unless the spot is close by
};

// The face, the veins or the grain, which repeats so many times in a tile of the face. `at` is in
// such tiles, and `blur` in mipmap levels.
vec4 look_up(sampler2D map, float repeats, vec2 at, Spot spot, float blur) {
    return textureLod(map, at * repeats, spot.detail + paving.face_levels + (blur + log2(repeats / FACE_TILE)));
}

// Four unrelated fields, with 11 swells to a tile.
vec4 look_up_noise(float tile, Spot spot) {
    float level = spot.detail + log2(ELEM_GPU_PAVING_NOISE_SIZE / tile);
    return textureLod(noise_map, spot.at * (1.0 / tile), level);
}

// Two lookups along the pixel's length keep the stone sharp at a grazing angle.
vec4 look_along(sampler2D map, float repeats, vec2 at, vec2 major, Spot spot, float blur) {
    if (PLAIN)
        return look_up(map, repeats, at, spot, blur + 1.0);
    return 0.5 * (look_up(map, repeats, at + (0.25 / FACE_TILE) * major, spot, blur) +
                  look_up(map, repeats, at - (0.25 / FACE_TILE) * major, spot, blur));
}

// Grain is for arm's length. Beyond that it would only shimmer.
vec4 look_up_grain(vec2 at, vec2 major, Spot spot) {
    return look_along(grain_map, FACE_TILE / GRAIN_TILE, at, major, spot, -0.5) * spot.close_by;
}
