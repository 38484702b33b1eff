#pragma once
#include "world/shared.glsl"
#include "world/uniforms/sweep.h"

vec3 elem_sweep_mouth(elem_gpu_sweep sweep) {
    return elem_relative(sweep.cell, sweep.offset);
}
