/* Scenery for the flood example: a valley with a dam across it, and houses and firs below that. */
#pragma once
#include "common/hamlet.h"

enum { VILLAGE_CELLS = 256 };  /* a side */
#define VILLAGE_CELL 1.25f     /* metres */
#define VILLAGE_DAM_Z (-45.0f) /* the reservoir is north of this */
#define VILLAGE_RESERVOIR 12.0f

/* The land, centred on the origin. The dam and the houses stand in it, so that water meets them.
 * `breach` is how much of the dam's middle has gone, 0..1. */
void village_heights(float *heights, float breach);
void village_draw(const hamlet *trees, const scene *s, float breach);
