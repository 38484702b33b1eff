#pragma once
#include "frame/api.h"

/* What the weather leaves on surfaces: wetness, rippling puddles, snow and dust. It draws nothing
 * by itself. The paving shows it, and so do the host's materials through elem_weathered (see
 * elem_glsl). Fires and hot stone dry and melt what is near them.
 *
 *   elem_ground *ground = elem_ground_create(el, NULL);
 *   elem_ground_params wet = elem_ground_defaults();
 *   wet.wetness = 1;
 *   wet.puddles = 0.3f;
 *   elem_ground_update(ground, &wet);
 *   elem_ground_set_heights(ground, &map);     optional: keeps it dry under roofs
 */
typedef struct elem_ground elem_ground;

typedef struct elem_ground_desc {
    int reserved; /* 0 */
} elem_ground_desc;

typedef struct elem_ground_params {
    float wetness;         /* 0 dry, through patches, to 1 soaked; default 0 */
    float puddles;         /* about the share of level ground under water, 0..1; default 0 */
    float rain;            /* rings the puddles, in mm/h, 0..1000; default 0 */
    float snow;            /* 0 none, through a dusting, to 1 a closed cover; default 0 */
    float dust;            /* likewise, 0..1; default 0 */
    float dust_color[3];   /* albedo, 0..1; default (0.5, 0.4, 0.28) */
    float snow_depth;      /* where `snow` lies, in metres, 0..10; default 0: 8 cm times `snow` */
    float snow_line;       /* metres above the world's ground from which snow lies whatever `snow`
                              says, 0..1e5; default 0: none */
    float shady_side;      /* snow lasts on slopes that face north at 1, south at -1; default 1 */
    float drift_toward[2]; /* the prevailing wind, which drifts snow behind a terrain's ridges:
                              eastward and southward, each -1..1; default (1, 0) */
    float snowfall;        /* fills tracks, in mm/h of water, 0..1000; default 0 */
} elem_ground_params;

#define ELEM_MAX_HEIGHT_MAP_SIZE 2048

/* The topmost surface, seen from above. Whatever lies below it stays dry, no rain or snow falls
 * there, and drops splash on it. Beyond the map all is open. Texels of 10 to 25 cm suit buildings.
 * Give `heights` with its size, or `depth_texture` with `top`. */
typedef struct elem_height_map {
    float origin[3];        /* the north-west corner, at the height that counts as 0, in units */
    float extent[2];        /* eastward and southward, in units, above 0 */
    const float *heights;   /* in units; a row runs west to east, and rows north to south */
    int width, height;      /* of `heights`, 1..ELEM_MAX_HEIGHT_MAP_SIZE */
    unsigned depth_texture; /* 2D, of the scene as drawn with elem_height_map_matrix */
    float top;              /* the height of depth 0, in units, above 0; depth 1 is height 0 */
} elem_height_map;

ELEM_API elem_ground_params elem_ground_defaults(void);
ELEM_API elem_ground *elem_ground_create(elem_context *el, const elem_ground_desc *desc);
ELEM_API elem_result elem_ground_update(elem_ground *ground, const elem_ground_params *params);
ELEM_API elem_ground_params elem_ground_get_params(const elem_ground *ground);

/* The context's elem_ground, or NULL. (elem_get_ground is the ground's height.) */
ELEM_API elem_ground *elem_get_ground_effect(elem_context *el);

/* Copies the map, for the ground and for precipitation. NULL removes it. */
ELEM_API elem_result elem_ground_set_heights(elem_ground *ground, const elem_height_map *map);

/* World to clip, under the current clip control, for drawing a map's depth texture. Clear that to 1
 * and keep the lesser depth. Only `origin`, `extent` and `top` are read. */
ELEM_API elem_result elem_height_map_matrix(elem_context *el, const elem_height_map *map,
                                            float matrix[16]);

typedef struct elem_ground_cover {
    int roofed;       /* nonzero below the height map's surface */
    float snow;       /* about the share of the ground there that is white, 0..1 */
    float snow_depth; /* in units */
} elem_ground_cover;

/* What lies on a terrain at a position, or on a level surface there if that is over 2 m above the
 * land or there is none. The first call after elem_ground_set_heights waits for the GPU. */
ELEM_API elem_result elem_ground_cover_at(elem_ground *ground, const float position[3],
                                          elem_ground_cover *cover);

/* ---- Tracks. They show within 13 m of the eye, on whatever the weather shows on. */

#define ELEM_MAX_TRACKS 2048 /* a further one replaces the oldest */

typedef enum elem_track_kind { ELEM_TRACK_FOOT = 0, ELEM_TRACK_WHEEL } elem_track_kind;

/* In units. Both ends lie on the surface. */
typedef struct elem_track {
    float from[3], to[3]; /* heel and toe, or a stretch of a wheel's path */
    float width, depth;   /* above 0; default (0) 12 cm and 5 cm */
    elem_track_kind kind;
    int soft; /* nonzero in mud or sand; default 0: it shows only where snow or dust lies */
} elem_track;

/* Adds tracks. The first takes 11 MiB of GPU memory. */
ELEM_API elem_result elem_ground_press(elem_ground *ground, const elem_track *tracks, size_t count);

/* Lets snowfall, rain and wind fill them in for a time, 0..1e12 s. */
ELEM_API elem_result elem_ground_age_tracks(elem_ground *ground, double seconds);

/* Their whole state, oldest first and with the depth that is left. The getter writes at most
 * `capacity`, and returns how many there are. Setting none clears them. */
ELEM_API size_t elem_ground_get_tracks(const elem_ground *ground, elem_track *tracks,
                                       size_t capacity);
ELEM_API elem_result elem_ground_set_tracks(elem_ground *ground, const elem_track *tracks,
                                            size_t count);

/* Only checks the view, as the ground shows on other surfaces. */
ELEM_API elem_result elem_ground_draw(elem_ground *ground, const elem_view *view);
ELEM_API void elem_ground_destroy(elem_ground *ground);
