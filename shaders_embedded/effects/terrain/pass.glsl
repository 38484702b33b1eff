#pragma once
#include "world/land.glsl"
#include "effects/terrain/uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_terrain terrain;
};
