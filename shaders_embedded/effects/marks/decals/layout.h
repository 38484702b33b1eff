#pragma once

/* elem_decal_shape, elem_decal_blend and elem_normal_encoding. */
#define ELEM_GPU_DECAL_ELLIPSE 0
#define ELEM_GPU_DECAL_ATLAS 2
#define ELEM_GPU_DECAL_BULLET_HOLE 3
#define ELEM_GPU_DECAL_SCORCH 4
#define ELEM_GPU_DECAL_CRACK 5
#define ELEM_GPU_DECAL_SPLAT 6
#define ELEM_GPU_DECAL_PAINT 1
#define ELEM_GPU_DECAL_GLOW 2
#define ELEM_GPU_DECAL_WET 3
#define ELEM_GPU_DECAL_SIGNED 0
#define ELEM_GPU_DECAL_OCTAHEDRAL 2

/* The drawing programs, each of which can do all that the one before can. */
#define ELEM_GPU_DECAL_PLAIN 0
#define ELEM_GPU_DECAL_TEXTURED 1
#define ELEM_GPU_DECAL_LIT 2

#define ELEM_GPU_DECAL_VARIANTS 3      /* layers for each built-in shape */
#define ELEM_GPU_DECAL_BAKE_TILE 15    /* texels a side that one work group writes */
#define ELEM_GPU_DECAL_TILT_STEPS 64.0 /* code values from 128 for a slope of 1 */
#define ELEM_GPU_DECAL_GROUP 256
#define ELEM_GPU_DECAL_ERA 1024.0 /* a time is a whole number of these seconds, plus a rest */

struct elem_gpu_decal {
    elem_gpu_ivec4 cell;    /* w: the birth's era */
    elem_gpu_vec4 offset;   /* w: the birth's rest, or -1 if ageless */
    elem_gpu_vec4 across;   /* these three reach the box's faces; w: lifetime */
    elem_gpu_vec4 up;       /* w: fade time */
    elem_gpu_vec4 forward;  /* w: fade distance */
    elem_gpu_vec4 color;    /* w: opacity */
    elem_gpu_vec4 edges;    /* softness, facing_cos, 1 / facing_fade, 1 / depth_fade */
    elem_gpu_vec4 emission; /* w: 1 / cooling */
    elem_gpu_vec4 picture;  /* the atlas rectangle; for a built-in shape, layer and +-1 to mirror */
    elem_gpu_vec4 material; /* roughness, bump, shape * 4 + blend, anchor */
};

struct elem_gpu_decal_anchor {
    elem_gpu_vec4 axes[3]; /* all zero while it is not set */
    elem_gpu_ivec4 cell;
    elem_gpu_vec4 offset;
};

/* A decal as one view sees it. */
struct elem_gpu_decal_quad {
    elem_gpu_vec4 to_box[3]; /* rows, from relative space to -1..1 */
    elem_gpu_vec4 corner;    /* in NDC; w: heat */
    elem_gpu_vec4 sides;     /* from that corner, xy and zw */
    elem_gpu_vec4 reach;     /* xy: the box's sides with room for filtering; z: half depth in
                                metres; w: opacity */
};

struct elem_gpu_decal_pass {
    elem_gpu_ivec4 counts; /* of all and of the array; the ring's oldest slot and its size */
    elem_gpu_ivec4 era;    /* x: the clock's */
    elem_gpu_vec4 clock;   /* x: its rest */
    elem_gpu_vec4
        view; /* x, y: the errors of a window depth and of its slope; z: 1 with a clip plane */
    elem_gpu_vec4 area;   /* x0, y0, x1, y1 of the picture that water mirrors; 0 for none */
    elem_gpu_ivec4 atlas; /* x: 1 if present; y: 1 to decode sRGB; z: 1 with a normal map */
    elem_gpu_ivec4 scene; /* x: 1 with normals, 2 if multisampled; y: elem_normal_encoding */
    elem_gpu_mat4 from_scene_normal;
};
