#include "effects/ground/internal.h"
#include "world/water.h"

static const elem__field elem__ground_fields[] = {
    ELEM__PARAM(elem_ground_params, wetness, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_ground_params, puddles, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_ground_params, rain, NUMBER, 0, 1000, 0),
    ELEM__PARAM(elem_ground_params, snow, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_ground_params, dust, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_ground_params, dust_color, NUMBER, 0, 1, 0.5f, 0.4f, 0.28f),
    ELEM__PARAM(elem_ground_params, snow_depth, NUMBER, 0, 10, 0),
    ELEM__PARAM(elem_ground_params, snow_line, NUMBER, 0, 1e5, 0),
    ELEM__PARAM(elem_ground_params, shady_side, NUMBER, -1, 1, 1),
    ELEM__PARAM(elem_ground_params, drift_toward, NUMBER, -1, 1, 1, 0),
    ELEM__PARAM(elem_ground_params, snowfall, NUMBER, 0, 1000, 0)};

static void elem__ground_publish_patterns(elem_context *el, const elem_ground_params *params) {
    struct elem_gpu_ground *gpu = &el->frame.ground;
    double x = el->camera.eye.x, z = el->camera.eye.z, turns_a_second = 1.7;
    double c = ELEM_GPU_GROUND_COS / ELEM_GPU_GROUND_FINE;
    double s = ELEM_GPU_GROUND_SIN / ELEM_GPU_GROUND_FINE;
    gpu->coarse_at_eye[0] = (float)elem__wrap(x / ELEM_GPU_GROUND_COARSE, 1);
    gpu->coarse_at_eye[1] = (float)elem__wrap(z / ELEM_GPU_GROUND_COARSE, 1);
    gpu->fine_at_eye[0] = (float)elem__wrap(c * x - s * z, 1);
    gpu->fine_at_eye[1] = (float)elem__wrap(s * x + c * z, 1);
    gpu->ripples_at_eye[0] = (float)elem__wrap(x / ELEM_GPU_RIPPLE_CELL, ELEM_GPU_RIPPLE_PERIOD);
    gpu->ripples_at_eye[1] = (float)elem__wrap(z / ELEM_GPU_RIPPLE_CELL, ELEM_GPU_RIPPLE_PERIOD);
    gpu->ripple_turns = (float)elem__wrap(el->time * turns_a_second, ELEM_GPU_RIPPLE_PERIOD);
    gpu->ripple_share = (float)elem__rain_ringing(el, params->rain);
}

static void elem__ground_publish_snow(elem_context *el, const elem_ground_params *params) {
    struct elem_gpu_ground *gpu = &el->frame.ground;
    double line = elem__ground_level(el, el->axes.origin.y) + params->snow_line - el->camera.eye.y;
    gpu->snow = params->snow;
    gpu->snow_depth = (float)elem__ground_snow_depth(params);
    gpu->shady_side = params->shady_side;
    for (int i = 0; i < 2; i++)
        gpu->upwind[i] = -params->drift_toward[i] * (float)ELEM_GPU_SNOW_FETCH;
    if (params->snow_line > 0) {
        gpu->snow_line = (float)line;
        gpu->snow_per_meter = (float)(1 / elem__clamp(params->snow_line, ELEM_GPU_SNOW_BELT));
    }
}

static elem_result elem__ground_publish(elem_ground *ground) {
    const elem_ground_params *params = &ground->params;
    elem_context *el = ground->effect.el;
    struct elem_gpu_ground *gpu = &el->frame.ground;
    memset(gpu, 0, sizeof *gpu);
    if (params->wetness + params->puddles + params->snow + params->dust + params->snow_line == 0 &&
        ground->tracks.count == 0)
        return ELEM_OK;
    elem__need(el, ELEM__NEED_LAMPS);
    gpu->settled = 1;
    gpu->lamps_warm = el->lamps_warm;
    gpu->wetness = params->wetness;
    gpu->puddles = params->puddles;
    gpu->dust = params->dust;
    elem__store(gpu->dust_albedo, elem__load(params->dust_color));
    elem__ground_publish_patterns(el, params);
    elem__ground_publish_snow(el, params);
    elem__publish(el, ELEM__CHANNEL_GROUND_NOISE, ground->noise.name, 0);
    return ground->tracks.count > 0 ? elem__tracks_prepare(ground) : ELEM_OK;
}

static elem_result elem__ground_prepare(elem__effect *effect, unsigned wanted) {
    elem_ground *ground = (elem_ground *)effect;
    if (wanted & ELEM__NEED_ROOFS)
        elem__roofs_publish(effect->el, &ground->roofs);
    return wanted & ELEM__NEED_GROUND_NOISE ? elem__ground_publish(ground) : ELEM_OK;
}

static void elem__ground_noise_bake(elem__effect *effect) {
    const elem_ground *ground = (const elem_ground *)effect;
    elem_context *el = effect->el;
    elem__use(el, &ground->noise_program);
    elem__bind_image(el->gpu, 0, &ground->noise, 0);
    elem__dispatch(el->gpu, ELEM_GPU_GROUND_NOISE / 16, ELEM_GPU_GROUND_NOISE / 16, 1);
    elem__texture_mipmap(el->gpu, &ground->noise);
}

static elem_result elem__ground_noise_make(elem_ground *ground) {
    elem__owner *owner = &ground->effect.owner;
    elem__texture_desc desc =
        elem__texture_defaults("ground noise", ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA16,
                               ELEM_GPU_GROUND_NOISE, ELEM_GPU_GROUND_NOISE, 1);
    desc.levels = -1;
    desc.wrap = ELEM__GL_REPEAT;
    ELEM__TRY(elem__texture_make(owner, &ground->noise, desc));
    ground->effect.bake = elem__ground_noise_bake;
    return elem__compute_make(owner, &ground->noise_program, "effects/ground/noise.comp", NULL);
}

static const elem__effect_class elem__ground_class = ELEM__CLASS("ground", SINGLE);

static elem_result elem__ground_preload(elem__effect *effect) {
    elem_ground *ground = (elem_ground *)effect;
    ELEM__TRY(elem__tracks_compile(ground));
    return elem__roofs_compile(effect, &ground->roofs);
}

static elem_result elem__ground_init(elem__effect *effect, const void *desc) {
    elem_ground *ground = (elem_ground *)effect;
    (void)desc;
    effect->provides = ELEM__NEED_GROUND_NOISE;
    effect->prepare = elem__ground_prepare;
    effect->preload = elem__ground_preload;
    ground->params = elem_ground_defaults();
    return elem__ground_noise_make(ground);
}

static elem_result elem__ground_update(elem_ground *ground, const elem_ground_params *params) {
    elem_context *el = ground->effect.el;
    ELEM__TRY(elem__check_fields(&el->env, "params", ELEM__ALONE, params,
                                 ELEM__TABLE(elem__ground_fields)));
    if (elem__fields_copy(&ground->params, params, ELEM__TABLE(elem__ground_fields)))
        elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_ground_params elem_ground_defaults(void) {
    elem_ground_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__ground_fields));
    return params;
}

ELEM_API elem_ground *elem_ground_create(elem_context *el, const elem_ground_desc *desc) {
    return (elem_ground *)elem__effect_create(el, __func__, &elem__ground_class,
                                              sizeof(elem_ground), elem__ground_init, desc);
}

ELEM_API elem_ground *elem_get_ground_effect(elem_context *el) {
    return (elem_ground *)elem__effect_find(el, &elem__ground_class);
}

ELEM_API elem_result elem_ground_update(elem_ground *ground, const elem_ground_params *params) {
    ELEM__REQUIRE(ground);
    elem__enter(ground->effect.el, __func__);
    return elem__leave(ground->effect.el, elem__ground_update(ground, params));
}

ELEM_API elem_ground_params elem_ground_get_params(const elem_ground *ground) {
    return ground ? ground->params : elem_ground_defaults();
}

ELEM_API elem_result elem_ground_draw(elem_ground *ground, const elem_view *view) {
    return elem__effect_draw(ground, __func__, view);
}

ELEM_API void elem_ground_destroy(elem_ground *ground) {
    elem__effect_destroy(ground);
}
