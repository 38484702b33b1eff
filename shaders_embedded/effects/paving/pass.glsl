#pragma once
#include "world/sweep.glsl"
#include "effects/paving/layout.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_paving paving;
};

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

vec2 saturate(vec2 x) {
    return clamp(x, 0.0, 1.0);
}

vec3 saturate(vec3 x) {
    return clamp(x, 0.0, 1.0);
}

const float STROKE_SPREAD = 2.2; // no ragged edge lies further out than this many radii
