#pragma once
#include "world/effect.h"
#include "gl/readback.h"

/* The terrain as the rest of the library sees it, at el->land. That is NULL while there is none,
 * so keep its `id` and not the pointer. The heights live on the GPU, with a copy on the CPU.
 *
 * To change the bed, write `texture` as an r32f image, and then call elem__land_changed. */
enum { ELEM__LAND_TILE = 32, ELEM__LAND_BAND = 64 };

typedef struct elem__land {
    elem__effect *effect;
    unsigned id;      /* no other terrain of this context has had it */
    unsigned version; /* changes whenever the heights on the GPU do */
    int size[2];      /* in cells; a row runs west to east, and rows north to south */
    double cell[2];   /* metres, eastward and southward; they may differ */
    elem__vec corner; /* north-west, in the whole world; its y is the datum */
    double level;     /* the valley floor, in the whole world */

    /* Metres above the datum, at each cell's centre. Between centres the ground is bilinear. */
    elem__texture texture; /* R32F, one level */
    float *heights;        /* lags a few frames behind a change that was made on the GPU alone */
    float low, high;       /* of `heights` */
    float (*tiles)[2];     /* the same for each square of ELEM__LAND_TILE cells, with its rim */
    int tile_count[2];

    /* A bit for each band of ELEM__LAND_BAND rows: the CPU's copy is behind; it is on its way. */
    uint64_t stale, coming;
    int first_coming, next_band;
    elem__readback readback;
    elem__region touched; /* holds every change since the terrain last emptied it */
} elem__land;

/* Makes the storage for a land whose effect, size, cell and corner are set. */
ELEM__PRIVATE elem_result elem__land_init(elem__land *land);

ELEM__PRIVATE elem__region elem__land_whole(const elem__land *land);

/* Says that these cells have changed on the GPU. */
ELEM__PRIVATE void elem__land_changed(elem__land *land, elem__region cells);

/* Replaces cells on the GPU and the CPU with tightly packed heights. */
ELEM__PRIVATE void elem__land_write(elem__land *land, elem__region cells, const float *heights);

/* Says that these cells of the CPU's copy have been written too. */
ELEM__PRIVATE void elem__land_measure(elem__land *land, elem__region cells);

/* Brings the CPU's copy along without waiting. Call it once a frame while changing the bed. */
ELEM__PRIVATE elem_result elem__land_poll(elem__land *land);

/* Waits until the CPU's copy is exact. */
ELEM__PRIVATE void elem__land_await(elem__land *land);

/* Metres above the datum, at a place counted in cells from the first cell's centre. Past the outer
 * centres the ground goes on level. */
ELEM__INNER double elem__land_height(const elem__land *land, double x, double z);

/* Metres along a ray of the whole world, with a unit `way`, to where it meets the land, or -1. */
ELEM__PRIVATE double elem__land_ray(const elem__land *land, elem__vec from, elem__vec way,
                                    double reach);

/* The height of the ground under p, in the whole world: the terrain's where there is one, and else
 * elem__ground_level(el, own). */
ELEM__PRIVATE double elem__ground_at(const elem_context *el, elem__vec p, double own);
