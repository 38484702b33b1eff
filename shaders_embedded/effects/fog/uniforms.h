#pragma once

/* The noise repeats after this many cells of its first octave, each of so many texels. */
#define ELEM_GPU_FOG_NOISE_CELLS 4
#define ELEM_GPU_FOG_NOISE_TEXELS 16
#define ELEM_GPU_FOG_NOISE_STRETCH 1.1

/* Wisps are this much flatter than wide, and have a second scale, this much of the first. They fade
 * out between these distances, in their sizes, beyond which slices are too coarse for them. */
#define ELEM_GPU_FOG_WISP_SQUASH 2.0
#define ELEM_GPU_FOG_WISP_BROAD 0.37
#define ELEM_GPU_FOG_WISP_NEAR 4.0
#define ELEM_GPU_FOG_WISP_FAR 16.0

/* The noise fades to its mean over this outer share of the density volume. */
#define ELEM_GPU_FOG_BORDER 0.3

/* A thread lights this many slices of one column. */
#define ELEM_GPU_FOG_RUN 4

/* Volumes are sorted into the lamps' columns, rows and slices: so many masks for each 32. */
#define ELEM_GPU_FOG_MASKS (2 * ELEM_GPU_LAMP_TILES + ELEM_GPU_LAMP_SLICES)

/* Lengths are in metres and positions in relative space. */
struct elem_gpu_fog {
    elem_gpu_vec4 haze;   /* x: extinction; y: 1 / scale height; z: the ground's y; w: patchiness */
    elem_gpu_vec4 shafts; /* x: extinction; y: 1 / nominal green; z: y of the cloud base */
    elem_gpu_vec4 slant;  /* a shaft at p hangs under p.xz + xy * (p.y - z) */
    elem_gpu_vec4 haze_noise; /* these four: the noise is read at xyz + w * p */
    elem_gpu_vec4 shaft_noise;
    elem_gpu_vec4 wisp_noise[2];
    elem_gpu_vec4 wisps;       /* x: strength; y: 1 / size */
    elem_gpu_vec4 box_low;     /* the density volume's first corner */
    elem_gpu_vec4 box_scale;   /* 1 / its extent */
    elem_gpu_vec4 texel;       /* the size of one */
    elem_gpu_vec4 fade_center; /* its noise is gone where abs(p - center) * scale reaches 1 */
    elem_gpu_vec4 fade_scale;
    elem_gpu_vec4 albedo; /* w: Henyey-Greenstein g */
    elem_gpu_vec4 spill;  /* the main light as a thick layer diffuses it; w: the rate, in 1/m, at
                             which far fog takes the sky's colour */
    elem_gpu_vec4 shade;  /* x: the share of extinction that shades; y: 1 / sine of the
                             light's height; z: the whole layer's shading optical depth;
                             w: a column's width at a depth of 1 */
    elem_gpu_ivec4 work;  /* x: steps a slice; y: shadow lookups a step; z: words of volumes */
};

struct elem_gpu_fog_volume {
    elem_gpu_ivec4 cell;  /* w: 1 for an ellipsoid */
    elem_gpu_vec4 offset; /* w: softness */
    elem_gpu_vec4 scale;  /* 1 / half extents; w: density */
    elem_gpu_vec4 turn;   /* x, y: cosine and sine of the yaw; z: clear; w: shelter */
};

struct elem_gpu_fog_integrate {
    elem_gpu_ivec4 steps; /* x: 1 to hold light back; y: 1 to sum it */
};
