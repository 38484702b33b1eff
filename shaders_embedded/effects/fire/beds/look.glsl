#pragma once
#define PASSED in
#include "effects/fire/beds/shape.glsl"
#include "effects/fire/beds/varyings.glsl"

// The colour of a point of the coals. Every glow here is a share of the hottest hollow's, and so
// keeps its sum when mipmaps average it.

layout(binding = 0) uniform sampler2D lumps; // see effects/fire/beds/hollows.comp
layout(binding = 1) uniform sampler2D crust;
layout(binding = 2) uniform sampler2D skins; // see effects/fire/beds/tile.comp
layout(std430, binding = 1) readonly buffer light_list {
    elem_gpu_bed_light lights[];
};

const vec3 CHARCOAL = vec3(0.052, 0.051, 0.054), ASH = vec3(0.46, 0.44, 0.42);
const float SKINS = 3.0; // along a tile's side

float lod = 0.0; // of the tile, for this pixel

vec2 tile_at(vec2 xz) {
    return in_tile + xz * tiles_per_meter;
}

// Close by, a lump's sides take the skin from the side, where it would be drawn out into streaks.
vec3 skin_at(vec2 uv, float y, vec3 n) {
    vec3 at = SKINS * vec3(uv, y * tiles_per_meter);
    float level = lod + log2(SKINS) - 0.5;
    vec3 skin = textureLod(skins, at.xy, level).xyz;
    if (lod < pass.crisp) {
        vec3 side = textureLod(skins, abs(n.x) > abs(n.z) ? at.zy : at.xz, level).xyz;
        skin = mix(skin, side, (1.0 - smoothstep(0.55, 0.7, n.y)) * min(pass.crisp - lod, 1.0));
    }
    return skin;
}

// Times the glow. Slow swells wander over the bed. Wind sends waves across it, and fans the sides
// that face it.
float breath_at(vec2 xz, vec2 uv, vec3 n) {
    const vec2 beats = ELEM_GPU_HEARTH_LOOP * vec2(0.35, 0.21) / 6.0 + 0.5; // cells a second
    vec2 drift = vec2(phase_of(uint(beats.x)), -phase_of(uint(beats.y)));
    float swell = textureLod(skins, uv - drift, max(lod, 2.0)).w;
    float breath = max(2.2 * swell - 0.2, 0.25), fanned = lights[bed_index].fanned;
    if (fanned > 0.0) {
        vec2 wind = vec2(lights[bed_index].wind_x, lights[bed_index].wind_z);
        float turns = phase_of(uint(0.7 * ELEM_GPU_HEARTH_LOOP)) - 1.6 * dot(xz, wind) + 0.5 * swell;
        float wave = sin(2.0 * ELEM_GPU_PI * turns) * clamp(9.0 - lod, 0.0, 1.0);
        breath *= 1.0 + fanned * (1.1 + 1.0 * wave) * (1.0 - 0.9 * dot(n.xz, wind));
    }
    return breath;
}

// A corner's two values, to be interpolated together.
vec4 corner_light(int i) {
    return vec4(lights[bed_index].corners[i].lamps, lights[bed_index].corners[i].main_share);
}

// What a white surface at xz shows, with the unit normal n in the bed's own space.
vec3 light_on(vec2 xz, vec3 n, mat3 axes) {
    vec3 light = lights[bed_index].overall * 0.8; // lumps face all ways
    float near_by = clamp(log2(pass.texels / 20.0) - lod, 0.0, 1.0);
    if (near_by > 0.0 || bed_radius * tiles_per_meter * pass.texels > 40.0 * exp2(lod)) {
        vec2 f = clamp(0.5 + xz * (0.5 / (LIGHT_CORNER * bed_radius)), 0.0, 1.0);
        vec4 direct = mix(mix(corner_light(0), corner_light(1), f.x),
                          mix(corner_light(2), corner_light(3), f.x), f.y);
        light = mix(0.8, 1.0, near_by) * bed_light(center, axes * n, direct,
                                                   lights[bed_index].toward_lamps,
                                                   lights[bed_index].open);
    }
    return light;
}

vec3 shade(vec3 p, mat3 axes) {
    vec2 uv = tile_at(p.xz);
    vec4 lump = textureLod(lumps, uv, lod), rind = textureLod(crust, uv, lod);
    vec3 n = vec3(2.0 * rind.xy - 1.0, 0.0).xzy;
    n.y = sqrt(max(1.0 - dot(n, n), 0.01));
    vec3 skin = skin_at(uv, p.y, n);
    float rr = dot(p.xz, p.xz) / (bed_radius * bed_radius);

    // Ash creeps over a dying lump flake by flake, and over the rim's before the middle's.
    float blur = clamp(0.25 * (lod - log2(pass.texels / 512.0)), 0.0, 1.5);
    float soft = 0.05 + 0.3 * max(blur - 0.75, 0.0);
    float dead = 1.0 - smoothstep(-soft, soft, heat - lump.z * (0.8 + 0.3 * skin.z + 0.25 * rr));
    dead *= min(8.0 * (1.0 - heat), 1.0);
    float ashen = rind.z + 0.3 * dead * min(4.0 * heat, 1.0) - 0.3 * max(1.0 - 5.0 * heat, 0.0);
    float ash = clamp(0.5 + (ashen + skin.z - 1.0 - 0.5 * skin.y) / (0.55 + 0.15 * blur), 0.0, 1.0);

    // The rim is cooler, and there the skins darken before the hollows do.
    float inward = 1.0 - smoothstep(0.1, 0.95, rr);
    // Ash lies where the glow is least, so in a pixel that holds both it hides little of it.
    float hidden = ash * (0.9 - 0.6 * blur);
    float body = lump.y * (max(2.6 - 3.4 * skin.z, 0.1) + 1.2 * skin.y) * (1.0 - hidden);
    float glow = body + rind.w * (1.3 * skin.x + 0.05 * skin.y);
    float breath = breath_at(p.xz, uv, n);
    glow *= breath * (0.06 + 1.1 * inward * inward);
    // It nears the hottest gently, since a plain limit would leave flat patches.
    glow = min(glow, 2.0);
    glow -= 0.25 * glow * glow;
    vec3 hot = lights[bed_index].hot, dull = lights[bed_index].dull;
    vec3 color = mix(dull, hot, min(sqrt(glow) + 0.2 * blur, 1.0)) * (glow * (1.0 - dead) * strength);

    // The coals light each other, most on their sides. Ash looks paler than that light is.
    vec3 own = mix(hot, vec3(max(hot.r, max(hot.g, hot.b))), 0.05 + 0.5 * n.y) *
               (min(strength, 1.0) * (0.6 + 0.4 * breath) * (0.2 + 0.8 * inward) * (0.1 - 0.04 * n.y));
    n = normalize(n + vec3(p.xz * (3.2 * rise[MOUND] / (bed_radius * bed_radius)), 0.0).xzy);
    vec3 cover = lights[bed_index].cover;
    vec3 albedo = mix(CHARCOAL, ASH, ash * ash) * (0.55 + 0.9 * skin.z) * (1.0 - 0.9 * skin.x);
    albedo = cover + albedo * max(1.0 - 1.2 * cover.g, 0.0);
    own *= 1.0 - min(5.0 * glow * (1.0 - dead), 1.0); // or glowing ash would be pink
    return (color + albedo * own) * elem_frame.camera.glow + albedo * (lump.w * light_on(p.xz, n, axes));
}
