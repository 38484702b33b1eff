#pragma once
#include "base/constants.h"

#define ELEM_GPU_CASTER_SIDES 12 /* maps that look in under the roofs, in rows of six */

/* The grid of how open the air is. */
#define ELEM_GPU_GRID_SIDE 128
#define ELEM_GPU_GRID_LAYERS 40
#define ELEM_GPU_GRID_CELL 0.5 /* metres */
#define ELEM_GPU_GRID_START 3  /* these two stand in place of an axis */
#define ELEM_GPU_GRID_FINISH 4

#define ELEM_GPU_COPY_SIDE 256 /* of a cascade, for the CPU */

struct elem_gpu_casters_map {
    elem_gpu_vec4 rows[3]; /* metres from the grid's corner to the map's cube, -1..1 */
    elem_gpu_vec3 back;    /* toward where it looks from */
    float depth;           /* metres */
};

struct elem_gpu_casters_see {
    ELEM_GPU_STRUCT elem_gpu_casters_map maps[ELEM_GPU_CASTER_SIDES + 1]; /* the roof map first */
    elem_gpu_ivec3 unused;
    int reversed;
};

struct elem_gpu_casters_spread {
    elem_gpu_ivec3 unused;
    int axis;
};

struct elem_gpu_casters_copy {
    int cascade; /* the first of the two */
    int reversed;
    elem_gpu_vec2 unused;
};
