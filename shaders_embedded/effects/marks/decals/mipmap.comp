#version 450
#include "effects/marks/decals/atlas.glsl"
#include "effects/marks/decals/layout.h"

// Filters rows of one of our mipmaps from the one before, and the first from the host's atlas.
layout(local_size_x = ELEM_GPU_DECAL_ATLAS_TILE, local_size_y = ELEM_GPU_DECAL_ATLAS_TILE) in;
layout(binding = 0, rgba16f) writeonly uniform image2D coarser;
layout(binding = 1, rgba16f) readonly uniform image2D finer;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_decal_mipmap work;
};

// How much of texel `at` lies between two positions.
vec2 overlap(ivec2 at, vec2 low, vec2 high) {
    return max(min(vec2(at + 1), high) - max(vec2(at), low), 0.0);
}

// A box filter, which takes in three texels where a size is odd.
void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, work.first_row);
    ivec2 size = imageSize(coarser);
    if (texel.x >= size.x || texel.y >= work.end_row)
        return;
    ivec2 finer_size = work.level == 0 ? textureSize(atlas_map, 0) : imageSize(finer);
    ivec2 taps = finer_size - 2 * (size - 1);
    vec2 span = vec2(finer_size) / vec2(size), low = vec2(texel) * span;
    vec4 sum = vec4(0.0);
    for (int y = 0; y < taps.y; y++)
        for (int x = 0; x < taps.x; x++) {
            ivec2 at = 2 * texel + ivec2(x, y);
            vec2 share = overlap(at, low, low + span) / span;
            bool is_srgb = work.atlas_is_srgb != 0;
            vec4 value = work.level == 0 ? atlas_texel(at, is_srgb) : imageLoad(finer, at);
            sum += share.x * share.y * value;
        }
    imageStore(coarser, texel, sum);
}
