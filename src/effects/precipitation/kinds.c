/* The number, size, colour and speed of each kind of particle. */
#include "effects/precipitation/internal.h"

/* 0 at no rate, about 0.7 at `typical`, and never 1. */
static double elem__fall_share(double rate, double typical) {
    return sqrt(rate / (rate + typical));
}

/* Each of these fills two zeroed batches: what falls, and what it does at the ground. */
static void elem__fall_rain(const elem_precipitation_params *params, elem__fall_batch batch[2]) {
    elem__fall_batch *drops = batch, *splashes = batch + 1;
    double heavy = params->rain / (params->rain + 2.0);
    drops->kind = ELEM_GPU_FALL_RAIN;
    drops->mapped = 1;
    drops->count = 42000 * elem__fall_share(params->rain, 0.25);
    drops->radius = elem__mix(0.0008, 0.0016, heavy);
    drops->opacity = 0.8;
    drops->color = elem__v(1.5, 1.55, 1.62); /* above 1, for the glints */
    drops->forward = 0.5;
    drops->speed = elem__rain_fall_speed(params->rain);
    drops->rung_ratio = 1.1;
    drops->seconds = params->shutter * elem__mix(0.4, 1.2, heavy);
    *splashes = *drops;
    splashes->kind = ELEM_GPU_FALL_SPLASHES;
    splashes->count = 18000 * heavy * heavy * params->splashes;
    splashes->radius = 0.0016;
    splashes->turns_a_second = 4.5;
    splashes->sway = elem__mix(0.04, 0.075, heavy);
}

static void elem__fall_snow(const elem_precipitation_params *params, double blowing,
                            elem__fall_batch batch[2]) {
    elem__fall_batch *flakes = batch, *wisps = batch + 1;
    flakes->kind = ELEM_GPU_FALL_FLAKES;
    flakes->mapped = 1;
    flakes->count = 60000 * elem__fall_share(params->snow, 3);
    flakes->radius = elem__mix(0.0055, 0.0032, blowing); /* a gale breaks them up */
    flakes->opacity = 1.8;
    flakes->color = elem__v(1.3, 1.3, 1.33);
    flakes->forward = 0.15;
    flakes->speed = ELEM__SNOW_FALL_SPEED;
    flakes->rung_ratio = 1.3;
    flakes->seconds = params->shutter * 0.25;
    flakes->turns_a_second = 1;
    flakes->sway = 0.1;
    *wisps = *flakes;
    wisps->kind = ELEM_GPU_FALL_WISPS;
    wisps->count = 2400 * elem__fall_share(params->snow, 1) * blowing;
    wisps->radius = 1;
    wisps->opacity = 0.3;
}

static void elem__fall_dust(const elem_precipitation_params *params, elem__fall_batch batch[2]) {
    elem__fall_batch *grains = batch, *wisps = batch + 1;
    grains->kind = ELEM_GPU_FALL_FLAKES;
    grains->count = 20000 * params->dust;
    grains->radius = 0.002;
    grains->opacity = 1;
    grains->color = elem__load(params->dust_color);
    grains->mottle = 0.9;
    grains->forward = 0.3;
    grains->speed = 0.3;
    grains->rung_ratio = 1.5;
    grains->seconds = params->shutter * 0.4;
    grains->turns_a_second = 1;
    grains->sway = 0.15;
    *wisps = *grains;
    wisps->kind = ELEM_GPU_FALL_WISPS;
    wisps->count = 2400 * params->dust;
    wisps->radius = 1.5;
    wisps->opacity = 0.3;
    wisps->mottle = 0.6;
}

ELEM__PRIVATE void elem__fall_batches(const elem_precipitation *precipitation,
                                      elem__fall_batch batches[ELEM__FALL_BATCHES]) {
    double wind = elem__length(precipitation->effect.el->wind.velocity), total = 0;
    memset(batches, 0, ELEM__FALL_BATCHES * sizeof *batches);
    elem__fall_dust(&precipitation->params, batches);
    elem__fall_snow(&precipitation->params, elem__smoothstep(6, 16, wind), batches + 2);
    elem__fall_rain(&precipitation->params, batches + 4);
    for (int i = 0; i < ELEM__FALL_BATCHES; i++)
        total += batches[i].count;
    for (int i = 0; i < ELEM__FALL_BATCHES; i++) {
        batches[i].count *= precipitation->detail / fmax(total / (double)ELEM__FALL_PARTICLES, 1);
        batches[i].opacity *= precipitation->params.opacity / sqrt(precipitation->detail);
    }
}
