#pragma once
#include "common/hash.glsl"
#include "common/lamps.glsl"
#include "common/roof.glsl"

// 1 within a lamp's warmth, falling to 0 at one and a half times that radius.
float elem_ground_warmth(vec3 p) {
    float warmth = 0.0;
    ivec3 cluster = elem_lamp_cluster(p);
    for (int word = 0; word < elem_frame_lamps.count.y; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            int index = elem_lamp_index(word, bits);
            float radius = elem_frame_lamps.items[index].box.w;
            float away = distance(p, elem_frame_lamps.items[index].position.xyz);
            warmth = max(warmth, 3.0 - 2.0 * (away + 1e-3) / (radius + 1e-6));
        }
    return min(warmth, 1.0);
}

// The water's slope under one grid of rings. Each cell has a drop a turn, in a new place each time.
vec2 elem_ground_rings(vec2 at, uint grid) {
    const uint wrap = uint(ELEM_GPU_RIPPLE_PERIOD - 1);
    uvec2 cell = uvec2(ivec2(floor(at))) & wrap;
    uint seed = elem_hash(cell.x + (cell.y << 8u) + (grid << 16u));
    float turns = elem_frame.ground.ripples.z + elem_unit(seed), age = fract(turns);
    uint drop = elem_hash(seed + (uint(turns) & wrap));
    vec3 luck = vec3(uvec3(drop, drop >> 8u, drop >> 16u) & 255u) / 255.0;
    vec2 middle = luck.xy * 0.4 - 0.2, away = fract(at) - 0.5 - middle;
    float r = length(away) + 1e-4, reach = 0.5 - max(abs(middle.x), abs(middle.y));
    float behind = clamp((age * reach - r) * 5.0, 0.0, 1.0);
    float strength = clamp((elem_frame.ground.ripples.w - luck.z) * 8.0, 0.0, 1.0) * (1.0 - age);
    return away * (sin(behind * 5.0 * ELEM_GPU_PI) * (1.0 - behind) * strength / r);
}

vec2 elem_ground_ripples(vec2 xz, float footprint) {
    float resolved = clamp(1.3 - footprint * 45.0, 0.0, 1.0);
    if (resolved * elem_frame.ground.ripples.w == 0.0)
        return vec2(0.0);
    vec2 at = xz / ELEM_GPU_RIPPLE_CELL + elem_frame.ground.ripples.xy;
    return (elem_ground_rings(at, 0u) + elem_ground_rings(at + vec2(0.5, 0.37), 1u)) *
           (0.9 * resolved);
}

// The share of a pixel in which a field of 0..1 lies below `amount`: none at 0 and all at 1.
float elem_ground_below(float field, float amount, float softness) {
    return clamp((amount * (1.0 + softness) - field) / softness, 0.0, 1.0);
}

// Lays wetness, puddles, snow and dust on a surface at p. `hollow` is 0 on a high spot and 1 in a
// joint, `heat` 0..1 dries it, and `footprint` is a pixel's width there in metres. Returns how
// far, 0..1, water or snow has filled the surface's own relief.
float elem_weather_surface(vec3 p, float hollow, float heat, float footprint, inout vec3 n,
                          inout vec3 albedo, inout float roughness) {
    vec4 info = elem_frame.ground.info, amounts = elem_frame.ground.amounts;
    if (info.x == 0.0)
        return 0.0;
    const float texels = float(ELEM_GPU_GROUND_NOISE);
    const mat2 turn = mat2(ELEM_GPU_GROUND_COS, ELEM_GPU_GROUND_SIN, -ELEM_GPU_GROUND_SIN,
                           ELEM_GPU_GROUND_COS);
    vec2 levels = max(log2(footprint + 1e-6) +
                          log2(texels / vec2(ELEM_GPU_GROUND_COARSE, ELEM_GPU_GROUND_FINE)), 0.0);
    vec4 coarse = textureLod(elem_roof_map, p.xz / ELEM_GPU_GROUND_COARSE +
                             elem_frame.ground.noise.xy, levels.x + info.y);
    vec4 fine = textureLod(elem_roof_map, turn * p.xz / ELEM_GPU_GROUND_FINE +
                           elem_frame.ground.noise.zw, levels.y + info.y);
    // What the mipmaps have averaged away comes back as a softer edge, so far cover stays the same.
    float blur = min(footprint * 0.6, 1.0), grain = fine.r - 0.5, sunk = hollow - 0.3;

    float warmth = info.z != 0.0 ? max(elem_ground_warmth(p), heat) : heat;
    float open = info.w != 0.0 ? 1.0 - elem_roof_cover(p, n) : 1.0;
    float ragged = 0.6 * grain + 0.8 * (coarse.a - 0.5);
    open += ragged * open * (1.0 - open) * 1.4;
    warmth += ragged * warmth * (1.0 - warmth) * 1.4;
    float damp = open * min(4.0 - 4.0 * warmth, 1.0), cold = open * max(1.0 - 1.5 * warmth, 0.0);
    float facing = clamp((n.y + max(sunk, 0.0) - 0.3) * 2.0, 0.0, 1.0);

    if (amounts.w > 0.0) {
        float field = clamp(0.6 * coarse.a + 0.4 * coarse.r + 0.3 * grain - 0.5 * sunk, 0.0, 1.0);
        float dust = elem_ground_below(field, amounts.w * mix(0.4, 1.0, open) * facing, 0.5);
        albedo = mix(albedo, elem_frame.ground.dust.rgb * (0.85 + 0.3 * fine.a), dust);
        roughness = mix(roughness, 1.0, dust);
        n = normalize(n - dust * 0.25 * vec3(coarse.g - 0.5, 0.0, coarse.b - 0.5));
    }

    // Snow lies on wet ground, which shows where it has melted. Walls are wet in runs.
    float soaked = max(amounts.x, min(2.0 * amounts.z, 1.0) * facing * 0.8);
    float wet = elem_ground_below(clamp(coarse.r + grain * (1.0 - 0.7 * facing) - sunk, 0.0, 1.0),
                                  soaked * damp * clamp(0.75 + n.y, 0.0, 1.0), 1.0);
    albedo *= mix(vec3(1.0), 0.22 + 0.3 * min(albedo, 1.0), wet * min(2.0 * roughness, 1.0));
    float holds = clamp((1.0 + sunk - roughness) * 25.0, 0.0, 1.0); // grass and cloth hold no water
    float film = 0.12 + roughness * roughness * roughness * (0.7 - 0.2 * facing + 0.35 * coarse.r);
    roughness = mix(roughness, min(roughness, film), wet * (0.4 + 0.6 * holds));

    float water = 0.0, snow = 0.0;
    if (amounts.y > 0.0) {
        float level = clamp((n.y + 0.5 * max(sunk, 0.0) - 0.93) * 20.0, 0.0, 1.0);
        float bed = clamp(coarse.r + 0.12 * grain - 0.9 * sunk, 0.0, 1.0);
        float table = amounts.y * open * (1.0 - warmth) * level * holds;
        water = elem_ground_below(bed, table, 0.03 + blur);
        // The stone around a puddle is soaked darker.
        albedo *= 1.0 - (0.6 - 0.45 * wet) * elem_ground_below(bed, min(1.6 * table, 1.0), 0.3 + blur);
        if (water > 0.0) {
            vec2 slope = elem_ground_ripples(p.xz, footprint);
            albedo *= 1.0 + water * min(2.5 * dot(slope, slope), 0.9); // rings focus light on the bed
            roughness = mix(roughness, 0.03, water);
            n = normalize(mix(n, vec3(slope.x, 1.0, slope.y), water));
        }
    }

    if (amounts.z > 0.0) {
        float field = clamp(0.5 + 0.6 * (coarse.a - 0.5) + 0.35 * grain + 0.4 * (fine.a - 0.5) -
                                0.4 * sunk, 0.0, 1.0);
        snow = elem_ground_below(field, amounts.z * cold * facing, 0.25 + blur);
        vec2 slope = 0.5 * (coarse.gb - 0.5) + 0.35 * (fine.gb - 0.5) * turn;
        vec3 drift = mix(n, vec3(0.0, 1.0, 0.0), facing * 0.8) - vec3(slope.x, 0.0, slope.y);
        albedo = mix(albedo, vec3(0.86, 0.88, 0.92) * (0.9 + 0.07 * coarse.r + 0.06 * fine.r), snow);
        roughness = mix(roughness, 0.75, snow);
        n = normalize(mix(n, drift, snow));
    }
    return max(water, snow * amounts.z);
}
