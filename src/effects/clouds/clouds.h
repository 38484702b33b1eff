#pragma once
#include "frame/api.h"

/* A layer of volumetric cloud, from fair-weather cumulus to a storm's deck, that drifts with the
 * wind. It is drawn over the sky and behind the scene, shows in reflections, casts shadows, and
 * dims the shared light. It also makes the weather map that rain and the fog's shafts hang under,
 * unless the host has set one (elem_set_weather_map): then that map's red channel is the cover.
 *
 *   elem_clouds *clouds = elem_clouds_create(el, NULL);
 *   elem_clouds_params layer = elem_clouds_defaults();
 *   layer.cover = 0.6f;
 *   elem_clouds_update(clouds, &layer);
 *   elem_clouds_draw(clouds, &view);      after the sky and before the fog, or by elem_draw
 */
typedef struct elem_clouds elem_clouds;

typedef struct elem_clouds_desc {
    elem_quality quality; /* a ray for every 3 x 3, 2 x 2 or single pixel; default medium */
    uint32_t seed;        /* picks the pattern; default 0 */
} elem_clouds_desc;

/* The look changes continuously with each of these. */
typedef struct elem_clouds_params {
    float cover;         /* the share of the ground under cloud, 0..1; default 0.4. From 0.7 up
                            the heaps merge into a deck. */
    float precipitation; /* rain plus snow under the clouds, for the weather map, in mm/h of water,
                            0..1000; default 0 */
    float ground_height; /* along the host's up axis, in units; default 0. The world's ground
                            (elem_set_ground) takes its place. */
    float base_height;   /* of the layer above that ground, in metres, 0..20000; default 1200 */
    float thickness;     /* to the highest tops, in metres, 100..10000; default 1200 */
    float density;       /* extinction inside a cloud, in 1/m, 0..0.5; default 0.05 */
    float darkness;      /* 0..1: from white heaps or a pale, calm deck to a leaden, ragged storm;
                            default 0 */
} elem_clouds_params;

ELEM_API elem_clouds_params elem_clouds_defaults(void);
ELEM_API elem_clouds *elem_clouds_create(elem_context *el, const elem_clouds_desc *desc);
ELEM_API elem_clouds *elem_get_clouds(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_clouds_update(elem_clouds *clouds, const elem_clouds_params *params);
ELEM_API elem_clouds_params elem_clouds_get_params(const elem_clouds *clouds); /* NULL: defaults */
ELEM_API elem_result elem_clouds_draw(elem_clouds *clouds, const elem_view *view);
ELEM_API void elem_clouds_destroy(elem_clouds *clouds);
