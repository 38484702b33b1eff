#pragma once
#include "effects/ground/ground.h"
#include "frame/pass.h"

/* The host's height map, in the whole world's metres. */
typedef struct elem__heights {
    elem__texture texture; /* with the noise in its upper levels; name 0 for no map */
    elem__vec origin;      /* the north-west corner, at the lowest height */
    double extent[2], range;
    int size[2];
} elem__heights;

struct elem_ground {
    elem__effect effect;
    elem_ground_params params;
    elem__texture noise;
    elem__program convert; /* made with the first height map */
    elem__texture staging; /* the floats of the last map that came as an array */
    elem__heights heights;
};

/* A square texture that repeats, with all its levels. */
ELEM__PRIVATE elem_result elem__ground_texture_make(elem_ground *ground, elem__texture *texture,
                                                    const char *label, int side);
