#pragma once
#include "world/effect.h"

/* What an effect that draws shadow maps needs of the world. */

typedef struct elem__shadow_sphere {
    elem__vec center;
    double radius;
} elem__shadow_sphere;

/* Holds the view from the eye to a depth, in relative space. Its size does not change as the camera
 * turns. */
ELEM__PRIVATE elem__shadow_sphere elem__shadow_sphere_of(const struct elem_gpu_camera *camera,
                                                         double depth);

/* Nonzero while the host has a map of its own in elem_set_shadow. */
ELEM__PRIVATE int elem__host_shadows(const elem_context *el);

/* With ELEM__NEED_LAMPS met: the view's lamps, the strongest first. Past the last, NULL and 0. */
ELEM__PRIVATE const elem__lamp *elem__lamp_ranked(const elem_context *el, int rank, double *score);

/* Has the next view prepared anew. Unlike elem__changed, it keeps the light. */
ELEM__PRIVATE void elem__view_forget(elem_context *el);
