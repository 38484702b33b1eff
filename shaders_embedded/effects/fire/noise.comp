#version 450
#include "base/types.glsl"
#include "effects/fire/layout.h"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba16f) uniform writeonly image3D noise;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fire_wave waves[ELEM_GPU_FIRE_WAVES];
};

void main() {
    vec3 at = vec3(gl_GlobalInvocationID) / float(ELEM_GPU_FIRE_NOISE_TEXELS);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < ELEM_GPU_FIRE_WAVES; i++)
        sum += waves[i].weights *
               sin(2.0 * ELEM_GPU_PI * fract(dot(waves[i].cycles, at) + waves[i].phase));
    imageStore(noise, ivec3(gl_GlobalInvocationID), sum);
}
