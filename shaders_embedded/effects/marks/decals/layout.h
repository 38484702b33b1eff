#pragma once

/* elem_decal_shape and elem_decal_blend. */
#define ELEM_GPU_DECAL_ELLIPSE 0
#define ELEM_GPU_DECAL_ATLAS 2
#define ELEM_GPU_DECAL_BULLET_HOLE 3
#define ELEM_GPU_DECAL_SCORCH 4
#define ELEM_GPU_DECAL_CRACK 5
#define ELEM_GPU_DECAL_SPLAT 6
#define ELEM_GPU_DECAL_PUDDLE 7 /* spray, tread and footprint follow, as in elem_mark_shape */
#define ELEM_GPU_DECAL_PAINT 1
#define ELEM_GPU_DECAL_GLOW 2
#define ELEM_GPU_DECAL_WET 3

/* The drawing programs, each of which can do all that the one before can. */
#define ELEM_GPU_DECAL_PLAIN 0
#define ELEM_GPU_DECAL_SHAPED 1   /* built-in shapes, and embers */
#define ELEM_GPU_DECAL_TEXTURED 2 /* the host's atlas */
#define ELEM_GPU_DECAL_LIT 3

#define ELEM_GPU_DECAL_VARIANTS 3      /* layers for each built-in shape */
#define ELEM_GPU_DECAL_BAKE_TILE 15    /* texels a side that one work group writes */
#define ELEM_GPU_DECAL_TILT_STEPS 64.0 /* code values from 128 for a slope of 1 */
#define ELEM_GPU_DECAL_GROUP 256
#define ELEM_GPU_DECAL_ERA 1024.0   /* a time is a whole number of these seconds, plus a rest */
#define ELEM_GPU_DECAL_ATLAS_TILE 8 /* texels a side that one work group filters */

/* A style counts the blend in ones, then the shape, whether a built-in one is mirrored, and its
 * layer, in these. */
#define ELEM_GPU_DECAL_STYLE_SHAPE 4
#define ELEM_GPU_DECAL_STYLE_MIRRORED 64
#define ELEM_GPU_DECAL_STYLE_LAYER 128

struct elem_gpu_decal {
    elem_gpu_ivec3 cell;
    int birth_era;
    elem_gpu_vec3 offset;
    float birth_rest;     /* negative if it is ageless */
    elem_gpu_vec3 across; /* these three reach the box's faces */
    float lifetime;
    elem_gpu_vec3 up;
    float fade_time;
    elem_gpu_vec3 forward;
    float fade_distance;
    elem_gpu_vec3 color;
    float opacity;
    elem_gpu_vec3 emission;
    float cooling_rate; /* 1 / cooling */
    elem_gpu_vec2 atlas_low, atlas_high;
    float softness, facing_cos;
    float facing_rate, depth_rate; /* 1 / their fades */
    float roughness, bump;
    int style, anchor;
};

struct elem_gpu_decal_anchor {
    elem_gpu_vec4 axes[3]; /* a mat3's columns; all zero while it is not set */
    elem_gpu_ivec3 cell;
    float unused_1;
    elem_gpu_vec3 offset;
    float unused_2;
};

/* A decal as one view sees it. */
struct elem_gpu_decal_quad {
    elem_gpu_vec4 to_box[3]; /* rows, from relative space to -1..1 */
    elem_gpu_vec3 corner;    /* in NDC */
    float heat;
    elem_gpu_vec2 side_a, side_b; /* from that corner */
    elem_gpu_vec2 reach;          /* the box's sides, with room for filtering */
    float half_depth;             /* metres */
    float opacity;
};

struct elem_gpu_decal_pass {
    int count, array_count;
    int ring_oldest, ring_size;
    int ring_room;   /* slots that are still free */
    int ring_fading; /* a mark fades over this many additions before it is dropped */
    int clock_era;
    float clock_rest;
    float depth_error, slope_error;        /* of a window depth, and of its change over a pixel */
    int clipped, mirrors;                  /* these two and the last three are 0 or 1 */
    elem_gpu_vec2 mirror_low, mirror_high; /* the pixels that water mirrors */
    int has_atlas, atlas_is_srgb, has_atlas_normals, unused;
};

/* Some rows of one level of the atlas's mipmaps. */
struct elem_gpu_decal_mipmap {
    int level, first_row, end_row, atlas_is_srgb;
};
