#pragma once

/* Depth slices are even in 1 - (1 + depth / knee)^(-1/4): about a tenth of their distance thick
 * over the first hundred metres, and coarser out to the reach. Both are in metres. */
#define ELEM_GPU_FOG_KNEE 4.0
#define ELEM_GPU_FOG_REACH 100000.0

/* Fog, lit and integrated along the view. All zero when there is none. */
struct elem_gpu_fog_channel {
    elem_gpu_vec2 uv_per_ndc; /* about the middle of the grid */
    float per_slice;          /* 1 / slices */
    float present;            /* 0 or 1 */
    float depth_slices;       /* slices a unit of the depth's measure */
    float layer_slices;       /* and of the level's, on the way down through the layer */
    float eye_level;          /* u / sqrt(1 + u^2) at the eye */
    float extinction;         /* 3.912 / visibility */
    /* u = layer_at_eye + y * layer_per_meter is 0 in the layer's middle, and 1 near its top. */
    float layer_per_meter;
    float layer_at_eye;
    float aloft;   /* 0..1: how far the sky's planet counts as the ground, for a high eye */
    float horizon; /* the sine of that planet's */
};
