#pragma once

#define ELEM_GPU_SHIMMER_TILE 16    /* pixels a side: one for each lamp of a view */
#define ELEM_GPU_SHIMMER_LOOP 16.0  /* seconds */
#define ELEM_GPU_SHIMMER_MOST 0.012 /* the greatest shift, in heights of the view */

struct elem_gpu_glare {
    elem_gpu_ivec4 area; /* x0, y0, x1, y1 of the picture */
    elem_gpu_ivec2 size; /* of the pyramid's first level, as far as it is in use */
    int shrink;          /* pixels along a texel of that */
    float strength;
    float threshold;
    float shimmer;
    float phase;     /* of the loop, in radians */
    int flipped;     /* 1 if the view's bottom is the last row */
    int level, from; /* that a blur writes and reads */
    float own_share, other_share;
};
