#pragma once

/* These three are part of the log's format. */
#define ELEM_GPU_OVERLAY_STEPS 8   /* to a texel */
#define ELEM_GPU_OVERLAY_EDGE 12   /* steps across an antialiased edge */
#define ELEM_GPU_OVERLAY_ONE 16384 /* 1 in the shapes' fixed point */

#define ELEM_GPU_OVERLAY_TILE 16 /* texels a side */

/* What one dispatch takes at most. A splat's loop times this many stamps stays below the 65,535
 * iterations after which llvmpipe ends a shader's loops. */
#define ELEM_GPU_OVERLAY_STAMPS 1024
#define ELEM_GPU_OVERLAY_LINKS 4096

/* A link is one step of a tile's chain, in a word. It counts the next link in ones (0 ends the
 * chain), what to do in _ACTIONs, and the stamp or the slot to do it with in _OPERANDs. */
#define ELEM_GPU_OVERLAY_ACTION 4096u
#define ELEM_GPU_OVERLAY_OPERAND 16384u
#define ELEM_GPU_OVERLAY_STAMP 0u
#define ELEM_GPU_OVERLAY_WIPE 1u
#define ELEM_GPU_OVERLAY_SAVE 2u    /* the tile, in a slot of the undo texture */
#define ELEM_GPU_OVERLAY_RESTORE 3u /* from one */
#define ELEM_GPU_OVERLAY_SLOT_COLUMNS 64u

struct elem_gpu_overlay_chain {
    elem_gpu_uint tile, first_link;
};

/* Lengths are in steps. */
struct elem_gpu_overlay_stamp {
    elem_gpu_ivec2 center;
    elem_gpu_ivec2 across; /* these two reach its sides */
    elem_gpu_ivec2 up;
    elem_gpu_ivec2 edge;             /* its width across and up, as a share of those */
    int area;                        /* the axes' cross product, */
    int area_shift, area_reciprocal; /* and what divides by it */
    int softness;
    elem_gpu_ivec3 color; /* 0..65535, like the opacity */
    elem_gpu_uint opacity;
    elem_gpu_uint shape, seed, erases, unused;
};

struct elem_gpu_overlay_reduce {
    int tile_count;
    int columns; /* of tiles in the texture */
    int level;
    int side; /* of a tile at that level */
};

struct elem_gpu_overlay_draw {
    elem_gpu_vec3 center;
    float opacity;
    elem_gpu_vec3 half_across; /* these three reach the box's faces */
    float roughness;
    elem_gpu_vec3 half_up;
    float facing_cos;
    elem_gpu_vec3 half_along;
    float facing_rate;             /* 1 / facing_fade */
    elem_gpu_vec3 gradient_across; /* each of those three over its squared length */
    float texels_per_meter;
    elem_gpu_vec3 gradient_up;
    float unused_1;
    elem_gpu_vec3 gradient_along;
    float unused_2;
    elem_gpu_vec3 forward; /* unit */
    float unused_3;
};
