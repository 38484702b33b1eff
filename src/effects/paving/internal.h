#pragma once
#include "frame/pass.h"
#include "world/sweep_law.h"
#include "effects/paving/paving.h"
#include "effects/paving/layout.h"

#define ELEM__PAVING_RGBA8_SNORM 0x8F97 /* GL_RGBA8_SNORM */

/* A patch and a stroke in the whole world's metres. */
typedef struct elem__patch {
    elem__vec center, tint;
    elem__vec half;    /* along the axes; y is the relief of a floor, else 0 */
    elem__vec axes[3]; /* across, the normal, and along: x, y and z if it is level and unturned */
    double heat_tau, soot_tau, glow, light;
    elem__sweep sweep;
} elem__patch;

typedef struct elem__stroke {
    elem__vec from, to;
    double radius, duration, when;
    double strength; /* 1, and less as the ring is about to drop it */
} elem__stroke;

/* Each kind of patch is one draw. Floors are the patches with no stones. */
enum { ELEM__PATCHES_LEVEL, ELEM__PATCHES_TURNED, ELEM__PATCHES_FLOORS, ELEM__PATCH_KINDS };

/* A program for each kind, and a lighter one for dry level stones; see ELEM_GPU_IN_THE_OPEN. */
enum { ELEM__PATCHES_IN_THE_OPEN = ELEM__PATCH_KINDS, ELEM__PAVING_PROGRAMS };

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
    elem__texture textures[ELEM_GPU_PAVING_TEXTURES];
    elem__program programs[ELEM__PAVING_PROGRAMS]; /* for level stones from the start */
    elem__program bin_program, bake_program;

    /* Patches, sorted by kind. The GPU's copy has its sweeps as at `epoch`, and measures all but
     * level stones from `anchor`, a point near the eye. */
    elem__patch *patches;
    struct elem_gpu_patch *staged_patches;
    size_t patch_capacity, staged_patch_capacity;
    size_t patch_count;
    elem__patch_group groups[ELEM__PATCH_KINDS];
    elem__buffer patch_buffer;
    int uploaded;
    double epoch;
    elem__vec anchor;

    /* These grow to ELEM_MAX_STROKES, and are then a ring. */
    elem__stroke *strokes;
    struct elem_gpu_stroke *staged_strokes;
    size_t stroke_capacity, staged_stroke_capacity;
    size_t stroke_count, next_stroke;
    elem__buffer stroke_buffer, bin_buffer;
};

/* A place along the pattern, within half its period of 0. */
ELEM__PRIVATE float elem__pattern_wrap(double at);

/* Makes the program for a kind of patch, in place of any earlier one. */
ELEM__PRIVATE elem_result elem__paving_compile(elem_paving *paving, int kind);

ELEM__PRIVATE elem_result elem__strokes_compile(elem_paving *paving);

/* Brings the GPU's patches up to date, and returns the seconds since their epoch. */
ELEM__PRIVATE double elem__patches_upload(elem_paving *paving);
ELEM__PRIVATE void elem__patches_offer_lamps(elem__effect *effect);

/* Uploads the strokes that have begun, as the current view sees them, and returns how many. */
ELEM__PRIVATE int elem__strokes_upload(elem_paving *paving);
