#pragma once
#include "world/shared.glsl"
#include "world/uniforms/sweep.h"

// Angles are from the sweep's heading, positive from south toward east.

vec3 elem_sweep_mouth(elem_gpu_sweep sweep) {
    return elem_relative(sweep.cell, sweep.offset);
}

// The axis as it was `ago` seconds before now.
float elem_sweep_angle(elem_gpu_sweep sweep, float ago) {
    return sweep.amplitude * sin(sweep.phase - 2.0 * ELEM_GPU_PI * ago / sweep.period);
}

// The level unit vector at an angle.
vec3 elem_sweep_direction(elem_gpu_sweep sweep, float angle) {
    vec2 ahead = sweep.heading, xz = ahead * cos(angle) + vec2(ahead.y, -ahead.x) * sin(angle);
    return vec3(xz.x, 0.0, xz.y);
}
