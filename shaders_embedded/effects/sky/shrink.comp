#version 450
#include "effects/sky/cube.glsl"
#include "base/types.glsl"
#include "effects/sky/uniforms.h"

// Four levels of the small cubemap at once, each the box filter of the one before.

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba16f) writeonly uniform imageCube levels[4];
layout(binding = ELEM_GPU_SKY_UNIT_CUBEMAP) uniform samplerCube cubemap;

shared vec3 tile[16][16];

// The mean of the four entries of the tile, `stride` apart, that start at this thread's.
void merge(int stride, out bool leads, out vec4 mean) {
    ivec2 at = ivec2(gl_LocalInvocationID.xy);
    leads = ((at.x | at.y) & (2 * stride - 1)) == 0;
    mean = vec4(1.0);
    if (leads)
        tile[at.y][at.x] = mean.rgb =
            0.25 * (tile[at.y][at.x] + tile[at.y][at.x + stride] + tile[at.y + stride][at.x] +
                    tile[at.y + stride][at.x + stride]);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    int taps = clamp(textureSize(cubemap, 0).x / (2 * ELEM_GPU_SKY_SMALL), 1, 4);
    vec4 mean = vec4(0.0);
    for (int y = 0; y < taps; y++)
        for (int x = 0; x < taps; x++) {
            vec2 at = vec2(texel.xy) + (vec2(x, y) + 0.5) / float(taps);
            mean += textureLod(cubemap, elem_cube_direction(at, texel.z, ELEM_GPU_SKY_SMALL), 0.0);
        }
    mean /= float(taps * taps);
    imageStore(levels[0], texel, mean);
    tile[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = mean.rgb;
    bool leads;
    barrier();
    merge(1, leads, mean);
    if (leads)
        imageStore(levels[1], ivec3(texel.xy >> 1, texel.z), mean);
    barrier();
    merge(2, leads, mean);
    if (leads)
        imageStore(levels[2], ivec3(texel.xy >> 2, texel.z), mean);
    barrier();
    merge(4, leads, mean);
    if (leads)
        imageStore(levels[3], ivec3(texel.xy >> 3, texel.z), mean);
}
