#pragma once
#include "common/frame.glsl"
#include "decals/layout.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_decal_pass pass;
};
