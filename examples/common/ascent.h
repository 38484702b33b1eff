/* The world and the path of the example `flight`, which a test flies too. */
#pragma once
#include "elements.h"

#include <cglm/cglm.h>

#define ASCENT_SECONDS 90

typedef struct ascent {
    elem_terrain *terrain;
    vec3 summit;
    float floor, bearing; /* the valley's height, and its direction from the summit */
} ascent;

/* Mountains with mist in their valleys, under heaps, a thin sheet and cirrus, early in the day. */
ascent ascent_create(elem_context *el, int cells, int eroded, elem_quality quality);

/* Round the summit, ever faster upward, and out to 400 km. */
void ascent_place(const ascent *path, double seconds, vec3 eye, vec3 at);
