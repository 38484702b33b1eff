/* Scenery for the valley example: mountains around a river that runs south into a lake, woods, and
 * a camp on a knoll. The lake lies at height 0. */
#pragma once
#include "common/scene.h"

enum { DALE_GROVES_A_SIDE = 12, DALE_GROVES = DALE_GROVES_A_SIDE * DALE_GROVES_A_SIDE };

/* The trees of one kind in a square, so that a pass can leave out those that it does not see. */
typedef struct grove {
    mesh trees;
    vec3 box[2];
} grove;

typedef struct dale {
    elem_terrain *terrain;
    float *heights;
    grove woods[2][DALE_GROVES]; /* firs and larches */
    mesh tent;
    vec3 camp, spring; /* the hearth, and where the river starts */
} dale;

/* Makes the context's terrain, and erodes it. Exits on failure. */
dale dale_make(elem_context *el);

/* Puts the river and the lake as a flow of so many m3/s would leave them in time. */
void dale_pour(const dale *d, elem_water *water, float flow);

/* The nth print of a walk that comes up to the camp. */
elem_track dale_footprint(const dale *d, int n);

/* The larches are gold at an `autumn` of 0.5, and bare at 1. */
void dale_draw(const dale *d, const scene *s, float autumn);
void dale_free(dale *d);
