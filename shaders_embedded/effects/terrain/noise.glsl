#pragma once
#include "base/hash.glsl"

// `period` is a power of two.
uint lattice_hash(ivec2 cell, int period, uint seed) {
    uvec2 at = uvec2(cell & (period - 1));
    return elem_hash(at.x + (at.y << 16u) + seed * 0x9E3779B9u);
}

vec4 four_units(uint hash) {
    return unpackUnorm4x8(hash);
}

// Gradient noise (Perlin 2002), within about +-1.
float gradient_noise(vec2 at, int period, uint seed) {
    ivec2 cell = ivec2(floor(at));
    vec2 f = at - vec2(cell), w = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 slope = four_units(lattice_hash(cell + corner, period, seed)).xy * 2.0 - 1.0;
        vec2 share = mix(1.0 - w, w, vec2(corner));
        sum += share.x * share.y * dot(slope, f - vec2(corner));
    }
    return 2.0 * sum;
}

float open_noise(vec2 at, uint seed) {
    return gradient_noise(at, 65536, seed);
}

const mat2 OCTAVE = mat2(1.62, 1.18, -1.18, 1.62); // doubles, and turns off the lattice's axes

float fractal_noise(vec2 at, int octaves, float gain, uint seed) {
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++, at = OCTAVE * at + 0.37, weight *= gain)
        sum += weight * open_noise(at, seed + uint(i));
    return sum;
}
