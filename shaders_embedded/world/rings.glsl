#pragma once
#include "base/hash.glsl"
#include "world/shared.glsl"

// The water's slope under one grid of rings. Each cell has a drop a turn, in a new place each time.
// `clock` counts turns, and `share` of the cells ring.
vec2 elem_rain_rings(vec2 at, uint grid, float clock, float share) {
    const uint wrap = uint(ELEM_GPU_RIPPLE_PERIOD - 1);
    uvec2 cell = uvec2(ivec2(floor(at))) & wrap;
    uint seed = elem_hash(cell.x + (cell.y << 8u) + (grid << 16u));
    float turns = clock + elem_unit(seed), age = fract(turns);
    uint drop = elem_hash(seed + (uint(turns) & wrap));
    vec3 luck = vec3(uvec3(drop, drop >> 8u, drop >> 16u) & 255u) / 255.0;
    vec2 middle = luck.xy * 0.4 - 0.2, away = fract(at) - 0.5 - middle;
    float r = length(away) + 1e-4, reach = 0.5 - max(abs(middle.x), abs(middle.y));
    float behind = clamp((age * reach - r) * 5.0, 0.0, 1.0);
    float strength = clamp((share - luck.z) * 8.0, 0.0, 1.0) * (1.0 - age);
    return away * (sin(behind * 5.0 * ELEM_GPU_PI) * (1.0 - behind) * strength / r);
}
