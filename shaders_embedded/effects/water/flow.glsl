#pragma once
#include "base/types.glsl"
#include "effects/water/flow.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) flow_block {
    elem_gpu_flow flow;
};
layout(std430, binding = 0) buffer clock_block {
    elem_gpu_flow_clock clock;
};

const float G = ELEM_GPU_FLOW_GRAVITY;

// How many cells a second the current and the waves of a cell cross.
float crossing_rate(vec3 state) {
    return min(sqrt(G * state.x), flow.top_speed) * flow.per_diagonal +
           dot(abs(state.yz), flow.per_cell);
}
