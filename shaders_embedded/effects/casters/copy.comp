#version 450
// Small copies for the CPU: two cascades, 16 bits each to a word, then every other layer of the
// grid, four to a word.
#include "base/types.glsl"
#include "effects/casters/uniforms.h"

layout(local_size_x = 16, local_size_y = 16) in;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_casters_copy pass;
};
layout(binding = 0) uniform sampler2D cascades;
layout(binding = 1) uniform sampler3D grid;
layout(std430, binding = 0) writeonly buffer copy_block {
    uint words[];
};

const int SIDE = ELEM_GPU_COPY_SIDE, GRID = ELEM_GPU_GRID_SIDE;

// The farthest of a texel's corners, so that no surface shades itself.
float depth_at(ivec2 texel, int cascade) {
    int size = textureSize(cascades, 0).y;
    float farthest = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        ivec2 at = min((texel + ivec2(corner & 1, corner >> 1)) * size / SIDE, size - 1);
        float depth = texelFetch(cascades, at + ivec2(cascade * size, 0), 0).r;
        farthest = max(farthest, pass.reversed != 0 ? 1.0 - depth : depth);
    }
    return farthest;
}

float open_at(ivec3 cell, int up) {
    return texelFetch(grid, min(cell + ivec3(0, up, 0), textureSize(grid, 0) - 1), 0).r;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int index = texel.y * SIDE + texel.x;
    words[index] = packUnorm2x16(vec2(depth_at(texel, pass.cascade), depth_at(texel, pass.cascade + 1)));
    for (; index < GRID * GRID * ELEM_GPU_GRID_LAYERS / 8; index += SIDE * SIDE) {
        ivec3 cell = ivec3(index % GRID, index / (GRID * GRID) * 8, index / GRID % GRID);
        words[SIDE * SIDE + index] = packUnorm4x8(
            vec4(open_at(cell, 1), open_at(cell, 3), open_at(cell, 5), open_at(cell, 7)));
    }
}
