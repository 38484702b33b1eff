#pragma once
#include "frame/api.h"

/* A mask of what moves with no motion vectors, for temporal antialiasing and upscalers: flames,
 * smoke, sparks, rain, snow, bolts, water, heat shimmer, clouds and rippling puddles. While this
 * exists and is enabled, elem_draw fills it. */
typedef struct elem_reactive elem_reactive;

ELEM_API elem_reactive *elem_reactive_create(elem_context *el);

/* An R8 texture at the target's own pixel coordinates, and at least as large as the viewport needs.
 * A texel is how far those things changed its pixel, 0..1, as |after - before| / max(after, before)
 * in the channel that changed most. It is at least 0.25 on opaque cloud and 0.5 on ripples. Ask
 * after each elem_draw: it is 0 before the first, and a larger viewport gives a new name. */
ELEM_API unsigned elem_reactive_mask(const elem_reactive *reactive);
ELEM_API void elem_reactive_destroy(elem_reactive *reactive);
