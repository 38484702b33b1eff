#version 450
#include "base/types.glsl"
#include "base/hash.glsl"
#include "effects/fire/layout.h"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba16f) uniform writeonly image3D noise;
layout(binding = 1, rgba16f) uniform writeonly image3D billows;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fire_wave waves[ELEM_GPU_FIRE_WAVES];
};

// Round bumps that meet in creases: less the distance to the nearest of some scattered points
// (Worley 1996). Returns the gradient in cells, and the height.
vec4 bumps(vec3 at, int cells) {
    vec3 p = at * float(cells), nearest = vec3(9.0);
    for (int i = 0; i < 27; i++) {
        ivec3 cell = ivec3(p) + ivec3(i % 3, i / 3 % 3, i / 9) - 1;
        ivec3 wrapped = (cell + cells) % cells;
        uint bits = elem_hash(uint(wrapped.x + 16 * wrapped.y + 256 * wrapped.z + 4096 * cells));
        vec3 offset = vec3(cell) + 0.1 + 0.8 * unpackUnorm4x8(bits).xyz - p;
        nearest = dot(offset, offset) < dot(nearest, nearest) ? offset : nearest;
    }
    return vec4(2.0 * nearest, 0.6 - 2.0 * dot(nearest, nearest));
}

void main() {
    vec3 at = vec3(gl_GlobalInvocationID) / float(ELEM_GPU_FIRE_NOISE_TEXELS);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < ELEM_GPU_FIRE_WAVES; i++)
        sum += waves[i].weights *
               sin(2.0 * ELEM_GPU_PI * fract(dot(waves[i].cycles, at) + waves[i].phase));
    imageStore(noise, ivec3(gl_GlobalInvocationID), sum);
    vec4 billow = 0.72 * bumps(at, 3) + vec4(0.5, 0.5, 0.5, 0.33) * bumps(at, 7);
    imageStore(billows, ivec3(gl_GlobalInvocationID), billow);
}
