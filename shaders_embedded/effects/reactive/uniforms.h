#pragma once

#define ELEM_GPU_REACTIVE_TILE 8 /* pixels a side */

struct elem_gpu_reactive {
    elem_gpu_ivec4 area; /* x0, y0, x1, y1 */
    int compares;        /* or else remembers */
    int unused_0, unused_1, unused_2;
};
