#pragma once
#include "world/shared.glsl"
#include "effects/clouds/uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_clouds clouds;
};

vec2 ndc_of_ray(vec2 ray) {
    return (ray - clouds.middle_ray) * clouds.ndc_per_ray;
}
