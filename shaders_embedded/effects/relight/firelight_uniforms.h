#pragma once

struct elem_gpu_firelight {
    float strength;
    float least_light;
    elem_gpu_vec2 unused;
};
