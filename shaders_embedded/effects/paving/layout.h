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

struct elem_gpu_patch {
    elem_gpu_ivec4 low_cell,
        high_cell; /* two corners in the whole world; low w: 1 if scorch only */
    elem_gpu_vec4 low_offset, high_offset;
    elem_gpu_vec4 tint;
    elem_gpu_vec4
        look; /* x: 1 / heat_tau; y: 1 / soot_tau; z: glow; w: the sweep's phase a second */
    ELEM_GPU_STRUCT elem_gpu_sweep sweep; /* at the epoch; all zero for none */
};

/* As far as its flame has come, in relative space. */
struct elem_gpu_stroke {
    elem_gpu_vec4 from;  /* w: radius */
    elem_gpu_vec4 along; /* w: 1 / its length squared */
    elem_gpu_vec4 age;   /* x: at `from`; y: the change from there to the end */
};

/* A pixel's ray is x * ray_x + y * ray_y + ray. With h a patch's height and depth =
 * h / ray.y + ray.w, it meets the patch at ray.xz * depth + parallel.xy * h. */
struct elem_gpu_paving {
    elem_gpu_vec4 ray_x, ray_y, ray; /* ray.w: 1 if orthographic */
    elem_gpu_vec4 parallel; /* if so, xy: the axis's run a rise; zw: its run a metre sunk */
    elem_gpu_vec4 sun;      /* xy: the run toward it a rise; z: its share of the light */
    elem_gpu_vec4 pattern; /* pattern = relative.xz * z + xy; w: log2 of the face's texels a side */
    elem_gpu_vec4 moment;  /* x: seconds since the epoch; y, z: the lowest and highest patch;
 w: lines of this draw's grid */
    elem_gpu_ivec4 counts; /* x, y: tiles; z: strokes; w: the first patch of this draw */
};
