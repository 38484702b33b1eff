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

/* The light on a bed in one view. */
struct elem_gpu_bed_light {
    elem_gpu_vec4 corners[4];   /* all lamps, each as if faced; w: the main light's share */
    elem_gpu_vec4 toward_lamps; /* their mean direction, shorter as they spread */
    elem_gpu_vec4 sky;
    elem_gpu_vec4 cover; /* the albedo of snow and dust on it */
};
