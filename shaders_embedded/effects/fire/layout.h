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

#define ELEM_GPU_FIRE_BATCH 16          /* sparks are drawn in batches of this many */
#define ELEM_GPU_FIRE_SPARKS 48.0       /* of a flame whose `sparks` is 1 */
#define ELEM_GPU_FIRE_JET_SPARKS 320.0  /* of such a jet */
#define ELEM_GPU_FIRE_BLAST_SPARKS 96.0 /* and blast */
#define ELEM_GPU_FIRE_EMBER_LIFE 2.4    /* a blast's longest, in seconds, at a radius of 1 m */

/* Smoke lasts this many of its fire's flickers, and rises this many of its sizes. */
#define ELEM_GPU_FIRE_LIFE 8.0
#define ELEM_GPU_FIRE_RISE 4.5

/* A jet comes level with the ground at this many times reach_near. */
#define ELEM_GPU_FIRE_LANDING 2.2

/* A flame's box, in its radii and its heights; and a jet's, in its radii and its reach. */
#define ELEM_GPU_FIRE_WIDE 1.3
#define ELEM_GPU_FIRE_TALL 1.2
#define ELEM_GPU_FIRE_JET_WIDE 1.4
#define ELEM_GPU_FIRE_JET_TALL 1.85
#define ELEM_GPU_FIRE_JET_LONG 1.12

/* Sparks and smoke have faded out when a fire's size is this many pixels, and are whole at three
 * times that. */
#define ELEM_GPU_FIRE_SPARK_PIXELS 8.0
#define ELEM_GPU_FIRE_SMOKE_PIXELS 3.0

/* The kinds of body. A billow is a dense ball of flame or smoke, and a wisp is thin smoke. */
#define ELEM_GPU_FIRE_FLAME 0
#define ELEM_GPU_FIRE_JET 1
#define ELEM_GPU_FIRE_BILLOW 2
#define ELEM_GPU_FIRE_WISP 3

/* A piece of fire in one view, in relative space. */
struct elem_gpu_fire_body {
    elem_gpu_vec3 x_row; /* these three take an offset from `origin` to its own space */
    int kind;
    elem_gpu_vec3 y_row;
    float key; /* see elem__fire_key */
    elem_gpu_vec3 z_row;
    float opacity;
    elem_gpu_vec3 origin;
    float radius;
    elem_gpu_vec3 color;
    float heat;          /* a billow's, or the burn of a flame or a jet */
    elem_gpu_vec3 grain; /* where in the noise it is */
    float unused;
    elem_gpu_vec4 plane;             /* it shows where this is positive */
    elem_gpu_vec4 shape, flow, more; /* by kind; body.glsl names their parts */
};

/* The light on a billow or a wisp, times its albedo and the veil's transmittance. */
struct elem_gpu_fire_light {
    elem_gpu_vec3 ambient;
    float ceiling; /* the height of the roof over its fire */
    elem_gpu_vec4 main, lamps;
    elem_gpu_vec4 to_main, to_lamps; /* in its own space */
    elem_gpu_vec4 passed,
        scattered; /* the veil, which every body gets; passed.w is 0 under water */
    elem_gpu_vec4 far_passed, far_scattered; /* the veil at a jet's end */
};

#define ELEM_GPU_FIRE_PATH 8

/* A source of sparks in one view. A blast's kind is that of a billow. */
struct elem_gpu_fire_emitter {
    elem_gpu_vec3 base;
    int kind;
    elem_gpu_vec3 color;
    float size;
    elem_gpu_vec3 axis; /* a blast's direction, or a jet's velocity */
    float count;
    elem_gpu_vec4 shape; /* a flame's radius and height; a jet's jet_shape; or a blast's radius,
                            focus, and whether it is on the ground */
    elem_gpu_vec4 plane;
    /* Now, and at each path_step before: a flame's offset, or a jet's axis and reach. */
    elem_gpu_vec4 path[ELEM_GPU_FIRE_PATH];
    float path_step, age, ended; /* seconds */
    float lean, showing, unused;
    elem_gpu_uint seed, beats;
};

/* The side of a tile, in rays. A view's list of words holds, in this order:
 *   for each batch of sparks, its emitter, and in the upper half its number there;
 *   for each tile, 1 + its slot, or 0 if it has no body;
 *   for each slot, three: its tile, and where its bodies begin and end in the list;
 *   those bodies, from near to far, with the bits of a wisp's index inverted. */
#define ELEM_GPU_FIRE_TILE 16

/* Slots are in the order of their class, and each class has a march that knows no other bodies. A
 * tile with nothing but large wisps is coarse: it has only every third ray. */
#define ELEM_GPU_FIRE_COARSE 0
#define ELEM_GPU_FIRE_FLAMES 1 /* and wisps */
#define ELEM_GPU_FIRE_MIXED 2
#define ELEM_GPU_FIRE_CLASSES 3
#define ELEM_GPU_FIRE_COARSE_TILE 6

struct elem_gpu_fire_pass {
    ELEM_GPU_STRUCT elem_gpu_hearth_view view;
    elem_gpu_ivec4 area;        /* of the target */
    int scale, columns;         /* pixels between rays, and tiles across the viewport */
    int first_tile, first_slot; /* in the list of words */
    int body_count;
    int flame_steps, billow_steps;
    float emission; /* times all the light that fire gives off */
    /* After the rays comes a word for each slot, which gets this view's mark if it met fire. */
    int first_mark;
    elem_gpu_uint mark;
    int coarse_slots;
    int class_start; /* the first slot of this march */
};
