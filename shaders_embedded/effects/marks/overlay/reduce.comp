#version 450
#include "base/types.glsl"
#include "effects/marks/overlay/layout.h"

layout(local_size_x = ELEM_GPU_OVERLAY_TILE * ELEM_GPU_OVERLAY_TILE) in;
layout(binding = 0, rgba16ui) readonly uniform uimage2D finer;
layout(binding = 1, rgba16ui) writeonly uniform uimage2D coarser;
layout(std430, binding = 0) readonly buffer tile_block {
    int tiles[];
};
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_overlay_reduce reduce;
};

// Where tiles have shrunk below a texel, several threads write that texel, all with one value.
void main() {
    int side = reduce.side, thread = int(gl_GlobalInvocationID.x), row = thread / side;
    if (row / side >= reduce.tile_count)
        return;
    int tile = tiles[row / side];
    ivec2 corner = ivec2(tile % reduce.columns, tile / reduce.columns) * ELEM_GPU_OVERLAY_TILE;
    ivec2 texel = (corner >> reduce.level) + ivec2(thread, row) % side;
    ivec2 low = texel * 2, high = min(low + 1, imageSize(finer) - 1);
    uvec4 sum = imageLoad(finer, low) + imageLoad(finer, ivec2(high.x, low.y)) +
                imageLoad(finer, ivec2(low.x, high.y)) + imageLoad(finer, high);
    imageStore(coarser, texel, (sum + 2u) >> 2u);
}
