#version 450
#include "effects/sky/cube.glsl"
#include "base/types.glsl"
#include "effects/sky/uniforms.h"

// Nine spherical harmonics of the sky, convolved with the cosine lobe (Ramamoorthi and Hanrahan
// 2001). A thread takes one texel of each face.

const int LEVEL = 2, SIZE = ELEM_GPU_SKY_SMALL >> LEVEL;
layout(local_size_x = SIZE, local_size_y = SIZE) in;
layout(binding = ELEM_GPU_SKY_UNIT_CUBEMAP) uniform samplerCube small_cubemap;
layout(std430, binding = 0) writeonly buffer result {
    vec4 harmonics[9];
};

shared float parts[27][SIZE * SIZE];
shared vec3 rows[9][SIZE];

void main() {
    // Each basis function's constant, squared, times its band's share of the lobe, times pi.
    const float factors[9] =
        float[](0.25, 0.5, 0.5, 0.5, 0.9375, 0.9375, 0.078125, 0.9375, 0.234375);
    // A bright horizon leaves an error, chiefly Legendre's P4(y), that is worst on floors and
    // ceilings. Adding the quadratic nearest to that polynomial, 5/8 y^2 - 11/64, halves it there.
    const float folded[9] = float[](7.0 / 192.0, 0, 0, 0, 0, 0, -5.0 / 48.0, 0, -5.0 / 16.0);
    ivec2 at = ivec2(gl_LocalInvocationID.xy);
    vec3 sums[9];
    for (int i = 0; i < 9; i++)
        sums[i] = vec3(0.0);
    for (int face = 0; face < 6; face++) {
        vec3 d = elem_cube_direction(vec2(at) + 0.5, face, SIZE);
        float nearness = inversesqrt(dot(d, d));
        vec3 light = textureLod(small_cubemap, d, float(LEVEL)).rgb *
                     (nearness * nearness * nearness * 4.0 / (float(SIZE * SIZE) * ELEM_GPU_PI));
        d *= nearness;
        float basis[9] = float[](1.0, d.y, d.z, d.x, d.x * d.y, d.y * d.z, 3.0 * d.z * d.z - 1.0,
                                 d.x * d.z, d.x * d.x - d.y * d.y);
        float y2 = d.y * d.y, band = -3.0 / 256.0 * ((35.0 * y2 - 30.0) * y2 + 3.0);
        for (int i = 0; i < 9; i++)
            sums[i] += light * (basis[i] * factors[i] + band * folded[i]);
    }
    for (int i = 0; i < 27; i++)
        parts[i][gl_LocalInvocationIndex] = sums[i / 3][i % 3];
    barrier();
    vec3 sum = vec3(0.0);
    if (at.y < 9) {
        for (int i = at.x; i < SIZE * SIZE; i += SIZE)
            sum += vec3(parts[3 * at.y][i], parts[3 * at.y + 1][i], parts[3 * at.y + 2][i]);
        rows[at.y][at.x] = sum;
    }
    barrier();
    if (at.y < 9 && at.x == 0) {
        for (int i = 1; i < SIZE; i++)
            sum += rows[at.y][i];
        harmonics[at.y] = vec4(sum, 0.0);
    }
}
