#pragma once
#include "frame/api.h"

/* Up to three layers of cloud that follow the planet's curve and drift with the wind. They stand in
 * the scene, show in reflections, cast shadows, and dim the light below them. The main layer also
 * makes the weather map that rain and the fog's shafts hang under, unless the host has set one
 * (elem_set_weather_map): then that map's red channel is its cover.
 *
 *   elem_clouds *clouds = elem_clouds_create(el, NULL);
 *   elem_clouds_params layer = elem_clouds_defaults();
 *   layer.cover = 0.6f;
 *   elem_clouds_update(clouds, &layer);
 *   elem_clouds_draw(clouds, &view);      after the sky and before the fog, or by elem_draw
 */
typedef struct elem_clouds elem_clouds;

typedef struct elem_clouds_desc {
    elem_quality quality; /* a ray for every 4 x 4, 2 x 2 or single pixel; default medium */
    uint32_t seed;        /* picks the pattern; default 0 */
} elem_clouds_desc;

typedef enum elem_cloud_kind {
    ELEM_CLOUD_CUMULUS = 0, /* heaps; usually from 1200 m up, 1200 m thick, with density 0.05 */
    ELEM_CLOUD_STRATUS,     /* a level sheet, or patches of one; 4000, 300, 0.02 */
    ELEM_CLOUD_STORM,       /* heaps, and towers 8 km higher with anvils; 1200, 1500, 0.05 */
    ELEM_CLOUD_CIRRUS       /* streaks of ice; 9000, 500, 0.001 */
} elem_cloud_kind;

/* A layer beside the main one. A height, thickness or density of 0 is the kind's usual one. */
typedef struct elem_cloud_layer {
    elem_cloud_kind kind;
    float cover;       /* 0..1; 0 for no layer */
    float base_height; /* above the ground, in metres, 0..20000 */
    float thickness;   /* in metres, 0..10000; under 100 counts as 100 */
    float density;     /* in 1/m, 0..0.5 */
} elem_cloud_layer;

/* All but `layers` describe the main layer. The look changes continuously with each number. */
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
    float stratus;       /* 0..1: from heaps to a level sheet; default 0 */
    float towering;      /* 0..1: storm towers rise up to 8 km over `thickness`; default 0 */
    /* By default a stratus and a cirrus, each with no cover. Of two layers that would overlap, the
     * higher is lifted clear. */
    elem_cloud_layer layers[2];
} elem_clouds_params;

ELEM_API elem_clouds_params elem_clouds_defaults(void);
ELEM_API elem_clouds *elem_clouds_create(elem_context *el, const elem_clouds_desc *desc);
ELEM_API elem_clouds *elem_get_clouds(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_clouds_update(elem_clouds *clouds, const elem_clouds_params *params);
ELEM_API elem_clouds_params elem_clouds_get_params(const elem_clouds *clouds); /* NULL: defaults */
ELEM_API elem_result elem_clouds_draw(elem_clouds *clouds, const elem_view *view);
ELEM_API void elem_clouds_destroy(elem_clouds *clouds);

/* The share of light that passes the clouds between two points of the host's world, worked out on
 * the CPU. It is 1, and logged, for a bad point. */
ELEM_API float elem_clouds_transmittance(elem_clouds *clouds, const float from[3],
                                         const float to[3]);

/* The factor, 0..1, by which single clouds dim the main light of elem_get_light_at at a point: what
 * elem_sun applies in a shader. Also on the CPU. */
ELEM_API float elem_clouds_shadow(elem_clouds *clouds, const float position[3]);
