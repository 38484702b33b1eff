#pragma once
#include "world/effect.h"

/* The water as the rest of the library sees it, at el->water. That is NULL while there is none. */
typedef struct elem__water_hook {
    elem__effect *effect;
    double (*level_at)(elem__effect *effect, elem__vec p);
} elem__water_hook;

#define ELEM__NO_WATER_HERE (-1e30)

/* The height of the water's surface over or under p, in the whole world, or ELEM__NO_WATER_HERE. It
 * never waits, so that of flowing water may be old. */
ELEM__PRIVATE double elem__water_at(const elem_context *el, elem__vec p);

/* The share of the cells of world/rings.glsl that get a drop, in rain of so many mm/h under the
 * weather map at the eye. */
ELEM__PRIVATE double elem__rain_ringing(const elem_context *el, double rain);
