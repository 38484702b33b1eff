#pragma once
#include "frame/api.h"

typedef struct elem_terrain elem_terrain;

#define ELEM_MAX_TERRAIN_SIZE 4096

typedef struct elem_terrain_desc {
    const float *heights; /* in units; a row runs west to east, and rows north to south */
    int width, height;    /* in cells, 2..ELEM_MAX_TERRAIN_SIZE */
    float origin[3];      /* the north-west corner, at the height that counts as 0, in units */
    float extent[2];      /* eastward and southward, in units */
} elem_terrain_desc;

ELEM_API elem_terrain *elem_terrain_create(elem_context *el, const elem_terrain_desc *desc);
ELEM_API elem_result elem_terrain_read(elem_terrain *terrain, float *heights);
ELEM_API void elem_terrain_destroy(elem_terrain *terrain);
