#pragma once

/* The waves are a tiling texture array. Each of the first layers is a band of wavelengths, from a
 * fifth to a twentieth of its tile: two slopes whose squares have a mean sum of 1, the height in
 * the same scale, and that sum. The last holds noise that does not move. */
#define ELEM_GPU_WAVE_TEXELS 128
#define ELEM_GPU_WAVE_BANDS 4
#define ELEM_GPU_WAVE_LOWEST 5
#define ELEM_GPU_WAVE_HIGHEST 20
#define ELEM_GPU_WAVE_PERIOD 256.0 /* seconds */
#define ELEM_GPU_WATER_SCALES 6    /* the bands, then the noise for gusts and for foam */
#define ELEM_GPU_WATER_RINGS 32
#define ELEM_GPU_WATER_RING_LIFE 6.0 /* seconds */

struct elem_gpu_waves {
    elem_gpu_vec4
        bands[ELEM_GPU_WAVE_BANDS]; /* the wind's direction in the tile; the tile's size */
    elem_gpu_vec3 unused;
    float turn; /* 0..1 of the period */
};

struct elem_gpu_water_scale {
    elem_gpu_vec2 turn; /* cosine and sine, over the tile's size */
    elem_gpu_vec2 at_eye;
    elem_gpu_vec2 unused;
    float slope; /* root mean square */
    float tile;  /* metres */
};

struct elem_gpu_water_look {
    elem_gpu_ivec4 area;
    elem_gpu_vec3 color;
    float foam;
    elem_gpu_vec3 extinction; /* 1/m */
    float ice;
    elem_gpu_vec2 size; /* of the grid, in cells; 0 with none */
    float film;
    float fine_variance; /* of slopes that are smaller than every band */
    elem_gpu_vec2 rain_at_eye;
    float rain_turns;
    float rain_share;
    float seconds; /* wraps at the waves' period */
    float swash;   /* how far the waves wet a shore, in metres of height */
    float whitecaps;
    int mirror_steps;
    int ring_count;
    int tier_count;
    int has_sky;
    int most_lamps;
    int band_count; /* as a constant it would unroll the loops, and take long to compile */
    float most_taps;
    float mirror_taps;
    float unused;
    elem_gpu_ivec4 tiers[5]; /* start, width and height; see ELEM_GPU_FLOW_TIERS */
    ELEM_GPU_STRUCT elem_gpu_water_scale scales[ELEM_GPU_WATER_SCALES];
    elem_gpu_vec4 rings[ELEM_GPU_WATER_RINGS]; /* x, z, size, age */
};
