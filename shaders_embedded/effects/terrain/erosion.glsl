#pragma once
#include "base/types.glsl"
#include "effects/terrain/uniforms.h"
#include "effects/terrain/noise.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform usampler2D state;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_terrain_erosion pass;
};

const uint NOWHERE = 8u;

struct Cell {
    float height;
    float loose;   // metres of it that are not bedrock
    float area;    // that drains through it, in cells
    float load;    // what its water carries, in metres over one cell
    uint receiver; // the neighbour that gets both, or NOWHERE
};

Cell cell_at(ivec2 at) {
    uvec4 bits = texelFetch(state, at, 0);
    vec4 value = uintBitsToFloat(uvec4(bits.xy, bits.z & ~15u, bits.w));
    return Cell(value.x, value.y, value.z, value.w, bits.z & 15u);
}

uvec4 cell_bits(Cell cell) {
    uvec4 bits = floatBitsToUint(vec4(cell.height, cell.loose, cell.area, cell.load));
    bits.z = (bits.z & ~15u) | cell.receiver;
    return bits;
}
