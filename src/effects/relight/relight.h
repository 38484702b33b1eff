#pragma once
#include "frame/api.h"

/* Lights what the host has drawn, from its colours and its depth: sun and moon with their shadows,
 * the sky, lamps and fires, lightning, and the wetness, snow and dust of elem_ground. No shader of
 * the host's changes.
 *
 *   elem_relight_create(el, NULL);
 *   ... draw the opaque scene in flat colours or textures ...
 *   elem_draw(el, &view);
 */
typedef struct elem_relight elem_relight;

#define ELEM_MAX_GLOW_COLORS 8
#define ELEM_MAX_SPARED_BOXES 32

typedef struct elem_relight_desc {
    elem_quality quality; /* of occlusion and reflections; default medium */
} elem_relight_desc;

/* Colours here are as the host's shader writes them: 0..1 in sRGB for a plain 8-bit target, and
 * linear for linear output. */
typedef struct elem_relight_params {
    float roughness;        /* of every surface when dry, 0..1; default 0.75. 1 holds no puddles. */
    float occlusion;        /* how dark corners are, 0..4; default 1.5 */
    float occlusion_radius; /* units, above 0; default 2 m */
    float smoothing;   /* units over which a curved mesh's faces blend, 0 or more; default 0.15 m */
    float reflections; /* of the scene in puddles and smooth floors, 0..1; default 1 */

    /* The light that the host's shader has applied, which is taken out first. By default there is
     * none: the colour is 0 and both ambients are 1. */
    elem_light scene_light;
    int scene_light_is_linear; /* nonzero if that shader encodes sRGB after lighting; default 0 */

    /* Pixels that stay as they were drawn. */
    float glow_above; /* those with a channel above this, 0..1e9; default 1 */
    float glow_colors[ELEM_MAX_GLOW_COLORS][3]; /* those of these colours, 0..1e9 */
    int glow_color_count;                       /* default 0 */
    float glow_tolerance;                       /* in each channel, 0..1; default 0.01 */
    int spared_stencil; /* those whose stencil has any of these bits, 0..255; default 0 */
} elem_relight_params;

/* Along the host's axes, in units. */
typedef struct elem_spared_box {
    float center[3];
    float half_extents[3]; /* 0 or more; make it a little larger than what it holds */
} elem_spared_box;

/* For a world in metres. In any other, start from elem_relight_get_params. */
ELEM_API elem_relight_params elem_relight_defaults(void);

ELEM_API elem_relight *elem_relight_create(elem_context *el, const elem_relight_desc *desc);
ELEM_API elem_relight *elem_get_relight(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_relight_update(elem_relight *relight, const elem_relight_params *params);
ELEM_API elem_relight_params elem_relight_get_params(const elem_relight *relight);

/* What lies in these boxes stays as it was drawn. Copies them, in place of the earlier ones. */
ELEM_API elem_result elem_relight_spare(elem_relight *relight, const elem_spared_box *boxes,
                                        size_t count);

/* Once, right after the opaque scene; or elem_draw. */
ELEM_API elem_result elem_relight_draw(elem_relight *relight, const elem_view *view);
ELEM_API void elem_relight_destroy(elem_relight *relight);
