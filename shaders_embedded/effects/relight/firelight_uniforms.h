#pragma once

struct elem_gpu_firelight {
    elem_gpu_vec4 look; /* x: strength; y: least light */
};
