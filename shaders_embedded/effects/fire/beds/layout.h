#pragma once
#include "effects/fire/hearth/view.h"

/* The colour table's columns and rows. */
#define ELEM_GPU_BED_FIELDS 32
#define ELEM_GPU_BED_HEATS 24

/* Metres: the tile of lumps, and the tallest of them. */
#define ELEM_GPU_BED_TILE 0.36
#define ELEM_GPU_BED_LUMPS 0.044

struct elem_gpu_bed {
    elem_gpu_ivec3 cell; /* with `offset`, its place in the whole world */
    float strength;
    elem_gpu_vec3 offset;
    float radius;         /* metres */
    elem_gpu_vec3 normal; /* unit */
    float heat;
    elem_gpu_vec2 in_tile; /* where its centre is */
    elem_gpu_vec2 unused;
    elem_gpu_vec3 hue; /* of the glow, with a greatest channel of 1; 0 for a black body's */
    float unused_2;
};

struct elem_gpu_bed_corner {
    elem_gpu_vec3 lamps; /* all of them, each as if faced */
    float main_share;    /* of the main light, that shadows leave */
};

/* The light on a bed in one view. */
struct elem_gpu_bed_light {
    ELEM_GPU_STRUCT elem_gpu_bed_corner corners[4];
    elem_gpu_vec3 toward_lamps; /* their mean direction, shorter as they spread */
    float open;                 /* its share of the sky */
    elem_gpu_vec3 cover;        /* the albedo of snow and dust on it */
    float fanned;               /* 0..1, by the wind */
    elem_gpu_vec3 hot;          /* the glow of its hottest hollow */
    float wind_x;               /* in its own space, shorter than 1 as the wind drops */
    elem_gpu_vec3 dull;         /* as bright, in the hue of its skin */
    float wind_z;
    elem_gpu_vec3 overall; /* all the light on it, for when its lumps are too small to see */
    float unused;
};

struct elem_gpu_beds_pass {
    ELEM_GPU_STRUCT elem_gpu_hearth_view view;
    int count;
    /* Constants. As uniforms, they keep compilers from unrolling loops. */
    int corners;   /* at which light is gathered: 4 */
    int edge_rays; /* more through a pixel on the outline: 4 */
    int steps;     /* the most of a ray */
    float texels;  /* along a tile's side */
    float crisp;   /* the mipmap level below which a lump's sides get their own cracks */
    elem_gpu_vec2 unused;
};
