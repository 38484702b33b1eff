#pragma once
#include "frame/api.h"

/* Aerial perspective: distant geometry fades into the sky behind it, seen from the ground or
 * from orbit. The air is the context's sky's; with no sky this does nothing. It leaves out what the
 * fog already counts, and is part of elem_fog in elem_glsl.
 *
 *   elem_air *air = elem_air_create(el, NULL);
 *   elem_air_draw(air, &view);         after the sky and before the fog; or elem_draw
 */
typedef struct elem_air elem_air;

typedef struct elem_air_desc {
    int reserved; /* 0 */
} elem_air_desc;

typedef struct elem_air_params {
    float distance_scale; /* things are hazed as if this many times as far off, which makes a small
                             world look large; 0..1e4; default 1 */
} elem_air_params;

ELEM_API elem_air_params elem_air_defaults(void);
ELEM_API elem_air *elem_air_create(elem_context *el, const elem_air_desc *desc);
ELEM_API elem_air *elem_get_air(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_air_update(elem_air *air, const elem_air_params *params);
ELEM_API elem_result elem_air_draw(elem_air *air, const elem_view *view);
ELEM_API void elem_air_destroy(elem_air *air);
