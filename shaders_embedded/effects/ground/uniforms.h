#pragma once

/* In metres from the centre of the tracks' map. */
struct elem_gpu_track {
    elem_gpu_vec3 from;
    float radius;
    elem_gpu_vec3 to;
    float depth;
    int wheel, soft;
    float tread; /* how far along the world's pattern of lugs it starts */
    float unused;
};

struct elem_gpu_tracks_pass {
    elem_gpu_ivec2 first_tile;
    int count;
    int unused;
};

#define ELEM_GPU_TRACKS_TILE 16 /* texels */
#define ELEM_GPU_TRACKS_MOST 2048
#define ELEM_GPU_TRACK_MARGIN(radius) (2.0 * (radius) + 0.1) /* holds its rim */
#define ELEM_GPU_TRACK_LUG 0.15                              /* metres */
