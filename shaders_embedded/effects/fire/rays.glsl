#pragma once
#include "effects/fire/common.glsl"

layout(std430, binding = 2) readonly buffer ray_list {
    elem_gpu_fire_ray rays[];
};

vec4 color_of(elem_gpu_fire_ray ray) {
    return vec4(unpackHalf2x16(ray.red_green), unpackHalf2x16(ray.blue_alpha));
}

// False only if none of its rays met anything.
bool slot_shows(int slot) {
    return rays[pass.first_mark + slot].red_green == pass.mark;
}
