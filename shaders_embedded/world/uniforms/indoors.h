#pragma once

#define ELEM_GPU_SHELTERS 8

/* A box or an ellipsoid that shuts out the sky. */
struct elem_gpu_shelter {
    elem_gpu_vec3 center;
    float strength;      /* 0..1 */
    elem_gpu_vec3 scale; /* 1 / half extents */
    float sharpness;     /* 1 / the share of them over which it fades */
    elem_gpu_vec2 turn;  /* cosine and sine of the yaw */
    int ellipsoid;
    float unused;
};

/* The channel INDOORS is a grid of cells about the eye. A texel holds how open its cell is, and
 * where a wall stands between it and the next cell east, south and up: 0 for none. */
struct elem_gpu_indoors {
    elem_gpu_vec3 cell_at_eye; /* the middle of the first cell is 0 */
    float cells_per_meter;     /* 0 with no grid */
    elem_gpu_vec3 size;        /* in cells */
    float reach;               /* cells from `focus` at which the grid has faded out */
    elem_gpu_vec2 focus;       /* in cells, east and south */
    int shelter_count;
    int unused;
    ELEM_GPU_STRUCT elem_gpu_shelter shelters[ELEM_GPU_SHELTERS];
};
