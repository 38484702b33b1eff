#pragma once
#include "world/view.h"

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

/* A lamp at `position` that reaches 10 m, in the context's axes and units. */
ELEM_API elem_lamp elem_lamp_at(const elem_context *el, const float position[3]);

/* The same at the origin, for a world in metres. */
ELEM_API elem_lamp elem_lamp_defaults(void);

/* Copies the host's lamps, in place of its earlier ones. Fires add their own. Where more than
 * ELEM_MAX_VIEW_LAMPS reach a view, far and dim ones merge with their neighbours, which keeps their
 * light. */
ELEM_API elem_result elem_set_lamps(elem_context *el, const elem_lamp *lamps, size_t count);

/* Writes the lamps, the host's and the fires', that matter most to a view, the strongest first, and
 * returns how many: at most `capacity` and ELEM_MAX_VIEW_LAMPS, and 0 on failure. Those about to
 * lose their place are faded, so none pops. */
ELEM_API size_t elem_get_lamps(elem_context *el, const elem_view *view, elem_lamp *lamps,
                               size_t capacity);
