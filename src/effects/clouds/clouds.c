#include "effects/clouds/internal.h"

static const elem__effect_class elem__clouds_class = ELEM__CLASS("clouds", SINGLE);

#define ELEM__CLOUDS_LAYER(i, usual)                                                       \
    ELEM__PARAM(elem_clouds_params, layers[i].kind, INTEGER, 0, ELEM_CLOUD_CIRRUS, usual), \
        ELEM__FIELD(elem_clouds_params, layers[i].cover, 0, 1),                            \
        ELEM__FIELD(elem_clouds_params, layers[i].base_height, 0, 20000),                  \
        ELEM__FIELD(elem_clouds_params, layers[i].thickness, 0, 10000),                    \
        ELEM__FIELD(elem_clouds_params, layers[i].density, 0, 0.5)

static const elem__field elem__clouds_fields[] = {
    ELEM__PARAM(elem_clouds_params, cover, NUMBER, 0, 1, 0.4f),
    ELEM__PARAM(elem_clouds_params, precipitation, NUMBER, 0, 1000, 0),
    ELEM__PARAM(elem_clouds_params, ground_height, HEIGHT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_clouds_params, base_height, NUMBER, 0, 20000, 1200),
    ELEM__PARAM(elem_clouds_params, thickness, NUMBER, 100, 10000, 1200),
    ELEM__PARAM(elem_clouds_params, density, NUMBER, 0, 0.5, 0.05f),
    ELEM__PARAM(elem_clouds_params, darkness, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_clouds_params, stratus, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_clouds_params, towering, NUMBER, 0, 1, 0),
    ELEM__CLOUDS_LAYER(0, ELEM_CLOUD_STRATUS),
    ELEM__CLOUDS_LAYER(1, ELEM_CLOUD_CIRRUS)};
#undef ELEM__CLOUDS_LAYER

static elem_result elem__clouds_tune(elem__effect *effect) {
    static const elem__clouds_quality by_level[] = {{2, 112, 128, 256, 20, 3.2f, 5, 250},
                                                    {4, 64, 64, 128, 28, 3.2f, 6, 200},
                                                    {1, 320, 256, 512, 10, 1.6f, 2.5f, 250}};
    return elem__clouds_maps_make((elem_clouds *)effect, &by_level[effect->quality]);
}

/* The effects that hang from the base go back to their usual one. */
static void elem__clouds_destroy(elem__effect *effect) {
    effect->el->cloud_base = elem_clouds_defaults().base_height;
}

static elem_result elem__clouds_init(elem__effect *effect, const void *given) {
    static const elem__field fields[] = {
        ELEM__PARAM(elem_clouds_desc, quality, INTEGER, 0, ELEM_QUALITY_HIGH, ELEM_QUALITY_MEDIUM)};
    effect->provides =
        ELEM__NEED_CLOUDS | ELEM__NEED_CLOUDS_AROUND | ELEM__NEED_CLOUD_SHADOW | ELEM__NEED_WEATHER;
    effect->tune = elem__clouds_tune;
    effect->destroy = elem__clouds_destroy;
    effect->prepare = elem__clouds_prepare;
    effect->draw[ELEM__STAGE_VEIL] = elem__clouds_draw;
    effect->light[ELEM__LIGHT_CLOUDS] = elem__clouds_light;
    effect->light_levels = elem__clouds_light_levels;
    elem_clouds *clouds = (elem_clouds *)effect;
    elem_context *el = effect->el;
    elem_clouds_desc desc;
    elem__fields_default(&desc, sizeof desc, ELEM__TABLE(fields));
    if (given)
        desc = *(const elem_clouds_desc *)given;
    ELEM__TRY(elem__check_fields(&el->env, "desc", ELEM__ALONE, &desc, ELEM__TABLE(fields)));
    ELEM__TRY(elem__effect_quality(effect, desc.quality));
    ELEM__TRY(elem__clouds_tune(effect));
    clouds->params = elem_clouds_defaults();
    clouds->axes = el->axes;
    el->cloud_base = clouds->params.base_height;
    ELEM__TRY(elem__clouds_plan_make(clouds, desc.seed));
    ELEM__TRY(elem__clouds_passes_init(clouds));
    elem__clouds_map_color(clouds);
    el->generated_map = &clouds->map.shared;
    el->generated_by = effect;
    static const elem__cloud_hooks hooks = {elem__clouds_transmittance, elem__clouds_shadow_at};
    el->cloud_hooks = &hooks;
    return ELEM_OK;
}

static elem_result elem__clouds_update(elem_clouds *clouds, const elem_clouds_params *params) {
    elem_context *el = clouds->effect.el;
    ELEM__TRY(elem__check_fields(&el->env, "params", ELEM__ALONE, params,
                                 ELEM__TABLE(elem__clouds_fields)));
    int moved = clouds->axes.origin.y != el->axes.origin.y;
    moved |= el->cloud_base != params->base_height;
    el->cloud_base = params->base_height;
    clouds->axes = el->axes;
    if (!elem__fields_copy(&clouds->params, params, ELEM__TABLE(elem__clouds_fields)) && !moved)
        return ELEM_OK;
    elem__clouds_map_color(clouds);
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_clouds_params elem_clouds_defaults(void) {
    elem_clouds_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__clouds_fields));
    return params;
}

ELEM_API elem_clouds *elem_clouds_create(elem_context *el, const elem_clouds_desc *desc) {
    return (elem_clouds *)elem__effect_create(el, __func__, &elem__clouds_class,
                                              sizeof(elem_clouds), elem__clouds_init, desc);
}

ELEM_API elem_clouds *elem_get_clouds(elem_context *el) {
    return (elem_clouds *)elem__effect_find(el, &elem__clouds_class);
}

ELEM_API elem_result elem_clouds_update(elem_clouds *clouds, const elem_clouds_params *params) {
    ELEM__REQUIRE(clouds);
    elem_context *el = clouds->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__clouds_update(clouds, params));
}

ELEM_API elem_clouds_params elem_clouds_get_params(const elem_clouds *clouds) {
    if (!clouds)
        return elem_clouds_defaults();
    elem_clouds_params params = clouds->params;
    elem__fields_convert(&params, &clouds->axes, &clouds->effect.el->axes,
                         ELEM__TABLE(elem__clouds_fields));
    return params;
}

static elem_result elem__clouds_point_check(elem__env *env, const char *name, const float p[3]) {
    if (!p)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is NULL", name);
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(env, name, p[i], -ELEM__FAR, ELEM__FAR));
    return ELEM_OK;
}

ELEM_API float elem_clouds_transmittance(elem_clouds *clouds, const float from[3],
                                         const float to[3]) {
    if (!clouds) {
        elem__log_null(__func__, "clouds");
        return 1;
    }
    elem_context *el = clouds->effect.el;
    double passed = 1;
    if (elem__enter(el, __func__) == ELEM_OK &&
        elem__clouds_point_check(&el->env, "from", from) == ELEM_OK &&
        elem__clouds_point_check(&el->env, "to", to) == ELEM_OK)
        passed = elem__clouds_between(el, elem__point_in(&el->axes, elem__load(from)),
                                      elem__point_in(&el->axes, elem__load(to)));
    elem__leave(el, ELEM_OK);
    return (float)passed;
}

ELEM_API float elem_clouds_shadow(elem_clouds *clouds, const float position[3]) {
    if (!clouds) {
        elem__log_null(__func__, "clouds");
        return 1;
    }
    elem_context *el = clouds->effect.el;
    double factor = 1;
    if (elem__enter(el, __func__) == ELEM_OK &&
        elem__clouds_point_check(&el->env, "position", position) == ELEM_OK)
        factor = elem__cloud_shadow_at(el, elem__point_in(&el->axes, elem__load(position)));
    elem__leave(el, ELEM_OK);
    return (float)factor;
}

ELEM_API elem_result elem_clouds_draw(elem_clouds *clouds, const elem_view *view) {
    return elem__effect_draw(clouds, __func__, view);
}

ELEM_API void elem_clouds_destroy(elem_clouds *clouds) {
    elem__effect_destroy(clouds);
}
