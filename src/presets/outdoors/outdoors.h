#pragma once
#include "effects/clouds/clouds.h"
#include "effects/fog/fog.h"
#include "effects/ground/ground.h"
#include "effects/lightning/lightning.h"
#include "effects/precipitation/precipitation.h"
#include "effects/relight/relight.h"
#include "effects/sky/air.h"
#include "effects/sky/sky.h"
#include "presets/climate/climate.h"
#include "presets/weather/weather.h"

/* Sky, air, fog, clouds, precipitation, ground, lightning and relighting in one.
 *
 *   elem_outdoors *outdoors = elem_outdoors_create(el, NULL);
 *   ...each frame, after draw_world(view, projection):
 *   elem_set_time(el, seconds);
 *   elem_outdoors_update(outdoors, hour, NULL);
 *   for (elem_view pass; elem_outdoors_next(outdoors, view, projection, &pass);)
 *       draw_world(pass.view, pass.projection);
 *
 * It makes those of the eight that the context lacks and that are compiled in. To give one a desc
 * of your own, create it first. To change or disable one, get it. */
typedef struct elem_outdoors elem_outdoors;

typedef struct elem_outdoors_desc {
    elem_quality quality; /* of the effects that it makes; default medium */
} elem_outdoors_desc;

/* It starts as a fair afternoon. */
ELEM_API elem_outdoors *elem_outdoors_create(elem_context *el, const elem_outdoors_desc *desc);

/* The hour is that of elem_sky_at_hour. NULL weather is a fair day. If it fails, nothing changes.
 */
ELEM_API elem_result elem_outdoors_update(elem_outdoors *outdoors, double hour,
                                          const elem_weather *weather);

/* The sun, moon, stars and weather of a climate's place at a time, in UTC. If it fails, nothing
 * changes. It is refused if the climate is left out. */
ELEM_API elem_result elem_outdoors_update_climate(elem_outdoors *outdoors,
                                                  const elem_climate *climate, double unix_seconds);

/* The casters' loop and elem_draw in one, for after the host's opaque scene. While it returns
 * nonzero, draw that scene again with the matrices of `pass`. The call that returns 0 has put the
 * host's state back and drawn every effect, or has logged why not. The matrices are those of
 * elem_view_make. Its first call makes an elem_casters, unless the context has one. */
ELEM_API int elem_outdoors_next(elem_outdoors *outdoors, const float *view, const float *projection,
                                elem_view *pass);

/* Each is NULL if the context has no such effect. */
ELEM_API elem_sky *elem_outdoors_sky(const elem_outdoors *outdoors);
ELEM_API elem_air *elem_outdoors_air(const elem_outdoors *outdoors);
ELEM_API elem_fog *elem_outdoors_fog(const elem_outdoors *outdoors);
ELEM_API elem_clouds *elem_outdoors_clouds(const elem_outdoors *outdoors);
ELEM_API elem_precipitation *elem_outdoors_precipitation(const elem_outdoors *outdoors);
ELEM_API elem_ground *elem_outdoors_ground(const elem_outdoors *outdoors);
ELEM_API elem_lightning *elem_outdoors_lightning(const elem_outdoors *outdoors);
ELEM_API elem_relight *elem_outdoors_relight(const elem_outdoors *outdoors);

/* Destroys the effects that it made too. */
ELEM_API void elem_outdoors_destroy(elem_outdoors *outdoors);
