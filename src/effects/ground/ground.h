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
    float wetness;       /* 0 dry, through patches, to 1 soaked; default 0 */
    float puddles;       /* about the share of level ground under water, 0..1; default 0 */
    float rain;          /* rings the puddles, in mm/h, 0..1000; default 0 */
    float snow;          /* 0 none, through a dusting, to 1 a closed cover; default 0 */
    float dust;          /* likewise, 0..1; default 0 */
    float dust_color[3]; /* albedo, 0..1; default (0.5, 0.4, 0.28) */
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

/* Only checks the view, as the ground shows on other surfaces. */
ELEM_API elem_result elem_ground_draw(elem_ground *ground, const elem_view *view);
ELEM_API void elem_ground_destroy(elem_ground *ground);
