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

/* Has the next view prepared anew. Unlike elem__changed, it keeps the light. */
ELEM__PRIVATE void elem__view_forget(elem_context *el);
