#version 450
// One tier of the pyramid of highest water levels. A node of the first covers 4 x 4 of the squares
// between cells' centres, of which square 0 ends at the first centre.
#include "base/types.glsl"
#include "effects/water/flow.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D surface;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) tier_block {
    elem_gpu_flow_tier tier;
};
layout(std430, binding = 0) buffer tops_block {
    float tops[];
};

float finer(ivec2 at) {
    at = clamp(at, ivec2(0), tier.finer_size - 1);
    if (tier.finer_start >= 0)
        return tops[tier.finer_start + at.y * tier.finer_size.x + at.x];
    vec2 level_and_bed = texelFetch(surface, at, 0).rg;
    return level_and_bed.x > level_and_bed.y ? level_and_bed.x + 0.01 : -1e18;
}

void main() {
    ivec2 node = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(node, tier.size)))
        return;
    float top = -1e18;
    int first = tier.finer_start < 0 ? -1 : 0;
    for (int z = first; z < 4; z++)
        for (int x = first; x < 4; x++)
            top = max(top, finer(4 * node + ivec2(x, z)));
    tops[tier.start + node.y * tier.size.x + node.x] = top;
}
