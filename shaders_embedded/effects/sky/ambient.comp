#version 450
#include "effects/sky/cube.glsl"
#include "base/types.glsl"
#include "effects/sky/uniforms.h"
#include "world/uniforms/sky.h"

// The ambient table: for each of its normals, a thread sums the whole sky under the cosine.

const int LEVEL = 2, SIZE = ELEM_GPU_SKY_SMALL >> LEVEL, TEXELS = 6 * SIZE * SIZE;
const int SIDE = ELEM_GPU_AMBIENT_SIDE;
layout(local_size_x = SIDE, local_size_y = SIDE) in;
layout(binding = ELEM_GPU_SKY_UNIT_CUBEMAP) uniform samplerCube small_cubemap;
layout(binding = 0, rgba16f) writeonly uniform image2D table;

// Each texel's radiance, times what makes a dot product with its direction a weight.
shared vec3 lights[TEXELS];

// The cube is squashed, so that its rows crowd toward the horizon, where a low sun's light is.
const float SQUASH = 0.5;

vec3 direction_of(int texel) {
    vec2 at = vec2(texel % SIZE, texel / SIZE % SIZE) + 0.5;
    return elem_cube_direction(at, texel / (SIZE * SIZE), SIZE) * vec3(1.0, SQUASH, 1.0);
}

// The inverse of the mapping in elem_ambient_table_at.
vec3 normal_of(uvec2 node) {
    vec2 at = vec2(node) / float(ELEM_GPU_AMBIENT_STEPS) - 1.0;
    float up = 1.0 - abs(at.x) - abs(at.y);
    at += sign(at) * min(up, 0.0);
    return normalize(vec3(at.x, up * ELEM_GPU_AMBIENT_STRETCH, at.y));
}

void main() {
    for (int i = int(gl_LocalInvocationIndex); i < TEXELS; i += SIDE * SIDE) {
        vec3 d = direction_of(i);
        float level = float(LEVEL - 1) + 2.0 * d.y * d.y / dot(d, d); // as wide as rows are apart
        lights[i] = textureLod(small_cubemap, d, level).rgb *
                    (4.0 * SQUASH / (float(SIZE * SIZE) * ELEM_GPU_PI * dot(d, d) * dot(d, d)));
    }
    barrier();
    vec3 n = normal_of(gl_LocalInvocationID.xy), sum = vec3(0.0);
    for (int row = 0; row < TEXELS; row += SIZE) {
        float first = dot(n, direction_of(row)), rise = dot(n, direction_of(row + 1)) - first;
        for (int i = 0; i < SIZE; i++)
            sum += lights[row + i] * max(first + rise * float(i), 0.0);
    }
    imageStore(table, ivec2(gl_LocalInvocationID.xy), vec4(sqrt(sum), 0.0));
}
