#pragma once

/* The front's angle at reach_far, over its angle at reach_near. */
#define ELEM_GPU_SWEEP_WIDENING 1.5

/* A sweep at one moment, in metres. */
struct elem_gpu_sweep {
    elem_gpu_ivec3 cell; /* with `offset`, the mouth's place in the whole world */
    float drop;          /* from the mouth to the ground */
    elem_gpu_vec3 offset;
    float period;
    elem_gpu_vec2 heading; /* a unit xz */
    float amplitude;
    float phase; /* 0..2 pi */
    float flame_width, reach_near, reach_far, unused;
};
