#pragma once
#include "frame/pass.h"
#include "world/sweep_law.h"
#include "effects/paving/paving.h"
#include "effects/paving/layout.h"

#define ELEM__PAVING_RGBA8_SNORM 0x8F97 /* GL_RGBA8_SNORM */

/* A patch and a stroke in the whole world's metres. */
typedef struct elem__patch {
    elem__vec low, high, tint;
    double heat_tau, soot_tau, glow, light;
    elem__sweep sweep;
} elem__patch;

typedef struct elem__stroke {
    elem__vec from, to;
    double radius, duration, when;
    double strength; /* 1, and less as the ring is about to drop it */
} elem__stroke;

typedef struct elem__patch_group {
    size_t first, count;
    elem__vec low, high; /* around them all */
    int large;           /* one is over 100 m long */
    int swept;           /* one has a sweep */
} elem__patch_group;

struct elem_paving {
    elem__effect effect;
    struct elem_gpu_paving uniforms; /* of the current draw */
    double scale;
    const elem__shader_text *variant; /* for both drawing programs; NULL but at low quality */
    elem__texture textures[ELEM_GPU_PAVING_TEXTURES];
    elem__program stones_program, floor_program, bin_program; /* the last two on first use */

    /* Patches with stones, then those without. The GPU's copy has its sweeps as at `epoch`. */
    elem__patch *patches;
    struct elem_gpu_patch *staged_patches;
    size_t patch_capacity, staged_patch_capacity;
    elem__patch_group stones, floors;
    elem__buffer patch_buffer;
    int uploaded;
    double epoch;

    /* These grow to ELEM_MAX_STROKES, and are then a ring. */
    elem__stroke *strokes;
    struct elem_gpu_stroke *staged_strokes;
    size_t stroke_capacity, staged_stroke_capacity;
    size_t stroke_count, next_stroke;
    elem__buffer stroke_buffer, bin_buffer;
};

/* Brings the GPU's patches up to date, and returns the seconds since their epoch. */
ELEM__PRIVATE double elem__patches_upload(elem_paving *paving);
ELEM__PRIVATE void elem__patches_offer_lamps(elem__effect *effect);

/* Uploads the strokes that have begun, as the current view sees them, and returns how many. */
ELEM__PRIVATE int elem__strokes_upload(elem_paving *paving);
