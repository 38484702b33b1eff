#pragma once
#include "effects/fire/body.glsl"

// What light.comp found for the body in hand.
layout(std430, binding = 3) readonly buffer light_list {
    elem_gpu_fire_light lights[];
};
#define lit lights[body_index]
