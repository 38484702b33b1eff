/* Scenery for the weather example: a shelter on a square, houses, firs and far hills. The square
 * itself, 2 cm above the fields and HAMLET_SQUARE to each side of the origin, is left to be paved.
 */
#pragma once
#include "common/scene.h"

#define HAMLET_SQUARE 16

typedef struct hamlet {
    mesh land, fir;
} hamlet;

hamlet hamlet_make(void);
void hamlet_draw(const hamlet *h, const scene *s);
void hamlet_free(hamlet *h);

extern const vec3 hamlet_brazier; /* the middle of its bowl */
extern const vec3 hamlet_lantern; /* just under it */
