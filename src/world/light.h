#pragma once
#include "world/view.h"

/* The shared light, in output units (1 is about display white). A matte surface shows
 *   albedo * (color * max(dot(n, direction), 0) + mix(ambient_down, ambient_up, n_up / 2 + 0.5)) */
typedef struct elem_light {
    float direction[3];    /* toward the main light, in the host's axes; any length above 0 */
    float color[3];        /* 0..1e9; with no sky 0 */
    float ambient_up[3];   /* on a surface that faces up, 0..1e9; with no sky 0.1 */
    float ambient_down[3]; /* on one that faces down, 0..1e9; with no sky 0.05 */
} elem_light;

/* The light at the ground, under clouds and fog, as of the latest updates. It is computed on the
 * CPU and never waits for the GPU. */
ELEM_API elem_light elem_get_light(elem_context *el);

/* The same at a point: stronger above fog and cloud layers, and still sunlit on a peak when the
 * valley is dark. It leaves out shadows, those of single clouds too. The result has the exposure of
 * a view from `eye`, which may be NULL for an eye on the ground. Both are in the host's units. */
ELEM_API elem_light elem_get_light_at(elem_context *el, const float position[3],
                                      const float eye[3]);

/* Replaces the sky's light with the host's own, which no clouds or fog dim. NULL gives it back. */
ELEM_API elem_result elem_set_light(elem_context *el, const elem_light *light);

/* `fixed` is output units per cd/m2, up to 1e6, or 0 (the default) to follow sun and moon.
 * `bias_stops`, -20..20, then doubles the result per stop; default 0. elem_get_exposure gives the
 * one in effect, which is less only if the light would pass 1e9. */
ELEM_API elem_result elem_set_exposure(elem_context *el, float fixed, float bias_stops);
ELEM_API float elem_get_exposure(elem_context *el);

/* By default fire and lightning keep their look at any exposure, and firelight fades by day. With
 * `on` nonzero they have their real luminance, which the exposure multiplies as it does the sky's.
 */
ELEM_API elem_result elem_set_photometric(elem_context *el, int on);

/* That of a view from `eye`. Unless it is fixed, it falls where the eye has climbed into much
 * brighter light, such as above a rain cloud. */
ELEM_API float elem_get_exposure_at(elem_context *el, const float eye[3]);
