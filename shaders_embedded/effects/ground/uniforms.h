#pragma once

struct elem_gpu_heights {
    elem_gpu_vec4 source; /* height, 0..1, is value * x + y; z: 1 if rows run south to north;
                             w: the least difference that is an edge */
    elem_gpu_vec4 stride; /* between the taps of the soft edge, in texels */
};
