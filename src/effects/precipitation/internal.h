#pragma once
#include "effects/precipitation/precipitation.h"
#include "frame/pass.h"
#include "effects/precipitation/uniforms.h"

enum { ELEM__FALL_BATCHES = 6, ELEM__FALL_PARTICLES = 65536 /* at most, at medium quality */ };

struct elem_precipitation {
    elem__effect effect;
    elem_precipitation_params params;
    elem__axes axes; /* that params.ground_height is in */
    double detail;   /* times the number of particles, by quality */
    elem__program place, draw, bow;
    elem__buffer sprites;
};

/* One kind of particle, as it is now. */
typedef struct elem__fall_batch {
    int kind;
    double count, radius, opacity, forward;
    double speed, rung_ratio; /* m/s, and the ratio of neighbouring speeds on its ladder */
    double seconds;           /* in a streak */
    double turns_a_second, sway;
    elem__vec color;
    double mottle; /* the share by which brightness varies */
    int mapped;    /* falls only under the weather map */
} elem__fall_batch;

/* Fills the batches, and thins them all alike if they would not fit in the buffer. */
ELEM__PRIVATE void elem__fall_batches(const elem_precipitation *precipitation,
                                      elem__fall_batch batches[ELEM__FALL_BATCHES]);

/* Where the particles of a view lie, in relative space. */
typedef struct elem__fall_boxes {
    elem__vec middles[ELEM_GPU_FALL_BOXES];
    double widths[ELEM_GPU_FALL_BOXES], heights[ELEM_GPU_FALL_BOXES];
    struct elem_gpu_fall_fit fit;
    double lying_top; /* of a slab that lies on the ground, in metres above that; else 0 */
} elem__fall_boxes;

/* For the current view, over ground at this relative height. */
ELEM__PRIVATE void elem__fall_boxes_make(elem__fall_boxes *boxes, const elem_context *el,
                                         double ground);

/* Of `shafts`, it takes the fields that say where rain falls. */
ELEM__PRIVATE elem_result elem__fall_bow_draw(const elem_precipitation *precipitation,
                                              const struct elem_gpu_fall *shafts);

ELEM__PRIVATE elem_result elem__precipitation_draw(elem__effect *effect);
