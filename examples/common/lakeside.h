/* Scenery for the lake example: a shore, a jetty, boulders, firs and mountains. The water is meant
 * to lie at height 0. */
#pragma once
#include "common/hamlet.h"

typedef struct lakeside {
    mesh beach, mountains, boulder;
    hamlet trees;
} lakeside;

lakeside lakeside_make(void);
float lakeside_height(float x, float z);
void lakeside_draw(const lakeside *l, const scene *s);
void lakeside_free(lakeside *l);
