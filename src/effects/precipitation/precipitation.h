#pragma once
#include "frame/api.h"

/* Rain, snow and blowing dust, with splashes, in the first 30 m that a view sees. Each particle is
 * a function of the clock and the wind's drift: it stays in the world as the camera moves, and
 * nothing jumps when a rate or the wind changes. It falls only where the weather map has
 * precipitation, and not below the height map of an elem_ground. Draw it after the fog.
 *
 *   elem_precipitation *precipitation = elem_precipitation_create(el, NULL);
 *   elem_precipitation_params falling = elem_precipitation_defaults();
 *   falling.rain = 10;
 *   elem_precipitation_update(precipitation, &falling);
 *   elem_precipitation_draw(precipitation, &view);
 */
typedef struct elem_precipitation elem_precipitation;

typedef struct elem_precipitation_desc {
    elem_quality quality; /* low halves the particles and high doubles them; default medium */
} elem_precipitation_desc;

typedef struct elem_precipitation_params {
    float rain;          /* mm/h, 0..1000: 0.5 is drizzle and 25 a downpour; default 4 */
    float snow;          /* mm/h of water, 0..1000: 1.5 is steady and 4 heavy; default 0 */
    float dust;          /* blown along the ground, 0..1; default 0 */
    float dust_color[3]; /* albedo, 0..1; default (0.8, 0.66, 0.46) */
    float ground_height; /* in units, unless elem_set_ground has been called; default 0 */
    float cloud_base;    /* metres above the ground, 0..1e5; default 0: that of clouds or weather */
    float splashes;      /* times their number, 0..1; default 1 */
    float shutter;       /* a large drop's streak lasts so many seconds, 0..0.1; default 0.02 */
    float opacity;       /* times that of every particle, 0..4; default 1 */
    float rainbow;       /* times the brightness of the bows in sunlit rain, 0..4; default 1 */
    float snow_height;   /* metres above the ground from which a view sees the rain as snow, with
                            sleet in the 460 m below, 0..1e5; default 0: never */
} elem_precipitation_params;

ELEM_API elem_precipitation_params elem_precipitation_defaults(void);
ELEM_API elem_precipitation *elem_precipitation_create(elem_context *el,
                                                       const elem_precipitation_desc *desc);
ELEM_API elem_precipitation *elem_get_precipitation(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_precipitation_update(elem_precipitation *precipitation,
                                               const elem_precipitation_params *params);
ELEM_API elem_precipitation_params
elem_precipitation_get_params(const elem_precipitation *precipitation);
ELEM_API elem_result elem_precipitation_draw(elem_precipitation *precipitation,
                                             const elem_view *view);
ELEM_API void elem_precipitation_destroy(elem_precipitation *precipitation);
