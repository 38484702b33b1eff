#pragma once
#include "frame/depth.glsl"
#include "frame/uniforms.h"
#include "frame/variant.h"

#define BUILT_WITH(part) ((ELEM_GPU_VARIANT & part) != 0)

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_picture picture;
};
