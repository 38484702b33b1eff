#version 450
#include "common/types.glsl"
#include "common/hash.glsl"
#include "fire/layout.h"

// Four fields of smooth noise that tile, with mean 0 and deviation 1. Each is a sum of waves of
// about 2.5 to 8 cycles a tile, which has no lattice to show.

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba16f) uniform writeonly image3D noise;

const uint WAVES = 56u;
shared vec4 waves[WAVES], weights[WAVES];

void make_wave(uint i) {
    vec4 unit[2];
    uint state = i + 40u;
    for (int k = 0; k < 8; k++)
        unit[k >> 2][k & 3] = elem_unit(state = elem_hash(state));
    // Directions spiral evenly over half a sphere.
    float y = (float(i) + 0.5) / float(WAVES), turn = 2.39996 * float(i), ring = sqrt(1.0 - y * y);
    float cycles = 2.5 * exp2(1.7 * unit[0].x);
    waves[i] = vec4(floor(cycles * vec3(ring * cos(turn), y, ring * sin(turn)) + 0.5), unit[0].y);
    weights[i] = (2.0 * unit[1] - 1.0) * (1.25 / cycles);
}

void main() {
    if (gl_LocalInvocationIndex < WAVES)
        make_wave(gl_LocalInvocationIndex);
    barrier();
    vec4 at = vec4(vec3(gl_GlobalInvocationID) / float(ELEM_GPU_FIRE_NOISE_TEXELS), 1.0);
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < WAVES; i++)
        sum += weights[i] * sin(2.0 * ELEM_GPU_PI * fract(dot(waves[i], at)));
    imageStore(noise, ivec3(gl_GlobalInvocationID), sum);
}
