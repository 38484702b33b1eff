#pragma once
#include "world/view.h"

/* The shared light, in output units (1 is about display white). A matte surface shows
 *   albedo * (color * max(dot(n, direction), 0) + mix(ambient_down, ambient_up, n_up / 2 + 0.5)) */
typedef struct elem_light {
    float direction[3];    /* toward the main light, in the host's axes; any length above 0 */
    float color[3];        /* 0..1e4; with no sky 0 */
    float ambient_up[3];   /* on a surface that faces up, 0..1e4; with no sky 0.1 */
    float ambient_down[3]; /* on one that faces down, 0..1e4; with no sky 0.05 */
} elem_light;

/* The light as of the latest updates. It is computed on the CPU and never waits for the GPU. */
ELEM_API elem_light elem_get_light(elem_context *el);

/* Replaces the sky's light with the host's own. NULL gives it back. */
ELEM_API elem_result elem_set_light(elem_context *el, const elem_light *light);

/* `fixed` is output units per cd/m2, up to 1e6, or 0 (the default) to follow sun and moon.
 * `bias_stops`, -20..20, then doubles the result per stop; default 0. */
ELEM_API elem_result elem_set_exposure(elem_context *el, float fixed, float bias_stops);
ELEM_API float elem_get_exposure(elem_context *el);

#define ELEM_MAX_LAMPS 65536
#define ELEM_MAX_VIEW_LAMPS 256

/* A point or spot light. At d metres a white surface that faces it shows
 *   color * max(1 - (d / range)^4, 0)^2 / (d^2 + radius^2). */
typedef struct elem_lamp {
    float position[3];         /* units; default 0 */
    float color[3];            /* output units at 1 m, 0..1e6; default 1 */
    float range;               /* units, above 0; default 10 */
    float radius;              /* of the source, in units, 0 or more; default 0.1 */
    float direction[3];        /* a spot's axis; default 0: a point light */
    float inner_angle;         /* full light within this of the axis, 0..outer; default 0.4 */
    float outer_angle;         /* none beyond this, up to pi; default 0.6 */
    float box_center[3];       /* the light stays inside this box; units; default 0 */
    float box_half_extents[3]; /* along the host's axes, in units; default 0: no box */
    float box_yaw;             /* turns the box from south toward east; default 0 */
} elem_lamp;

ELEM_API elem_lamp elem_lamp_defaults(void);

/* Copies the host's lamps, in place of its earlier ones. Fires add their own. */
ELEM_API elem_result elem_set_lamps(elem_context *el, const elem_lamp *lamps, size_t count);

/* Writes the lamps, the host's and the fires', that matter most to a view, the strongest first, and
 * returns how many: at most `capacity` and ELEM_MAX_VIEW_LAMPS, and 0 on failure. Those about to
 * lose their place are faded, so none pops. */
ELEM_API size_t elem_get_lamps(elem_context *el, const elem_view *view, elem_lamp *lamps,
                               size_t capacity);
