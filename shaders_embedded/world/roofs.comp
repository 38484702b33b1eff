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

float height_at(vec2 away) {
    ivec2 last = textureSize(source, 0) - 1;
    ivec2 texel = clamp(ivec2(gl_GlobalInvocationID.xy) + ivec2(round(away)), ivec2(0), last);
    if (map.rows_northward != 0)
        texel.y = last.y - texel.y;
    float height = texelFetch(source, texel, 0).r * map.scale + map.offset;
    return height > 0.0 ? min(height, 1.0) : 0.0; // also for a NaN
}

// Walls do not show from above, so the roof is taken to float. Each way, the light comes in
// through a gap as high as the drop at its edge.
float openness(float own) {
    float sum = 0.0;
    for (int way = 0; way < 6; way++) {
        vec2 along = vec2(cos(float(way) * 1.0472), sin(float(way) * 1.0472)) * map.texels_per_meter;
        float best = 0.0;
        for (float meters = 1.25; meters < 11.0; meters *= 2.0) {
            float drop = max(own - height_at(along * meters), 0.0) * map.range;
            best = max(best, drop * drop / (drop * drop + meters * meters));
        }
        sum += best;
    }
    return min(sum / 4.5, 1.0);
}

void main() {
    float own = height_at(vec2(0.0));
    if (map.drops_wires != 0) // a line is a texel wide, however thin
        own = min(own, min(max(height_at(vec2(1.0, 0.0)), height_at(vec2(-1.0, 0.0))),
                           max(height_at(vec2(0.0, 1.0)), height_at(vec2(0.0, -1.0)))));
    float low = own, high = own, sum = 0.0;
    for (int y = -map.taps; y <= map.taps; y++)
        for (int x = -map.taps; x <= map.taps; x++) {
            float height = height_at(vec2(x, y) * map.stride);
            low = min(low, height);
            high = max(high, height);
            sum += min(height, own);
        }
    // Just inside an edge, half the taps are as high as this one; further in, all of them.
    float least = map.least_edge, side = float(2 * map.taps + 1);
    float inside = 2.0 * (sum / (side * side) - low) / max(own - low, least) - 1.0;
    imageStore(roof_image, ivec2(gl_GlobalInvocationID.xy),
               vec4(own, low, high - low < least ? 1.0 : inside, openness(own)));
}
