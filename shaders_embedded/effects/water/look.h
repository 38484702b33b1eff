#pragma once

struct elem_gpu_waves {
    elem_gpu_vec4 wind;
};
