#pragma once

/* A cascade fades over this share of its half width inside its sides, and outside its two ends. */
#define ELEM_GPU_SHADOW_EDGE 0.125

struct elem_gpu_cascade {
    elem_gpu_vec4 rows[3]; /* relative space to its cube, -1..1 */
    elem_gpu_vec4 region;  /* uv = cube.xy * xy + zw */
    elem_gpu_vec4 info;    /* x: layer; y, z: a surface's offset in metres and in depth */
};

/* The main light's shadow map. All zero when there is none. */
struct elem_gpu_shadow {
    elem_gpu_vec4 info;   /* x: cascades; y: 1 for an array; z: all lie within so many metres */
    elem_gpu_vec4 spread; /* xy: of the filter's lookups, in uv */
    ELEM_GPU_STRUCT elem_gpu_cascade cascades[4];
};
