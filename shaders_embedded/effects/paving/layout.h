#pragma once
#include "world/uniforms/sweep.h"

/* The pattern, in metres. Its tables have a row of texels for each row of slabs and two texels for
 * each slab, and come round after the same distance both ways. */
#define ELEM_GPU_PAVING_SLAB 2.35
#define ELEM_GPU_PAVING_ROW 1.7
#define ELEM_GPU_PAVING_COLUMNS 272
#define ELEM_GPU_PAVING_ROWS 188
#define ELEM_GPU_PAVING_PERIOD (ELEM_GPU_PAVING_ROW * ELEM_GPU_PAVING_ROWS)
#define ELEM_GPU_PAVING_NOISE_SIZE 256

/* The baked textures, and their units. effects/paving/bake.comp says what they hold. */
#define ELEM_GPU_PAVING_SLABS 0
#define ELEM_GPU_PAVING_CUTS 1
#define ELEM_GPU_PAVING_FACE 2
#define ELEM_GPU_PAVING_VEINS 3
#define ELEM_GPU_PAVING_GRAIN 4
#define ELEM_GPU_PAVING_NOISE 5
#define ELEM_GPU_PAVING_TEXTURES 6

/* A large patch is drawn as a grid with this many lines each way, and a small one with two. */
#define ELEM_GPU_PAVING_LINES 6

/* Storage bindings. */
#define ELEM_GPU_PAVING_PATCHES 0
#define ELEM_GPU_PAVING_STROKES 1
#define ELEM_GPU_PAVING_BINS 2

/* The view is cut into at most this many tiles each way. A tile's bin is one word that says which
 * of the next 32 are not zero, and those have a bit for each stroke that may show in the tile. */
#define ELEM_GPU_PAVING_TILES 64
#define ELEM_GPU_PAVING_BIN_WORDS 33

/* From its low corner to its high one, in the whole world. One with axes of its own has no
 * cells: its offsets are along those axes, from the anchor. */
struct elem_gpu_patch {
    elem_gpu_ivec3 low_cell;
    float unused;
    elem_gpu_ivec3 high_cell;
    float phase_rate; /* of the sweep, in radians a second */
    elem_gpu_vec3 low_offset;
    float heat_rate; /* 1 / heat_tau */
    elem_gpu_vec3 high_offset;
    float soot_rate; /* 1 / soot_tau */
    elem_gpu_vec3 tint;
    float glow;
    elem_gpu_vec3 across;
    float pattern_x; /* at the anchor */
    elem_gpu_vec3 normal;
    float pattern_z;
    ELEM_GPU_STRUCT elem_gpu_sweep sweep; /* at the epoch; all zero for none */
};

/* As far as its flame has come, in relative space. */
struct elem_gpu_stroke {
    elem_gpu_vec3 from;
    float radius;
    elem_gpu_vec3 along;
    float per_length_squared;
    float age;        /* at `from` */
    float age_change; /* from there to the end */
    float strength;   /* 0..1 */
    float unused;
};

/* A pixel's ray is x * ray_x + y * ray_y + ray. With h a patch's height and depth =
 * h / ray.y + orthographic, it meets the patch at ray.xz * depth + parallel_run * h. */
struct elem_gpu_paving {
    elem_gpu_vec3 ray_x;
    float orthographic; /* 0 or 1 */
    elem_gpu_vec3 ray_y;
    float face_levels; /* log2 of the face's texels a side */
    elem_gpu_vec3 ray;
    float since_epoch;            /* seconds */
    elem_gpu_vec2 parallel_run;   /* of an orthographic view's axis, for each metre of rise */
    elem_gpu_vec2 parallel_slant; /* the same for each metre that it sinks */
    elem_gpu_vec2 sun_run;        /* toward it, for each metre of rise */
    float sun_share;              /* of the light */
    float pattern_per_meter;
    elem_gpu_vec2 pattern_at_eye;
    elem_gpu_vec2 heights; /* of the lowest and the highest patch */
    elem_gpu_ivec2 tiles;
    int strokes;
    int first_patch; /* of this draw */
    int lines;       /* of this draw's grid */
    int unused_1, unused_2, unused_3;
    elem_gpu_vec3 anchor; /* in relative space */
    float unused_4;
};

struct elem_gpu_paving_bake {
    int which; /* texture */
    /* Constants. As uniforms, they keep compilers from unrolling loops. */
    int neighbours; /* of a Voronoi cell, with itself: 9 */
    int fractals;   /* the most in a texture: 5 */
    int unused;
};
