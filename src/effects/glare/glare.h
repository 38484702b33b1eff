#pragma once
#include "frame/api.h"

/* What happens to light on its way into the eye: bright things spread a halo, and the air over
 * flames, coals and hot stone shimmers. It is for hosts with no bloom of their own.
 *
 *   elem_glare_create(el, NULL);
 *   ...each frame, after the scene and before the HUD:
 *   elem_draw(el, &view);
 */
typedef struct elem_glare elem_glare;

typedef struct elem_glare_desc {
    elem_quality quality; /* low makes the halo from a quarter as many texels; default medium */
} elem_glare_desc;

typedef struct elem_glare_params {
    float strength;  /* the share of a pixel's light over the threshold that moves into the halo,
                        0..1; default 0.45 */
    float threshold; /* in output units, where a plain white is 1; 0..1e4; default 1 */
    float radius;    /* of the halo, as a share of the viewport's height, 0.01..1; default 0.25 */
    float shimmer;   /* times the bending of light by hot air, 0..4; default 1 */
} elem_glare_params;

ELEM_API elem_glare_params elem_glare_defaults(void);

ELEM_API elem_glare *elem_glare_create(elem_context *el, const elem_glare_desc *desc);
ELEM_API elem_glare *elem_get_glare(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_glare_update(elem_glare *glare, const elem_glare_params *params);
ELEM_API elem_glare_params elem_glare_get_params(const elem_glare *glare);

/* After everything else that shines; or elem_draw. */
ELEM_API elem_result elem_glare_draw(elem_glare *glare, const elem_view *view);
ELEM_API void elem_glare_destroy(elem_glare *glare);
