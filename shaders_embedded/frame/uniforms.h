#pragma once

/* The parts that a program of the composite is built with. */
#define ELEM_GPU_WITH_COLOR_SAMPLES 1
#define ELEM_GPU_WITH_DEPTH_SAMPLES 2
#define ELEM_GPU_WITH_AIR 4
#define ELEM_GPU_WITH_FOG 8
#define ELEM_GPU_WITH_CLOUDS 16

#define ELEM_GPU_UNIT_HOST_COLOR 0
#define ELEM_GPU_UNIT_HOST_DEPTH 1
#define ELEM_GPU_UNIT_LAYER 2

#define ELEM_GPU_TILE 8 /* pixels a side */
#define ELEM_GPU_MOST_SAMPLES 32

struct elem_gpu_picture {
    elem_gpu_ivec4 area; /* x0, y0, x1, y1 of the copies */
    elem_gpu_ivec4 band; /* and of the part whose edges are being shaded */
    int encoded;         /* the host's colours are sRGB */
    int plain;           /* and have not been through the tone curve */
    int has_sky;         /* the background is ours */
    int samples;         /* 1 or more */
    int veil;            /* ELEM_GPU_WITH_ bits of what is applied */
    int blended;         /* 1 if the layer has had more than that, else 0 */
    int stencil_value;
    int stencil_mask;
    int neighbours;  /* of a pixel, with itself: 9. As a uniform, it keeps a loop from unrolling. */
    int other_words; /* see frame/others.glsl */
    int unused_1, unused_2;
    elem_gpu_vec4 positions[ELEM_GPU_MOST_SAMPLES]; /* of the samples in a pixel, in xy, 0..1 */
};
