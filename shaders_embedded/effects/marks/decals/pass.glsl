#pragma once
#include "world/shared.glsl"
#include "effects/marks/decals/layout.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_decal_pass pass;
};
