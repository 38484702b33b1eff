#version 450
// Turns heights or depths into the texels that world/uniforms/roofs.h describes.
#include "base/types.glsl"
#include "world/uniforms/roofs.h"

layout(local_size_x = 16, local_size_y = 16) in;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_roofs_source map;
};
layout(binding = 0) uniform sampler2D source;
layout(binding = 0, rgba16) writeonly uniform image2D roof_image;

const int SIDE = 7; // taps

float height_at(int tap) {
    ivec2 last = textureSize(source, 0) - 1;
    vec2 away = vec2(tap % SIDE - SIDE / 2, tap / SIDE - SIDE / 2) * map.stride;
    ivec2 texel = clamp(ivec2(gl_GlobalInvocationID.xy) + ivec2(round(away)), ivec2(0), last);
    if (map.rows_northward != 0)
        texel.y = last.y - texel.y;
    float height = texelFetch(source, texel, 0).r * map.scale + map.offset;
    return height > 0.0 ? min(height, 1.0) : 0.0; // also for a NaN
}

void main() {
    float own = height_at(SIDE * SIDE / 2), low = own, high = own, sum = 0.0;
    for (int tap = 0; tap < SIDE * SIDE; tap++) {
        float height = height_at(tap);
        low = min(low, height);
        high = max(high, height);
        sum += min(height, own);
    }
    // Just inside an edge, half the taps are as high as this one; further in, all of them.
    float least = map.least_edge;
    float inside = 2.0 * (sum / float(SIDE * SIDE) - low) / max(own - low, least) - 1.0;
    imageStore(roof_image, ivec2(gl_GlobalInvocationID.xy),
               vec4(own, low, high - low < least ? 1.0 : inside, 0.0));
}
