#pragma once
#include "base/hash.glsl"

// Four numbers in 0..1, of 8 bits each.
vec4 random(uint seed) {
    return unpackUnorm4x8(elem_hash(seed));
}

vec4 random_at(vec2 cell, uint seed) {
    uvec2 at = uvec2(ivec2(cell) + 4096);
    return random(at.x * 1597334673u ^ at.y * 3812015801u ^ seed);
}

// Four channels of value noise in -0.5..0.5, summed over octaves that are turned against each
// other. With `rounding` 0 it has kinks, as broken stone does; with 1 it is smooth.
vec4 noise(vec2 p, int octaves, float rounding, uint seed) {
    vec4 sum = vec4(0.0);
    for (float weight = 1.0; octaves > 0; octaves--, weight *= 0.52) {
        p = mat2(0.8, 0.6, -0.6, 0.8) * p + 17.3;
        vec2 cell = floor(p), f = mix(p - cell, smoothstep(0.0, 1.0, p - cell), rounding);
        vec4 low = mix(random_at(cell, seed), random_at(cell + vec2(1.0, 0.0), seed), f.x);
        vec4 high = mix(random_at(cell + vec2(0.0, 1.0), seed), random_at(cell + 1.0, seed), f.x);
        sum += weight * (mix(low, high, f.y) - 0.5);
        p *= 2.1;
    }
    return sum;
}

// The nearest of some scattered points, one to a unit cell.
struct shard {
    vec2 offset;  // from it
    float border; // roughly the distance to the next one's territory
    vec4 dice;
};

shard shard_at(vec2 p, uint seed) {
    shard best = shard(vec2(0.0), 0.0, vec4(0.0));
    vec2 least = vec2(9.0);
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(p) + vec2(i % 3, i / 3) - 1.0;
        vec2 offset = p - cell - random_at(cell, seed).xy;
        float away = length(offset);
        if (away < least.x)
            best = shard(offset, 0.0, random_at(cell, seed + 77u));
        least = vec2(min(least.x, away), clamp(away, least.x, least.y));
    }
    best.border = 0.5 * (least.y - least.x);
    return best;
}

vec2 heading(float turns) {
    return vec2(cos(6.2831853 * turns), sin(6.2831853 * turns));
}

// The signed distance to a stroke whose radius goes from radii.x at a to radii.y at b.
float stroke(vec2 p, vec2 a, vec2 b, vec2 radii) {
    float t = clamp(dot(p - a, b - a) / (dot(b - a, b - a) + 1e-9), 0.0, 1.0);
    return distance(p, mix(a, b, t)) - mix(radii.x, radii.y, t);
}

// A minimum whose crease is filled in over `width`.
float merge(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - 0.25 * overlap * overlap / width;
}

// 1 up to `low` and 0 from `high`.
float fall(float low, float high, float x) {
    return 1.0 - smoothstep(low, high, x);
}
