#pragma once

/* The colour table's columns and rows. */
#define ELEM_GPU_BED_FIELDS 32
#define ELEM_GPU_BED_HEATS 24

/* The tile of lumps, in texels and in metres. */
#define ELEM_GPU_BED_TEXELS 256
#define ELEM_GPU_BED_TILE 0.36

struct elem_gpu_bed {
    elem_gpu_ivec4 cell;
    elem_gpu_vec4 offset; /* w: radius in metres */
    elem_gpu_vec4 normal; /* unit; w: heat */
    elem_gpu_vec4 look;   /* x, y: where in the tile its centre is; z: strength */
};
