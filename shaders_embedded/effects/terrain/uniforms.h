#pragma once

/* The layers of the pattern texture, each of which tiles. */
#define ELEM_GPU_TERRAIN_NOISE 0
#define ELEM_GPU_TERRAIN_ROCK 1
#define ELEM_GPU_TERRAIN_STONES 2
#define ELEM_GPU_TERRAIN_GRASS 3
#define ELEM_GPU_TERRAIN_LAYERS 4

#define ELEM_GPU_TERRAIN_SCALES 4 /* at which the patterns are laid, coarsest first */
#define ELEM_GPU_TERRAIN_QUADS 8  /* along a side of one instance */
#define ELEM_GPU_TERRAIN_REACH 64 /* in cells: how far a height bears on the maps */
#define ELEM_GPU_TERRAIN_RIM 2    /* texels around the map of the land's light */

/* A mipmap level is log2 of a pixel's metres, plus this, plus a whole `level_of_meter`. */
#define ELEM_GPU_TERRAIN_LEVEL_SHIFT 0.6

struct elem_gpu_terrain_shape {
    elem_gpu_vec2 waves; /* of the largest landforms, across the terrain */
    int shape;           /* an elem_terrain_shape */
    elem_gpu_uint seed;
};

/* Moves a height toward height * keep + add. */
struct elem_gpu_terrain_brush {
    elem_gpu_ivec2 first, count; /* the cells */
    elem_gpu_vec2 center;        /* in cells from the first */
    elem_gpu_vec2 radii_per_cell;
    float keep, add, core, unused; /* it has its full strength within `core` radii */
};

struct elem_gpu_terrain_maps {
    elem_gpu_ivec2 first, count;
    elem_gpu_vec2 cell; /* metres */
    int of_openness;    /* else of the cover */
    int unused;
};

/* Lines run across the terrain away from the light, one texel a step along the major axis. */
struct elem_gpu_terrain_shadow {
    elem_gpu_vec2 uv_at_start, uv_per_step, uv_per_line;
    elem_gpu_vec2 drops; /* metres a step, of the rays from the light's upper and lower edges */
    float shear;         /* lines crossed in a step */
    float step_length;
    float bottom, range; /* the height of a value of 0 above the datum, and from there to 1 */
};

/* One grid of erosion's pyramid. Lengths are in metres. */
struct elem_gpu_terrain_erosion {
    elem_gpu_ivec2 size;
    elem_gpu_ivec2 source_size; /* of the grid that is read; 0 for none */
    elem_gpu_vec2 cell;
    int level, source_level;
    float cutting; /* K dt of the stream-power law */
    float settling, creep, least_slope;
    float loose_slope, rock_slope, sliding, uplift;
    float loose_limit, rock_limit; /* slopes past these are not at rest */
    float floor;                   /* heights are kept relative to this one */
    int resting_step;              /* counts from 1 while slopes come to rest, else 0 */
    elem_gpu_uint seed;
    int rivers;      /* 0 or 1 */
    int last;        /* 1 when the result is the final one */
    float breaching; /* 0..1 */
    elem_gpu_vec3 unused;
    float washing; /* 1 when water takes away what lies too steep, else 0 */
};

/* A pattern's coordinates are turn * xz + at_eye, with `turn` as a complex number. */
struct elem_gpu_terrain_scale {
    elem_gpu_vec2 turn, at_eye;
    elem_gpu_vec3 unused;
    float level_of_meter;
};

struct elem_gpu_terrain {
    ELEM_GPU_STRUCT elem_gpu_terrain_scale scales[ELEM_GPU_TERRAIN_SCALES];
    elem_gpu_vec2 eye_cell, eye_fraction; /* in cells from the first centre: whole, and the rest */
    elem_gpu_vec2 cell;
    float lift;   /* for detail, distance is hypot(lift, spread * the level distance) */
    float spread; /* 1, or 0 for an orthographic view */
    elem_gpu_vec3 grass_color;
    float reach; /* the distance at which vertices one cell apart give way to coarser ones */
    elem_gpu_vec3 straw_color;
    float dryness;
    elem_gpu_vec3 soil_color;
    float grass;
    elem_gpu_vec3 rock_color;
    float grass_line; /* these two are heights in relative space */
    elem_gpu_vec3 sand_color;
    float sand_line;
    elem_gpu_vec3 unused;
    float level_of_meter; /* of the cover map */
};
