#pragma once
#include "world/view.h"

/* The host's shadow map for the main light. It cuts shafts into the fog, and shades the paving and
 * whatever calls elem_shade or elem_sun. Beyond the map is lit, with a soft edge.
 *
 *   elem_shadow shadow = elem_shadow_defaults();
 *   shadow.texture = my_depth_texture;
 *   elem_fit_shadow(el, &view, 60, &shadow);       or write your own matrices
 *   draw_my_casters(shadow.cascades[0].matrix);
 *   elem_set_shadow(el, &shadow);
 */
#define ELEM_MAX_CASCADES 4

typedef struct elem_cascade {
    float matrix[16]; /* world to the light's clip space, orthographic, column-major */
    float region[4];  /* its viewport in an atlas: x, y, width and height as shares of the
                         texture, 0..1; default 0, 0, 1, 1 */
    int layer;        /* of an array texture; default: the cascade's index */
} elem_cascade;

typedef struct elem_shadow {
    unsigned texture;  /* 2D or 2D array, of a depth format. Its filter and compare mode are neither
                          used nor changed. It must live until it is replaced or removed. */
    int cascade_count; /* 1..ELEM_MAX_CASCADES; default 1 */
    elem_cascade cascades[ELEM_MAX_CASCADES]; /* the finest first */
    int zero_to_one;    /* nonzero if drawn under glClipControl's GL_ZERO_TO_ONE; default 0 */
    int upper_left;     /* nonzero if drawn under its GL_UPPER_LEFT; default 0 */
    int reversed_depth; /* nonzero if depth is greater toward the light; default 0 */
    float softness;     /* of the edge on surfaces, in texels, 0..2; default 1. 0 takes one lookup
                           in place of four. */
    float bias;         /* times the offset that keeps surfaces from shading themselves, 0..16;
                           default 1 */
} elem_shadow;

ELEM_API elem_shadow elem_shadow_defaults(void);

/* Call it whenever the map has been drawn anew. NULL removes the map. */
ELEM_API elem_result elem_set_shadow(elem_context *el, const elem_shadow *shadow);

/* Writes the matrix of each cascade, for the main light of now and the shadow's texture, regions
 * and conventions. The last one covers the view out to `distance` units, and each earlier one a
 * third as far. They keep their size and move in whole texels, so edges do not crawl as the camera
 * moves. Casters count up to twice `distance` toward the light; GL_DEPTH_CLAMP adds the rest. */
ELEM_API elem_result elem_fit_shadow(elem_context *el, const elem_view *view, float distance,
                                     elem_shadow *shadow);
