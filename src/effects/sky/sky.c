#include "effects/sky/internal.h"

static elem_result elem__sky_prepare(elem__effect *effect, unsigned wanted) {
    elem_sky *sky = (elem_sky *)effect;
    elem_context *el = effect->el;
    if (el->host_light_set) /* which replaces all of the sky's */
        return ELEM_OK;
    double exposure = elem__shared_light(el)->exposure;
    float gain = (float)(exposure / sky->light.exposure);
    if (wanted & ELEM__NEED_AMBIENT) {
        elem__sky_refresh(sky, ELEM__SKY_AMBIENT);
        el->frame.sky.ambient_gain = gain;
        elem__store(el->frame.sky.up, elem__scale(sky->light.up, exposure));
        elem__store(el->frame.sky.down, elem__scale(sky->light.down, exposure));
        elem__publish(el, ELEM__CHANNEL_AMBIENT, sky->ambient.name, 0);
    }
    if (wanted & ELEM__NEED_REFLECTION) {
        elem__sky_refresh(sky, ELEM__SKY_REFLECTION);
        el->frame.sky.reflection_gain = gain;
        elem__publish(el, ELEM__CHANNEL_REFLECTION, sky->reflection.name, 0);
    }
    return ELEM_OK;
}

static const elem__effect_class elem__sky_class = ELEM__CLASS("sky", SINGLE);

ELEM_API elem_sky *elem_get_sky(elem_context *el) {
    return (elem_sky *)elem__effect_find(el, &elem__sky_class);
}

static void elem__sky_adopt(elem_sky *sky, const elem_sky_params *params) {
    if (!elem__sky_params_copy(&sky->params, params))
        return;
    elem__sky_model(params, 0, &sky->gpu, &sky->light);
    sky->nodes_known = 0;
    elem__changed(sky->effect.el);
}

static elem_result elem__sky_resize(elem_sky *sky, int size) {
    elem__owner *owner = &sky->effect.owner;
    ELEM__TRY(elem__check_size(owner->gpu->env, "size", size, ELEM_MAX_SKY_SIZE));
    if (size == sky->cubemap.desc.width)
        return ELEM_OK;
    ELEM__TRY(elem__texture_make(owner, &sky->cubemap,
                                 elem__texture_defaults("sky cubemap", ELEM__GL_TEXTURE_CUBE_MAP,
                                                        ELEM__GL_RGBA16F, size, size, 1)));
    elem__sky_spoil(sky, ELEM__SKY_CUBEMAP);
    elem__changed(sky->effect.el);
    return ELEM_OK;
}

static elem_result elem__sky_set_glsl(elem_sky *sky, const char *glsl) {
    elem__owner *owner = &sky->effect.owner;
    elem__shader_text text = {"effects/sky/built_in.glsl", "the sky's GLSL", glsl};
    if (!glsl)
        return ELEM__FAIL(owner->gpu->env, ELEM_ERROR_ARGUMENT, "glsl is NULL");
    ELEM__TRY(elem__sky_check_glsl(owner->gpu->env, &text));
    ELEM__TRY(elem__compute_make(owner, &sky->programs.user, "effects/sky/cubemap.comp", &text));
    if (sky->drawn_model == ELEM_SKY_GLSL)
        elem__sky_spoil(sky, ELEM__SKY_CUBEMAP);
    elem__changed(sky->effect.el);
    return ELEM_OK;
}

static elem_result elem__sky_init(elem__effect *effect, const void *data) {
    effect->provides = ELEM__NEED_AMBIENT | ELEM__NEED_REFLECTION;
    effect->prepare = elem__sky_prepare;
    effect->preload = elem__sky_preload;
    effect->draw[ELEM__STAGE_SKY] = elem__sky_draw;
    effect->light[ELEM__LIGHT_SKY] = elem__sky_light;
    effect->light_levels = elem__sky_light_levels;
    elem_sky *sky = (elem_sky *)effect;
    const elem_sky_desc *desc = (const elem_sky_desc *)data;
    elem_sky_params params = elem_sky_defaults();
    sky->own_ground = effect->el->axes.origin.y;
    ELEM__TRY(elem__sky_resize(sky, desc && desc->size ? desc->size : 512));
    ELEM__TRY(elem__sky_gpu_init(sky));
    elem__sky_adopt(sky, &params);
    return desc && desc->glsl ? elem__sky_set_glsl(sky, desc->glsl) : ELEM_OK;
}

ELEM_API elem_sky *elem_sky_create(elem_context *el, const elem_sky_desc *desc) {
    return (elem_sky *)elem__effect_create(el, __func__, &elem__sky_class, sizeof(elem_sky),
                                           elem__sky_init, desc);
}

static elem_result elem__sky_update(elem_sky *sky, const elem_sky_params *params) {
    elem__env *env = &sky->effect.el->env;
    ELEM__TRY(elem__sky_check(env, params));
    if (params->model == ELEM_SKY_GLSL && !sky->programs.user.name)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "params.model is ELEM_SKY_GLSL, but this sky has none: give desc.glsl, "
                          "or call elem_sky_set_glsl");
    elem__sky_adopt(sky, params);
    return ELEM_OK;
}

ELEM_API elem_result elem_sky_update(elem_sky *sky, const elem_sky_params *params) {
    ELEM__REQUIRE(sky);
    elem__enter(sky->effect.el, __func__);
    return elem__leave(sky->effect.el, elem__sky_update(sky, params));
}

ELEM_API elem_sky_params elem_sky_get_params(const elem_sky *sky) {
    return sky ? sky->params : elem_sky_defaults();
}

ELEM_API elem_result elem_sky_resize(elem_sky *sky, int size) {
    ELEM__REQUIRE(sky);
    elem__enter(sky->effect.el, __func__);
    return elem__leave(sky->effect.el, elem__sky_resize(sky, size));
}

ELEM_API elem_result elem_sky_set_glsl(elem_sky *sky, const char *glsl) {
    ELEM__REQUIRE(sky);
    elem__enter(sky->effect.el, __func__);
    return elem__leave(sky->effect.el, elem__sky_set_glsl(sky, glsl));
}

ELEM_API elem_result elem_sky_draw(elem_sky *sky, const elem_view *view) {
    return elem__effect_draw(sky, __func__, view);
}

ELEM_API void elem_sky_destroy(elem_sky *sky) {
    elem__effect_destroy(sky);
}

/* Brings a result up to date for the host, and returns its name. */
static unsigned elem__sky_offer(elem_sky *sky, const char *call, unsigned wanted) {
    if (!sky) {
        elem__log_null(call, "sky");
        return 0;
    }
    elem_context *el = sky->effect.el;
    const elem__texture *texture = wanted == ELEM__SKY_CUBEMAP ? &sky->cubemap : &sky->reflection;
    elem_result result = elem__enter(el, call);
    if (result == ELEM_OK && wanted != ELEM__SKY_CUBEMAP && elem__sky_has_weather(el)) {
        result = elem__sky_weather(sky, wanted);
        texture = &sky->weathered.reflection;
    } else if (result == ELEM_OK) {
        elem__sky_refresh(sky, wanted);
    }
    if (elem__leave(el, result) == ELEM_ERROR_CONTEXT)
        return 0;
    return wanted == ELEM__SKY_HARMONICS ? sky->harmonics.name : texture->name;
}

ELEM_API unsigned elem_sky_cubemap(elem_sky *sky) {
    return elem__sky_offer(sky, __func__, ELEM__SKY_CUBEMAP);
}

ELEM_API unsigned elem_sky_reflection(elem_sky *sky) {
    return elem__sky_offer(sky, __func__, ELEM__SKY_REFLECTION);
}

ELEM_API unsigned elem_sky_harmonics(elem_sky *sky) {
    return elem__sky_offer(sky, __func__, ELEM__SKY_HARMONICS);
}

ELEM_API float elem_sky_scale(const elem_sky *sky) {
    return sky ? (float)(1 / sky->light.exposure) : 0;
}
