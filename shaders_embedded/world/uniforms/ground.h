#pragma once

/* What the weather leaves on surfaces. All zero when there is none.
 *
 * One texture serves two ends. Its level of ELEM_GPU_GROUND_NOISE texels, and those above, hold
 * tiling noise: an even field, its two slopes and a second field. With a height map the texture is
 * larger, and a corner of level 0 holds the height, the lowest height nearby, and how far inside
 * the edge between those two the texel lies. */
struct elem_gpu_ground {
    elem_gpu_vec4 info;    /* x: 1 if anything has settled; y: the noise's level; z: 1 if a lamp
                              is warm; w: a height texel's width */
    elem_gpu_vec4 amounts; /* wetness, puddles, snow, dust */
    elem_gpu_vec4 dust;    /* its albedo */
    elem_gpu_vec4 noise;   /* the eye's place in the coarse tile and in the fine one */
    elem_gpu_vec4
        ripples;          /* xy: the eye's place, in cells; z: turns; w: share of cells that ring */
    elem_gpu_vec4 map;    /* uv = relative.xz * xy + zw */
    elem_gpu_vec4 corner; /* xy: the uv at which the map ends; z: half a texel */
    elem_gpu_vec4 heights; /* relative.y = value * x + y; x is 0 with no map */
};

#define ELEM_GPU_GROUND_NOISE 256
#define ELEM_GPU_GROUND_COARSE 29.0 /* a tile's width in metres */
#define ELEM_GPU_GROUND_FINE 2.3    /* of a tile that is turned, to hide the repeats of both */
#define ELEM_GPU_GROUND_COS 0.8
#define ELEM_GPU_GROUND_SIN 0.6
#define ELEM_GPU_RIPPLE_CELL 0.3   /* metres */
#define ELEM_GPU_RIPPLE_PERIOD 256 /* in cells, and in turns */
