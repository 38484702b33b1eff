#pragma once

/* Everything in a fire repeats a whole number of times in this many seconds. */
#define ELEM_GPU_HEARTH_LOOP 4096.0

struct elem_gpu_hearth_view {
    elem_gpu_vec4 ends[2]; /* the near and far planes in relative space, positive between them */
    elem_gpu_vec4 scale;   /* x: a pixel's height in metres at a depth of 1; y: window depth per
                              ndc z; z: one step of a fixed-point depth buffer */
    elem_gpu_uvec4 clock;  /* x: the share of the loop that has passed, times 2^32 */
    elem_gpu_ivec4 own;    /* for the effect */
};
