#pragma once
#include "effects/fire/hearth/view.h"
#include "world/uniforms/sweep.h"

#define ELEM_GPU_FIRE_NOISE_TEXELS 48
#define ELEM_GPU_FIRE_WAVES 56

/* One of the waves whose sum is the noise. */
struct elem_gpu_fire_wave {
    elem_gpu_vec3 cycles; /* a tile, along each axis */
    float phase;          /* in cycles */
    elem_gpu_vec4 weights;
};

/* Sparks and puffs of smoke are drawn in batches of this many. A fire has one of smoke. */
#define ELEM_GPU_FIRE_BATCH 16
#define ELEM_GPU_FIRE_SPARKS 48.0      /* of a flame whose `sparks` is 1 */
#define ELEM_GPU_FIRE_JET_SPARKS 320.0 /* of such a jet */

/* Smoke lasts this many of its fire's flickers, and rises this many of its sizes. */
#define ELEM_GPU_FIRE_LIFE 8u
#define ELEM_GPU_FIRE_RISE 4.5

/* A jet comes level with the ground at this many times reach_near. */
#define ELEM_GPU_FIRE_LANDING 2.2

/* A flame's box, in its radii and its heights. */
#define ELEM_GPU_FIRE_WIDE 1.3
#define ELEM_GPU_FIRE_TALL 1.2

/* Sparks and smoke have faded out when a fire's size is this many pixels, and are whole at three
 * times that. */
#define ELEM_GPU_FIRE_SPARK_PIXELS 8.0
#define ELEM_GPU_FIRE_SMOKE_PIXELS 3.0

/* An entry of a view's list is the index of a record, and a batch in the bits above. */
#define ELEM_GPU_FIRE_BATCH_SHIFT 21u

/* The kinds of record. */
#define ELEM_GPU_FIRE_FLAME 0
#define ELEM_GPU_FIRE_JET 1

/* A flame or a jet, in metres. */
struct elem_gpu_fire {
    ELEM_GPU_STRUCT elem_gpu_sweep sweep; /* of a flame, only the place */
    elem_gpu_vec3 color;
    float size;   /* by which sparks and smoke are judged */
    float radius; /* of a flame's base, or a jet's greatest */
    float height; /* of a flame, as it burns now */
    float turbulence, lean;
    float burn, heat;
    float sparks; /* in the air */
    float smoke;
    elem_gpu_uint seed;
    elem_gpu_uint beats; /* flickers a loop */
    int kind;
    int unused;
};

struct elem_gpu_fire_pass {
    ELEM_GPU_STRUCT elem_gpu_hearth_view view;
    int first_entry; /* of this draw */
    int steps;       /* through a flame */
    int low_quality;
    int unused;
};
