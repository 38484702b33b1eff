#version 450
// Copies the tiles that the CPU has asked about into a buffer.
#include "base/types.glsl"
#include "effects/water/flow.h"

layout(local_size_x = ELEM_GPU_FLOW_GROUP, local_size_y = ELEM_GPU_FLOW_GROUP) in;
layout(binding = 0) uniform sampler2D surface;
layout(binding = 1) uniform sampler2D currents;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) asked_block {
    ivec4 corners[ELEM_GPU_FLOW_ASKED];
};
layout(std430, binding = 0) writeonly buffer answer_block {
    vec4 answers[];
};

void main() {
    const uint CELLS = uint(ELEM_GPU_FLOW_GROUP * ELEM_GPU_FLOW_GROUP);
    ivec2 cell = min(corners[gl_WorkGroupID.x].xy + ivec2(gl_LocalInvocationID.xy),
                     textureSize(surface, 0) - 1);
    answers[gl_WorkGroupID.x * CELLS + gl_LocalInvocationIndex] =
        vec4(texelFetch(surface, cell, 0).ga, texelFetch(currents, cell, 0).xy);
}
