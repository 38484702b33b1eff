#pragma once
#include "frame/api.h"

/* Shadows and roofs from the host's own geometry, drawn again with any shader. They give shadows of
 * the sun, the moon and the strongest lamps, shafts in fog, and rooms with no rain, wind or sky.
 *
 *   elem_casters *casters = elem_casters_create(el, NULL);
 *   ...                                  each frame, once the clock, sky and lamps are set:
 *   elem_view pass;
 *   while (elem_casters_next(casters, &view, &pass))
 *       draw_my_geometry(pass.view, pass.projection);
 */
typedef struct elem_casters elem_casters;

#define ELEM_MAX_SHADOWED_LAMPS 8
#define ELEM_MAX_CASTER_VIEWS 4

/* Zero is the default for every field. */
typedef struct elem_casters_desc {
    elem_quality quality; /* the size of the maps; default: that of elem_set_quality */
    float distance;       /* metres from the eye to which the sun's shadows reach, 1..1e5;
                             default 80 */
    int lamps;            /* how many of a view's strongest cast shadows, up to
                             ELEM_MAX_SHADOWED_LAMPS, or -1 for none; default 2 */
    int views;            /* for how many cameras maps are kept, up to ELEM_MAX_CASTER_VIEWS;
                             default 1 */
    int no_indoors;       /* nonzero draws no maps of roofs and walls */
} elem_casters_desc;

ELEM_API elem_casters *elem_casters_create(elem_context *el, const elem_casters_desc *desc);

/* Binds the next depth target, sets viewport, scissor and depth state, turns culling off, and
 * writes that target's camera, in the host's own axes and depth convention. The call that returns 0
 * puts the host's state back. It also returns 0 on failure. */
ELEM_API int elem_casters_next(elem_casters *casters, const elem_view *view, elem_view *pass);

/* Says that no geometry has moved since the last loop. The next loop then draws only the maps that
 * the camera, the sun or a lamp has left behind, which is often none. */
ELEM_API elem_result elem_casters_still(elem_casters *casters);

/* Leaves a loop early, and puts the host's state back. With no loop under way it does nothing. */
ELEM_API elem_result elem_casters_end(elem_casters *casters);

ELEM_API void elem_casters_destroy(elem_casters *casters);

/* The context's casters, or NULL if it has none. */
ELEM_API elem_casters *elem_get_casters(elem_context *el);
