#version 450
// Bakes two octaves of repeating gradient noise (Perlin, "Improving Noise", 2002), stretched to
// fill 0..1. elem__fog_noise is the same on the CPU.
#include "base/rolled.glsl"
#include "base/hash.glsl"
#include "base/types.glsl"
#include "effects/fog/uniforms.h"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, r16) uniform writeonly image3D baked;

float octave(vec3 p, int cells) {
    vec3 f = fract(p), ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1, at = (ivec3(p) + corner) % cells;
        uint hash = elem_hash(uint(at.x + 16 * at.y + 256 * at.z + 4096 * cells));
        vec3 gradient = vec3(uvec3(hash, hash >> 8u, hash >> 16u) & 255u) / 127.5 - 1.0;
        vec3 weight = mix(1.0 - ease, ease, vec3(corner));
        sum += weight.x * weight.y * weight.z * dot(normalize(gradient), f - vec3(corner));
    }
    return sum;
}

void main() {
    vec3 p = vec3(gl_GlobalInvocationID) / float(ELEM_GPU_FOG_NOISE_TEXELS);
    float sum = octave(p, ELEM_GPU_FOG_NOISE_CELLS) +
                0.5 * octave(2.0 * p, 2 * ELEM_GPU_FOG_NOISE_CELLS);
    imageStore(baked, ivec3(gl_GlobalInvocationID),
               vec4(clamp(0.5 + ELEM_GPU_FOG_NOISE_STRETCH * sum, 0.0, 1.0)));
}
