#pragma once
#include "world/shared.glsl"
#include "effects/marks/overlay/layout.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_overlay_draw overlay;
};
