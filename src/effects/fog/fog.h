#pragma once
#include "frame/api.h"

/* Fog and shafts of rain, lit by sun, moon, sky and lamps, under elem_set_shadow's map and the
 * clouds. It dims and flattens the sky's light on surfaces, in elem_get_light too. It uses no
 * earlier frame, and needs the scene's depth.
 *
 *   elem_fog *fog = elem_fog_create(el, NULL);
 *   elem_fog_params mist = elem_fog_defaults();
 *   mist.visibility = 300;
 *   elem_fog_update(fog, &mist);
 *   ...                            the opaque scene and the sky
 *   elem_fog_draw(fog, &view);
 *   ...                            transparents, through elem_fog() of elem_glsl
 */
typedef struct elem_fog elem_fog;

#define ELEM_MAX_FOG_SIZE 512
#define ELEM_MAX_FOG_VOLUMES 1024

/* Zero is the default for every field. */
typedef struct elem_fog_desc {
    elem_quality quality;
    int grid[3];             /* columns, rows and depth slices in which the view is lit, each
                                2..ELEM_MAX_FOG_SIZE; default by quality: 112, 64, 48 (low);
                                192, 108, 72; 320, 180, 112 (high) */
    int density_size[3];     /* texels of elem_fog_density toward east, up and south, each
                                8..ELEM_MAX_FOG_SIZE; default 128, 32, 128 */
    float density_extent[3]; /* the metres that they cover, 1..1e5; default 240, 120, 240 */
} elem_fog_desc;

typedef struct elem_fog_params {
    float visibility;    /* metres at the ground, where haze is thickest: extinction there is
                            3.912 / visibility. 0.1..1e9; more, such as INFINITY, leaves only the
                            volumes. Default 1000. */
    float scale_height;  /* metres over which haze thins to 1/e, 0.1..1e6; default 60. 25 suits
                            ground fog. */
    float ground_height; /* units; haze is even below it. elem_set_ground replaces it. Default 0. */
    float patchiness;    /* 0..1. At 1, the default, haze varies from 0.6 to 1 of its thickest, and
                            shafts from 0.4 to 1.6 of their mean; at 0 both are even. */
    float wisps;         /* 0..1: how far haze and volumes are torn into wisps, which keeps their
                            mean; default 0 */
    float wisp_size;     /* metres, 0.1..1e4; default 6 */
    float rain, snow;    /* mm/h of water, 0..1000. They move part of the extinction into slanted
                            shafts under the weather map. Default 0. */
    float cloud_base;    /* metres above the ground at which shafts end, 0..1e5; default 0: the
                            base of the clouds, or 1200 with none */
    float albedo[3];     /* 0..1; default 0.95 */
    float anisotropy;    /* Henyey-Greenstein g, -0.9..0.9; more gathers the glow around a light;
                            default 0.5 */
    float self_shadow;   /* times the shade that fog casts on itself and on surfaces, 0..4; less
                            keeps a low sun and its shafts bright; default 1 */
    int fixed;           /* nonzero keeps the density volume at `center`; default 0: it follows
                            the camera in whole texels */
    float center[3];     /* units; default 0 */
} elem_fog_params;

typedef enum elem_fog_shape { ELEM_FOG_BOX = 0, ELEM_FOG_ELLIPSOID } elem_fog_shape;

/* A misty hollow adds `density`, a dry room has `clear`, and a dungeon has `shelter`. */
typedef struct elem_fog_volume {
    elem_fog_shape shape;  /* default ELEM_FOG_BOX */
    float center[3];       /* units; default 0 */
    float half_extents[3]; /* along the host's axes, in units, above 0; default 1 */
    float yaw;             /* turns it from south toward east; default 0 */
    float softness;        /* the outer share of each half extent, over which it fades, 0..1;
                              default 0.5 */
    float density;   /* extinction that it adds, in 1/m (3.912 / visibility), 0..100; default 0.1 */
    float clear;     /* the share of haze and shafts that it removes, 0..1; default 0 */
    float shelter;   /* the share of sun and sky that it shuts out, 0..1; default 0 */
    float albedo[3]; /* of what it adds, 0..1; default 0: the fog's */
    float wisps;     /* 0..1: it is torn by this or by the fog's, whichever is more; default 0 */
} elem_fog_volume;

/* A box of mist 2 m wide around `position`, in the context's axes and units. */
ELEM_API elem_fog_volume elem_fog_volume_at(const elem_context *el, const float position[3]);

/* The same at the origin, for a world in metres. */
ELEM_API elem_fog_volume elem_fog_volume_defaults(void);

ELEM_API elem_fog_params elem_fog_defaults(void);
ELEM_API elem_fog *elem_fog_create(elem_context *el, const elem_fog_desc *desc);
ELEM_API elem_result elem_fog_update(elem_fog *fog, const elem_fog_params *params);
ELEM_API elem_result elem_fog_draw(elem_fog *fog, const elem_view *view);
ELEM_API void elem_fog_destroy(elem_fog *fog);

/* The context's fog, or NULL if it has none. */
ELEM_API elem_fog *elem_get_fog(elem_context *el);

/* The last good parameters; the defaults for NULL. */
ELEM_API elem_fog_params elem_fog_get_params(const elem_fog *fog);

/* Copies the local volumes, in place of the earlier ones. */
ELEM_API elem_result elem_fog_set_volumes(elem_fog *fog, const elem_fog_volume *volumes,
                                          size_t count);

/* The share of light, 0..1, that gets from `to` through fog and clouds to an eye at `from`; at
 * 0.02 a thing is lost to sight. It runs on the CPU alone, skips what is disabled, and is 1 on
 * failure. */
ELEM_API float elem_fog_transmittance(elem_fog *fog, const float from[3], const float to[3]);

/* A 3D R32F texture of the extinction of haze and shafts in 1/m, without wisps and volumes, for the
 * last prepared view. Its axes run east, up and south. 0 for NULL. */
ELEM_API unsigned elem_fog_density(const elem_fog *fog);

/* Where that texture's corners (0, 0, 0) and (1, 1, 1) lie, in units. */
ELEM_API elem_result elem_fog_density_box(elem_fog *fog, float first[3], float last[3]);
