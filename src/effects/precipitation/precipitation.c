#include "effects/precipitation/precipitation.h"
#include "frame/pass.h"
#include "effects/precipitation/uniforms.h"

enum { ELEM__FALL_BATCHES = 6, ELEM__FALL_PARTICLES = 65536 /* at most, at medium quality */ };

struct elem_precipitation {
    elem__effect effect;
    elem_precipitation_params params;
    double ground; /* its height in the whole world */
    double detail; /* times the number of particles */
    elem__program place, draw;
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

/* Fills the batches, and thins them all alike if they would not fit in the buffer. */
static void elem__fall_batches(const elem_precipitation *precipitation,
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

/* An orthographic eye may be anywhere on its axis, so there the particles gather where that meets
 * the ground. */
static elem__vec elem__fall_focus(const elem__camera *camera, double ground) {
    if (!camera->orthographic)
        return elem__v(0, 0, 0);
    double reach = 0.5 * ELEM_GPU_FALL_BOX * 9;
    double along = camera->forward.y < -0.05 ? ground / camera->forward.y - 0.3 * reach : reach;
    return elem__scale(camera->forward, along);
}

/* The ladder starts half a rung up, so that snow's 1 m/s is a mix of two speeds. */
static double elem__fall_speed(const elem__fall_batch *batch, double rung) {
    return pow(batch->rung_ratio, rung + 0.5);
}

/* Where the air, and what falls through it at one rung's speed, has carried each box. */
static void elem__fall_shifts(const elem_context *el, const elem__fall_batch *batch, int rung,
                              struct elem_gpu_fall *gpu) {
    elem__vec moved = elem__v(0, 0, 0);
    if (batch->kind == ELEM_GPU_FALL_WISPS) /* the ground slows them, some more than others */
        moved = elem__scale(elem__drift(el), rung ? 0.5 : 0.8);
    else if (batch->kind != ELEM_GPU_FALL_SPLASHES)
        moved = elem__sub(elem__drift(el),
                          elem__v(0, elem__fall_speed(batch, gpu->range[2] + rung) * el->time, 0));
    moved = elem__sub(moved, elem__add(el->camera.eye, elem__load(gpu->focus)));
    for (int box = 0; box < ELEM_GPU_FALL_BOXES; box++) {
        elem__vec sides = elem__scale(moved, 1 / (ELEM_GPU_FALL_BOX * pow(3, box)));
        elem__set4(gpu->shifts[box * 2 + rung], elem__wrap(sides.x, 1),
                   elem__wrap(sides.y / ELEM_GPU_FALL_FLAT, 1), elem__wrap(sides.z, 1), 0);
    }
}

static struct elem_gpu_fall elem__fall_uniforms(const elem_precipitation *precipitation,
                                                const elem__fall_batch *batch) {
    const elem_precipitation_params *params = &precipitation->params;
    const elem_context *el = precipitation->effect.el;
    struct elem_gpu_fall gpu;
    memset(&gpu, 0, sizeof gpu);
    double height = log(batch->speed) / log(batch->rung_ratio) - 0.5, rung = floor(height);
    gpu.range[1] = batch->kind;
    gpu.range[2] = (int32_t)rung;
    elem__set4(gpu.amount, batch->count, height - rung,
               elem__wrap(el->time * batch->turns_a_second, ELEM_GPU_FALL_TURNS), batch->sway);
    elem__set4(gpu.speeds, elem__fall_speed(batch, rung), elem__fall_speed(batch, rung + 1),
               batch->seconds, 0);
    elem__set4(gpu.look, batch->radius, batch->opacity, batch->forward, 0);
    elem__store4(gpu.color, batch->color, batch->mottle);
    double ground = precipitation->ground - el->camera.eye.y;
    elem__store4(gpu.focus, elem__fall_focus(&el->camera, ground), ground);
    double slant = elem__precipitation_slant(params->rain, params->snow);
    double nominal = elem__clamp((params->rain + params->snow) / 25.0, 1e-4, 1);
    elem__set4(gpu.shafts, el->wind.velocity.x * slant, el->wind.velocity.z * slant,
               batch->mapped && elem__weather_map_now(el) ? 1 / nominal : 0, params->cloud_base);
    for (int i = 0; i < 2; i++)
        elem__fall_shifts(el, batch, i, &gpu);
    return gpu;
}

/* Returns the number of sprites written. */
static size_t elem__fall_place(const elem_precipitation *precipitation) {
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
        struct elem_gpu_fall gpu = elem__fall_uniforms(precipitation, &batches[i]);
        gpu.range[0] = written;
        gpu.range[3] = i << 20;
        elem__uniforms(el->gpu, &gpu, sizeof gpu);
        elem__dispatch(el->gpu, groups, 1, 1);
        written += groups * ELEM_GPU_FALL_GROUP;
    }
    elem__pass_pop(el->gpu);
    return (size_t)written;
}

static elem_result elem__precipitation_draw(elem__effect *effect) {
    const elem_precipitation *precipitation = (const elem_precipitation *)effect;
    const elem_precipitation_params *params = &precipitation->params;
    elem_context *el = effect->el;
    if (params->rain + params->snow + params->dust == 0 || params->opacity == 0)
        return ELEM_OK;
    elem__need(el, ELEM__NEED_LAMPS | ELEM__NEED_SHADOW | ELEM__NEED_CLOUD_SHADOW |
                       ELEM__NEED_ROOFS | ELEM__NEED_VEIL);
    size_t count = elem__fall_place(precipitation);
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OVER, ELEM__DEPTH_IN_FRONT);
    ELEM__TRY(elem__raster_begin(el, &raster));
    elem__use(el, &precipitation->draw);
    elem__bind_storage(el->gpu, 0, &precipitation->sprites);
    elem__draw_strips(el->gpu, 4, count);
    return ELEM_OK;
}

static const elem__effect_class elem__precipitation_class = ELEM__CLASS("precipitation", SINGLE);

static elem_result elem__precipitation_init(elem__effect *effect, const void *data) {
    effect->draw[ELEM__STAGE_NEAR] = elem__precipitation_draw;
    static const double details[] = {1, 0.5, 2};
    elem_precipitation *precipitation = (elem_precipitation *)effect;
    const elem_precipitation_desc *desc = (const elem_precipitation_desc *)data;
    elem__owner *owner = &effect->owner;
    int quality = desc ? (int)desc->quality : 0;
    ELEM__TRY(elem__check_number(owner->gpu->env, "desc.quality", quality, 0, ELEM_QUALITY_HIGH));
    precipitation->params = elem_precipitation_defaults();
    precipitation->ground = effect->el->axes.origin.y;
    precipitation->detail = details[quality];
    size_t most = (size_t)((double)ELEM__FALL_PARTICLES * precipitation->detail +
                           ELEM__FALL_BATCHES * ELEM_GPU_FALL_GROUP);
    ELEM__TRY(elem__buffer_reserve(owner, &precipitation->sprites,
                                   most * sizeof(struct elem_gpu_fall_sprite), 0, "particles"));
    ELEM__TRY(
        elem__compute_make(owner, &precipitation->place, "effects/precipitation/place.comp", NULL));
    return elem__program_make(owner, &precipitation->draw, "effects/precipitation/draw.vert",
                              "effects/precipitation/draw.frag", NULL);
}

ELEM_API elem_precipitation_params elem_precipitation_defaults(void) {
    elem_precipitation_params params = {4, 0, 0, {0.8f, 0.66f, 0.46f}, 0, 1200, 1, 0.02f, 1};
    return params;
}

ELEM_API elem_precipitation *elem_precipitation_create(elem_context *el,
                                                       const elem_precipitation_desc *desc) {
    return (elem_precipitation *)elem__effect_create(el, __func__, &elem__precipitation_class,
                                                     sizeof(elem_precipitation),
                                                     elem__precipitation_init, desc);
}

ELEM_API elem_result elem_precipitation_update(elem_precipitation *precipitation,
                                               const elem_precipitation_params *params) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_precipitation_params, rain, 0, 1000),
        ELEM__FIELD(elem_precipitation_params, snow, 0, 1000),
        ELEM__FIELD(elem_precipitation_params, dust, 0, 1),
        ELEM__FIELD(elem_precipitation_params, dust_color, 0, 1),
        ELEM__FIELD(elem_precipitation_params, ground_height, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_precipitation_params, cloud_base, 0, 1e5),
        ELEM__FIELD(elem_precipitation_params, splashes, 0, 1),
        ELEM__FIELD(elem_precipitation_params, shutter, 0, 0.1),
        ELEM__FIELD(elem_precipitation_params, opacity, 0, 4)};
    ELEM__REQUIRE(precipitation);
    elem_context *el = precipitation->effect.el;
    elem__enter(el, __func__);
    elem_result result =
        elem__check_fields(&el->env, "params", ELEM__ALONE, params, fields, ELEM__COUNT(fields));
    if (result == ELEM_OK) {
        precipitation->params = *params;
        precipitation->ground = el->axes.origin.y + params->ground_height * el->axes.meters;
    }
    return elem__leave(el, result);
}

ELEM_API elem_precipitation_params
elem_precipitation_get_params(const elem_precipitation *precipitation) {
    return precipitation ? precipitation->params : elem_precipitation_defaults();
}

ELEM_API elem_result elem_precipitation_draw(elem_precipitation *precipitation,
                                             const elem_view *view) {
    return elem__effect_draw(precipitation, __func__, view);
}

ELEM_API void elem_precipitation_destroy(elem_precipitation *precipitation) {
    elem__effect_destroy(precipitation);
}
