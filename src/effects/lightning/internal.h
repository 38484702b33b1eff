#pragma once
#include "effects/lightning/lightning.h"
#include "frame/pass.h"
#include "effects/lightning/uniforms.h"

/* Time is cut into slots of so many seconds, each of which may hold one strike. */
#define ELEM__LIGHTNING_SLOT 2.0

struct elem_lightning {
    elem__effect effect;
    elem__program program;
    elem_lightning_params params;
    elem__axes axes; /* that params.center is in */
    uint32_t seed;
    struct elem_gpu_bolt bolt;
};

typedef struct elem__lightning_strike {
    double time, gap, flashes; /* a fraction of a flash is a dimmer one */
    double strength, grounded; /* 0..1; no strike has strength 0 */
    double distance;           /* from the storm's centre */
    double height;             /* of the clouds above its foot */
    elem__vec foot, in_cloud;  /* in the whole world */
    uint32_t seed;
} elem__lightning_strike;

/* The strike of the clock's slot. Returns its brightness now, about 1 at a peak. */
ELEM__PRIVATE double elem__lightning_now(const elem_lightning *lightning,
                                         elem__lightning_strike *strike);

/* The next of a stream of numbers in low..high. */
ELEM__PRIVATE double elem__lightning_random(uint32_t *state, double low, double high);

/* Fills the points of the bolt that this seed stands for. */
ELEM__PRIVATE void elem__lightning_grow(struct elem_gpu_bolt *bolt, uint32_t seed);
