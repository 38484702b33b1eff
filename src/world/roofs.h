#pragma once
#include "world/effect.h"

/* Makes the channel ROOFS from a view of the scene from above. The effect that has such a view
 * keeps an elem__roofs, zeroed at first, whose GL objects go to its owner. It provides
 * ELEM__NEED_ROOFS while it has a map; of several such effects, the oldest counts. */
typedef struct elem__roofs {
    elem__texture texture; /* name 0 for no map */
    elem__texture staging; /* the last heights that came as an array */
    elem__program convert; /* made with the first map */
    elem__vec corner;      /* north-west, at the lowest height, in the whole world */
    double extent[2], range;
    int drawn;
} elem__roofs;

/* Either `heights`, which must be finite, or `depth_texture`. Lengths are in metres. */
typedef struct elem__roofs_source {
    const float *heights;   /* a row runs west to east, and rows north to south */
    double meters;          /* in a unit of `heights` */
    unsigned depth_texture; /* 2D; rows run south to north; depth 0 is `high` and 1 is `low` */
    int reversed;           /* its depth 1 is `high` */
    int drawn;              /* by the casters: every frame, and perhaps with no ground in it */
    int size[2];
    elem__vec corner; /* north-west, at the height that counts as 0, in the whole world */
    double extent[2]; /* eastward and southward */
    double low, high; /* all heights lie between these */
} elem__roofs_source;

/* Makes ahead of time what a map of this size needs. */
ELEM__PRIVATE elem_result elem__roofs_reserve(elem__effect *effect, elem__roofs *roofs,
                                              const int size[2]);

/* Copies the source, which can go afterward. On failure the map is as it was. */
ELEM__PRIVATE elem_result elem__roofs_set(elem__effect *effect, elem__roofs *roofs,
                                          const elem__roofs_source *source);
ELEM__PRIVATE void elem__roofs_clear(elem__effect *effect, elem__roofs *roofs);

/* For the effect's `prepare`, when ELEM__NEED_ROOFS is wanted. */
ELEM__PRIVATE void elem__roofs_publish(elem_context *el, const elem__roofs *roofs);

/* Starts on the program, which the calls above otherwise make at their first use. */
ELEM__PRIVATE elem_result elem__roofs_compile(elem__effect *effect, elem__roofs *roofs);
