#pragma once

/* A bolt is a set of paths, each with this many segments. */
#define ELEM_GPU_BOLT_PATHS 24
#define ELEM_GPU_BOLT_SEGMENTS 32

/* It is drawn three times: core, glow and halo. Each takes every 1st, 2nd and 8th point. */
#define ELEM_GPU_BOLT_CORES (ELEM_GPU_BOLT_PATHS * ELEM_GPU_BOLT_SEGMENTS)
#define ELEM_GPU_BOLT_GLOWS (ELEM_GPU_BOLT_CORES / 2)
#define ELEM_GPU_BOLT_HALOS (ELEM_GPU_BOLT_CORES / 8)

struct elem_gpu_bolt_point {
    elem_gpu_vec3 position; /* from the foot, in the bolt's heights */
    float brightness;       /* 1 on the trunk and less off it */
};

struct elem_gpu_bolt {
    elem_gpu_vec3 foot; /* in relative space */
    float height;       /* of the clouds above it, in metres */
    elem_gpu_vec3 color;
    float branches; /* their share of that colour */
    ELEM_GPU_STRUCT elem_gpu_bolt_point points[ELEM_GPU_BOLT_PATHS * (ELEM_GPU_BOLT_SEGMENTS + 1)];
};
