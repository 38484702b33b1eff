#pragma once

/* What the weather leaves on surfaces. All zero when there is none. The channel GROUND_NOISE tiles,
 * and holds an even field, its two slopes and a second field.
 *
 * While there are tracks the texture is four times as wide, and has the noise from its third level
 * on, since the shaders that read it have no sampler to spare. Its first level then holds the
 * tracks, each about 0.5: how far the surface has risen, its two slopes, and that surface's height
 * (see effects/ground/tracks.comp). */
struct elem_gpu_ground {
    float wetness, puddles, snow, dust; /* as in elem_ground_params */
    elem_gpu_vec3 dust_albedo;
    int settled;                 /* 1 if there is anything to show */
    elem_gpu_vec2 coarse_at_eye; /* in tiles */
    elem_gpu_vec2 fine_at_eye;
    elem_gpu_vec2 ripples_at_eye; /* in cells */
    float ripple_turns;
    float ripple_share;   /* of the cells that ring */
    elem_gpu_vec2 upwind; /* the way to the ground that shelters a point, in metres */
    float shady_side;
    int lamps_warm;       /* 1 if a lamp dries the ground */
    float snow_line;      /* in relative space */
    float snow_per_meter; /* how fast the cover closes above it; 0 for no line */
    float snow_depth;
    float noise_level;           /* 2 with tracks, else 0 */
    elem_gpu_vec3 tracks_center; /* in relative space */
    float unused;
};

#define ELEM_GPU_GROUND_NOISE 256   /* texels */
#define ELEM_GPU_GROUND_COARSE 29.0 /* a tile's width in metres */
#define ELEM_GPU_GROUND_FINE 2.3    /* of a tile that is turned, to hide the repeats of both */
#define ELEM_GPU_GROUND_COS 0.8
#define ELEM_GPU_GROUND_SIN 0.6
#define ELEM_GPU_SNOW_FETCH 40.0       /* metres */
#define ELEM_GPU_SNOW_BELT 60.0, 420.0 /* the least and most metres from bare to white */
#define ELEM_GPU_TRACKS_SIDE 1024      /* texels */
#define ELEM_GPU_TRACKS_TEXEL 0.03     /* metres */
#define ELEM_GPU_TRACKS_REACH 13.0     /* from the eye; the map has 2 m more */
#define ELEM_GPU_TRACKS_HEIGHTS 128.0  /* metres, about the centre's */
#define ELEM_GPU_RIPPLE_CELL 0.3       /* metres */
#define ELEM_GPU_RIPPLE_PERIOD 256     /* in cells, and in turns */
