/* A dispatch for each kind of particle writes sprites, and one draw shows them all. */
#include "effects/precipitation/internal.h"

#define ELEM__FALL_FASTEST 150.0 /* m/s: a faster eye would draw streaks as long as their boxes */

/* The ladder starts half a rung up, so that snow's 1 m/s is a mix of two speeds. */
static double elem__fall_speed(const elem__fall_batch *batch, double rung) {
    return pow(batch->rung_ratio, rung + 0.5);
}

/* How far the air, and what falls through it at the lower or the upper rung, has moved by now. */
static elem__vec elem__fall_moved(const elem_context *el, const elem__fall_batch *batch,
                                  int lower_rung, int upper) {
    if (batch->kind == ELEM_GPU_FALL_SPLASHES)
        return elem__v(0, 0, 0);
    if (batch->kind == ELEM_GPU_FALL_WISPS) /* the ground slows them, some more than others */
        return elem__scale(elem__drift(el), upper ? 0.5 : 0.8);
    return elem__sub(elem__drift(el),
                     elem__v(0, elem__fall_speed(batch, lower_rung + upper) * el->time, 0));
}

static void elem__fall_motion(struct elem_gpu_fall *gpu, const elem_context *el,
                              const elem__fall_batch *batch, const elem__fall_boxes *boxes) {
    double step = log(batch->speed) / log(batch->rung_ratio) - 0.5, rung = floor(step);
    gpu->lower_rung = (int)rung;
    gpu->upper_share = (float)(step - rung);
    gpu->lower_speed = (float)elem__fall_speed(batch, rung);
    gpu->upper_speed = (float)elem__fall_speed(batch, rung + 1);
    gpu->streak_seconds = (float)batch->seconds;
    gpu->turns = (float)elem__wrap(el->time * batch->turns_a_second, ELEM_GPU_FALL_TURNS);
    gpu->sway = (float)batch->sway;
    gpu->fit = boxes->fit;
    /* The pattern stands on the world's ground. */
    elem__vec eye = elem__sub(el->camera.eye, elem__v(0, elem__ground_level(el, 0), 0));
    for (int upper = 0; upper < 2; upper++) {
        elem__vec moved = elem__fall_moved(el, batch, gpu->lower_rung, upper);
        for (int i = 0; i < ELEM_GPU_FALL_BOXES; i++) {
            struct elem_gpu_fall_box *box = &gpu->boxes[2 * i + upper];
            elem__vec shift = elem__sub(moved, elem__add(eye, boxes->middles[i]));
            box->width = (float)boxes->widths[i];
            box->height = (float)boxes->heights[i];
            elem__store(box->middle, boxes->middles[i]);
            elem__store(box->shift, elem__v(elem__wrap(shift.x / boxes->widths[i], 1),
                                            elem__wrap(shift.y / boxes->heights[i], 1),
                                            elem__wrap(shift.z / boxes->widths[i], 1)));
        }
    }
}

static void elem__fall_look(struct elem_gpu_fall *gpu, const elem__fall_batch *batch) {
    gpu->kind = batch->kind;
    gpu->count = (float)batch->count;
    gpu->radius = (float)batch->radius;
    gpu->opacity = (float)batch->opacity;
    gpu->forward = (float)batch->forward;
    gpu->mottle = (float)batch->mottle;
    elem__store(gpu->albedo, batch->color);
}

static void elem__fall_shafts(struct elem_gpu_fall *gpu, const elem_precipitation *precipitation,
                              const elem__fall_batch *batch) {
    const elem_precipitation_params *params = &precipitation->params;
    const elem_context *el = precipitation->effect.el;
    double slant = elem__precipitation_slant(params->rain, params->snow);
    double nominal = elem__clamp((params->rain + params->snow) / 25.0, 1e-4, 1);
    gpu->slant[0] = (float)(el->wind.velocity.x * slant);
    gpu->slant[1] = (float)(el->wind.velocity.z * slant);
    gpu->map_gain = (float)(batch->mapped && elem__weather_map_now(el) ? 1 / nominal : 0);
    gpu->cloud_base = params->cloud_base > 0 ? params->cloud_base : (float)el->cloud_base;
}

/* Returns the number of sprites written. `gpu` is left as the rain's. */
static size_t elem__fall_place(const elem_precipitation *precipitation,
                               const elem__fall_boxes *boxes, struct elem_gpu_fall *gpu) {
    elem_context *el = precipitation->effect.el;
    elem__fall_batch batches[ELEM__FALL_BATCHES];
    int written = 0;
    elem__fall_batches(precipitation, batches);
    elem__pass_push(el->gpu, "precipitation place");
    elem__use(el, &precipitation->place);
    elem__bind_storage(el->gpu, 0, &precipitation->sprites);
    for (int i = 0; i < ELEM__FALL_BATCHES; i++) {
        int groups = elem__groups((int)batches[i].count, ELEM_GPU_FALL_GROUP);
        if (groups == 0)
            continue;
        gpu->first_sprite = written;
        gpu->seed = (uint32_t)i << 20;
        elem__fall_look(gpu, &batches[i]);
        elem__fall_motion(gpu, el, &batches[i], boxes);
        elem__fall_shafts(gpu, precipitation, &batches[i]);
        elem__uniforms(el->gpu, gpu, sizeof *gpu);
        elem__dispatch(el->gpu, groups, 1, 1);
        written += groups * ELEM_GPU_FALL_GROUP;
    }
    elem__pass_pop(el->gpu);
    return (size_t)written;
}

static elem_result elem__fall_draw(const elem_precipitation *precipitation, double ground) {
    const elem_precipitation_params *params = &precipitation->params;
    elem_context *el = precipitation->effect.el;
    if (params->rain + params->snow + params->dust == 0 || params->opacity == 0)
        return ELEM_OK;
    elem__need(el, ELEM__NEED_SURFACE | ELEM__NEED_SHADOW | ELEM__NEED_CLOUD_SHADOW |
                       ELEM__NEED_ROOFS | ELEM__NEED_VEIL);
    elem__vec velocity = elem__vector_in(&el->axes, elem__load(el->camera.view.velocity));
    elem__fall_boxes boxes;
    struct elem_gpu_fall gpu;
    elem__fall_boxes_make(&boxes, el, ground);
    memset(&gpu, 0, sizeof gpu);
    gpu.ground = (float)ground;
    gpu.lifts = boxes.lying_top > 0 && elem__has_depth(el);
    gpu.lift_from = (float)(ground + 0.2 * boxes.lying_top);
    elem__store(gpu.eye_velocity,
                elem__scale(velocity, 1 / fmax(elem__length(velocity) / ELEM__FALL_FASTEST, 1)));
    if (gpu.lifts)
        ELEM__TRY(elem__depth_need(el));
    size_t count = elem__fall_place(precipitation, &boxes, &gpu);
    ELEM__TRY(elem__fall_bow_draw(precipitation, &gpu));
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OVER, ELEM__DEPTH_IN_FRONT);
    raster.reads_depth = elem__tests_itself(el);
    ELEM__TRY(elem__raster_begin(el, &raster));
    elem__use(el, &precipitation->draw);
    elem__bind_storage(el->gpu, 0, &precipitation->sprites);
    elem__draw_strips(el->gpu, 4, count);
    return ELEM_OK;
}

/* Each view has the mix of rain and snow at its own height. */
ELEM__PRIVATE elem_result elem__precipitation_draw(elem__effect *effect) {
    elem_precipitation *precipitation = (elem_precipitation *)effect;
    const elem_precipitation_params given = precipitation->params;
    const elem__axes *axes = &precipitation->axes;
    double own_ground = axes->origin.y + given.ground_height * axes->meters;
    double ground = elem__ground_level(effect->el, own_ground) - effect->el->camera.eye.y;
    float frozen = given.rain * (float)elem__frozen_share(given.snow_height, -ground);
    precipitation->params.rain -= frozen;
    precipitation->params.snow += frozen;
    elem_result result = elem__fall_draw(precipitation, ground);
    precipitation->params = given;
    return result;
}
