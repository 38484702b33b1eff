#pragma once
#include "world/water.glsl"
#include "effects/water/look.h"
#include "effects/water/variant.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) look_block {
    elem_gpu_water_look look;
};
layout(binding = 0) uniform sampler2DArray waves;
layout(binding = 1) uniform sampler2D currents;

const float NOWHERE = 1e18;
const vec3 UP = vec3(0.0, 1.0, 0.0);

vec2 grid_uv(vec2 xz) {
    return xz * elem_frame.water.uv_per_meter + elem_frame.water.uv_at_eye;
}

bool on_grid(vec2 uv) {
    return ELEM_GPU_FLOWS != 0 && all(greaterThan(vec4(uv, 1.0, 1.0), vec4(0.0, 0.0, uv)));
}

// The level and the bed in relative space, the recent depth and the depth.
vec4 grid_at(vec2 uv) {
    return textureLod(elem_water_map, uv, 0.0) + vec4(vec2(elem_frame.water.datum), 0.0, 0.0);
}

bool still_at(vec2 xz) {
    return distance(xz, elem_frame.water.center) < elem_frame.water.radius;
}

float level_at(vec2 xz) {
    vec2 uv = grid_uv(xz);
    return on_grid(uv) ? grid_at(uv).r : still_at(xz) ? elem_frame.water.level : -NOWHERE;
}
