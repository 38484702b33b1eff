#pragma once
#include "frame/api.h"

/* Casts the light of fires and lamps on whatever the depth buffer holds, for a host that will not
 * touch its shaders. It takes each pixel to be lit by the shared light (elem_get_light) and
 * brightens it in proportion, so textures keep their detail. Draw it right after the opaque scene.
 * Beside an enabled elem_relight, which casts that light itself, it does nothing. */
typedef struct elem_firelight elem_firelight;

typedef struct elem_firelight_desc {
    int reserved; /* 0 */
} elem_firelight_desc;

typedef struct elem_firelight_params {
    float strength;    /* times the lamps' light, 0..100; default 1 */
    float least_light; /* the host's scene is taken to have at least this much, in output units,
                          1e-4..1e4; default 0.01. Raise it if firelight looks too strong. */
} elem_firelight_params;

ELEM_API elem_firelight_params elem_firelight_defaults(void);
ELEM_API elem_firelight *elem_firelight_create(elem_context *el, const elem_firelight_desc *desc);
ELEM_API elem_result elem_firelight_update(elem_firelight *firelight,
                                           const elem_firelight_params *params);
ELEM_API elem_result elem_firelight_draw(elem_firelight *firelight, const elem_view *view);
ELEM_API void elem_firelight_destroy(elem_firelight *firelight);
