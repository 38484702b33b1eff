#pragma once

/* What the weather leaves on surfaces. All zero when there is none. The channel GROUND_NOISE tiles,
 * and holds an even field, its two slopes and a second field. */
struct elem_gpu_ground {
    float wetness, puddles, snow, dust; /* as in elem_ground_params */
    elem_gpu_vec3 dust_albedo;
    int settled;                 /* 1 if any of the four is above 0 */
    elem_gpu_vec2 coarse_at_eye; /* in tiles */
    elem_gpu_vec2 fine_at_eye;
    elem_gpu_vec2 ripples_at_eye; /* in cells */
    float ripple_turns;
    float ripple_share; /* of the cells that ring */
    elem_gpu_vec3 unused;
    int lamps_warm; /* 1 if a lamp dries the ground */
};

#define ELEM_GPU_GROUND_NOISE 256   /* texels */
#define ELEM_GPU_GROUND_COARSE 29.0 /* a tile's width in metres */
#define ELEM_GPU_GROUND_FINE 2.3    /* of a tile that is turned, to hide the repeats of both */
#define ELEM_GPU_GROUND_COS 0.8
#define ELEM_GPU_GROUND_SIN 0.6
#define ELEM_GPU_RIPPLE_CELL 0.3   /* metres */
#define ELEM_GPU_RIPPLE_PERIOD 256 /* in cells, and in turns */
