#pragma once
#include "effects/ground/ground.h"
#include "frame/pass.h"
#include "effects/ground/uniforms.h"
#include "world/roofs.h"

/* In the whole world's metres. */
typedef struct elem__track {
    elem__vec from, to;
    double width, depth;
    elem_track_kind kind;
    int soft;
} elem__track;

typedef struct elem__tracks {
    elem__track *ring; /* NULL until the first is pressed */
    struct elem_gpu_track *staged;
    size_t first, count;
    size_t fresh;  /* of the newest, how many the map lacks */
    int stale;     /* all of the map must be made again */
    double filled; /* metres, since it last was */
    elem__vec center;
    elem__texture map; /* with the noise in its smaller levels; see world/uniforms/ground.h */
    elem__buffer buffer;
    elem__program press;
} elem__tracks;

struct elem_ground {
    elem__effect effect;
    elem_ground_params params;
    elem__program noise_program;
    elem__texture noise;
    elem__roofs roofs;
    float *roof_heights; /* the CPU's copy of that map, made when first asked for */
    elem__tracks tracks;
};

ELEM__PRIVATE elem_result elem__tracks_compile(elem_ground *ground);

/* Brings the map up to date for the current view, and publishes it. */
ELEM__PRIVATE elem_result elem__tracks_prepare(elem_ground *ground);

/* At the ground's height, in metres. */
ELEM__PRIVATE double elem__ground_snow_depth(const elem_ground_params *params);
