#pragma once
#include "world/shared.glsl"
#include "effects/precipitation/uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fall_bow bow;
};

const vec4 STAGES = vec4(120.0, 700.0, 2500.0, 8000.0); // metres along a ray
