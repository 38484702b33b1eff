#pragma once
#include "effects/water/flow.glsl"

// The state after a step, in whichever texture its last substep wrote.
layout(local_size_x = ELEM_GPU_FLOW_GROUP, local_size_y = ELEM_GPU_FLOW_GROUP) in;
layout(binding = 0, rgba32f) uniform image2D first_state;
layout(binding = 0) uniform sampler2D second_state;

bool second_is_newer() {
    return (clock.taken & 1u) != 0u;
}

vec4 state_at(ivec2 cell) {
    return second_is_newer() ? texelFetch(second_state, cell + 1, 0)
                             : imageLoad(first_state, cell + 1);
}
