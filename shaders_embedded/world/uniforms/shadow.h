#pragma once

/* A cascade fades over this share of its half width inside its sides, and at its two ends. */
#define ELEM_GPU_SHADOW_EDGE 0.125

struct elem_gpu_cascade {
    elem_gpu_vec4 rows[3];  /* relative space to its cube, -1..1 */
    elem_gpu_vec2 uv_scale; /* uv = cube.xy * uv_scale + uv_center */
    elem_gpu_vec2 uv_center;
    float layer;
    float lift;       /* a surface's offset in metres, */
    float depth_bias; /* and in depth */
    float flatness;   /* its width over its depth */
};

/* The main light's shadow map. All zero when there is none. */
struct elem_gpu_shadow {
    elem_gpu_vec2 spread; /* of the filter's lookups, in uv */
    int cascade_count;
    int layered; /* 1 for an array texture */
    float unused;
    float overhang; /* of the fade past a cascade's two ends, as a share of its half depth */
    int wide;       /* 1 for the filter of nine lookups */
    float reach;    /* all cascades lie within so many metres */
    ELEM_GPU_STRUCT elem_gpu_cascade cascades[4];
};

/* A lamp's shadow is a row of six faces in the channel LAMP_SHADOWS: east, west, up, down, south
 * and north. A face is a little wider than a right angle, for the filter. */
#define ELEM_GPU_SHADOWED_LAMPS 8
#define ELEM_GPU_LAMP_FACE 0.97

struct elem_gpu_lamp_shadow {
    elem_gpu_vec3 position;
    float strength;      /* 0..1; 0 for a lamp that has none */
    elem_gpu_vec2 depth; /* is x + y / the distance along the face's axis */
    float row;
    float unused;
};

struct elem_gpu_lamp_shadows {
    elem_gpu_vec2 uv_per_face;
    float texel; /* in a face's width */
    int count;   /* the view's lamps from this one on have none */
    ELEM_GPU_STRUCT elem_gpu_lamp_shadow items[ELEM_GPU_SHADOWED_LAMPS];
};
