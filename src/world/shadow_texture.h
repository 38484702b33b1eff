#pragma once
#include "world/internal.h"
#include "world/shadow.h"
#include "world/shadow_maps.h"

typedef struct elem__shadow_texture {
    int size[2], layers; /* no layers: a 2D texture */
    int bits;
} elem__shadow_texture;

/* Checks all of a shadow but its matrices, and describes its texture. */
ELEM__PRIVATE elem_result elem__shadow_check(elem_context *el, const elem_shadow *shadow,
                                             elem__shadow_texture *texture);
