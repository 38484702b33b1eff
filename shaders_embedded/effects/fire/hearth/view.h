#pragma once

/* Everything in a fire repeats a whole number of times in this many seconds. */
#define ELEM_GPU_HEARTH_LOOP 4096.0

struct elem_gpu_hearth_view {
    elem_gpu_vec4 ends[2]; /* the near and far planes in relative space, positive between them */
    float pixel;           /* its height in metres at a depth of 1 */
    float depth_per_ndc;   /* window depth per ndc z */
    float depth_step;      /* of a fixed-point depth buffer, else 0 */
    elem_gpu_uint clock;   /* the share of the loop that has passed, times 2^32 */
};
