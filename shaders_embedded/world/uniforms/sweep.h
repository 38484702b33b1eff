#pragma once

/* The front's angle at reach_far, over its angle at reach_near. */
#define ELEM_GPU_SWEEP_WIDENING 1.5

/* A sweep at one moment, in metres. */
struct elem_gpu_sweep {
    elem_gpu_ivec4 cell;  /* the mouth's place in the whole world */
    elem_gpu_vec4 offset; /* w: the drop from the mouth to the ground */
    elem_gpu_vec4 swing;  /* x, y: the heading as a unit xz; z: amplitude; w: phase, 0..2 pi */
    elem_gpu_vec4 shape;  /* x: period; y: flame_width; z, w: reach_near and reach_far */
};
