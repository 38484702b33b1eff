#include "effects/clouds/internal.h"

static const elem__effect_class elem__clouds_class = ELEM__CLASS("clouds", SINGLE);

static elem_result elem__clouds_init(elem__effect *effect, const void *given) {
    effect->provides = ELEM__NEED_CLOUDS | ELEM__NEED_CLOUDS_AROUND | ELEM__NEED_CLOUD_SHADOW;
    effect->prepare = elem__clouds_prepare;
    effect->draw[ELEM__STAGE_VEIL] = elem__clouds_draw;
    effect->light[ELEM__LIGHT_CLOUDS] = elem__clouds_light;
    /* In the order of elem_quality. */
    static const elem__clouds_quality qualities[] = {
        {2, 192, 128, 256}, {3, 128, 64, 128}, {1, 320, 256, 512}};
    elem_clouds *clouds = (elem_clouds *)effect;
    elem_context *el = effect->el;
    elem_clouds_desc desc = {ELEM_QUALITY_MEDIUM, 0};
    if (given)
        desc = *(const elem_clouds_desc *)given;
    ELEM__TRY(elem__check_number(&el->env, "desc.quality", desc.quality, 0, ELEM_QUALITY_HIGH));
    clouds->quality = qualities[desc.quality];
    clouds->params = elem_clouds_defaults();
    clouds->ground = el->axes.origin.y;
    ELEM__TRY(elem__clouds_plan_make(clouds, desc.seed));
    ELEM__TRY(elem__clouds_passes_init(clouds));
    elem__clouds_map_fill(clouds);
    el->generated_map = &clouds->map;
    el->generated_by = effect;
    return ELEM_OK;
}

static elem_result elem__clouds_update(elem_clouds *clouds, const elem_clouds_params *params) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_clouds_params, cover, 0, 1),
        ELEM__FIELD(elem_clouds_params, precipitation, 0, 1000),
        ELEM__FIELD(elem_clouds_params, ground_height, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_clouds_params, base_height, 0, 20000),
        ELEM__FIELD(elem_clouds_params, thickness, 100, 10000),
        ELEM__FIELD(elem_clouds_params, density, 0, 0.5),
        ELEM__FIELD(elem_clouds_params, darkness, 0, 1)};
    elem_context *el = clouds->effect.el;
    ELEM__TRY(
        elem__check_fields(&el->env, "params", ELEM__ALONE, params, fields, ELEM__COUNT(fields)));
    double ground = el->axes.origin.y + params->ground_height * el->axes.meters;
    elem_clouds_params before = clouds->params;
    if (ground == clouds->ground && !memcmp(params, &before, sizeof before)) /* NOLINT: same bits */
        return ELEM_OK;
    clouds->params = *params;
    clouds->ground = ground;
    if (params->cover != before.cover || params->precipitation != before.precipitation)
        elem__clouds_map_fill(clouds);
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_clouds_params elem_clouds_defaults(void) {
    elem_clouds_params params = {0.4f, 0, 0, 1200, 1200, 0.05f, 0};
    return params;
}

ELEM_API elem_clouds *elem_clouds_create(elem_context *el, const elem_clouds_desc *desc) {
    return (elem_clouds *)elem__effect_create(el, __func__, &elem__clouds_class,
                                              sizeof(elem_clouds), elem__clouds_init, desc);
}

ELEM_API elem_result elem_clouds_update(elem_clouds *clouds, const elem_clouds_params *params) {
    ELEM__REQUIRE(clouds);
    elem_context *el = clouds->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__clouds_update(clouds, params));
}

ELEM_API elem_clouds_params elem_clouds_get_params(const elem_clouds *clouds) {
    return clouds ? clouds->params : elem_clouds_defaults();
}

ELEM_API elem_result elem_clouds_draw(elem_clouds *clouds, const elem_view *view) {
    return elem__effect_draw(clouds, __func__, view);
}

ELEM_API void elem_clouds_destroy(elem_clouds *clouds) {
    elem__effect_destroy(clouds);
}
