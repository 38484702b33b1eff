#include "effects/precipitation/internal.h"

static const elem__field elem__precipitation_fields[] = {
    ELEM__PARAM(elem_precipitation_params, rain, NUMBER, 0, 1000, 4),
    ELEM__PARAM(elem_precipitation_params, snow, NUMBER, 0, 1000, 0),
    ELEM__PARAM(elem_precipitation_params, dust, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_precipitation_params, dust_color, NUMBER, 0, 1, 0.8f, 0.66f, 0.46f),
    ELEM__PARAM(elem_precipitation_params, ground_height, HEIGHT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_precipitation_params, cloud_base, NUMBER, 0, 1e5, 0),
    ELEM__PARAM(elem_precipitation_params, splashes, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_precipitation_params, shutter, NUMBER, 0, 0.1, 0.02f),
    ELEM__PARAM(elem_precipitation_params, opacity, NUMBER, 0, 4, 1),
    ELEM__PARAM(elem_precipitation_params, rainbow, NUMBER, 0, 4, 1),
    ELEM__PARAM(elem_precipitation_params, snow_height, NUMBER, 0, 1e5, 0)};

static const elem__effect_class elem__precipitation_class = ELEM__CLASS("precipitation", SINGLE);

static elem_result elem__precipitation_tune(elem__effect *effect) {
    static const double details[] = {1, 0.5, 2};
    elem_precipitation *precipitation = (elem_precipitation *)effect;
    size_t most = (size_t)((double)ELEM__FALL_PARTICLES * details[effect->quality] +
                           ELEM__FALL_BATCHES * ELEM_GPU_FALL_GROUP);
    ELEM__TRY(elem__buffer_reserve(&effect->owner, &precipitation->sprites,
                                   most * sizeof(struct elem_gpu_fall_sprite), 0, "particles"));
    precipitation->detail = details[effect->quality];
    return ELEM_OK;
}

static elem_result elem__precipitation_init(elem__effect *effect, const void *data) {
    elem_precipitation *precipitation = (elem_precipitation *)effect;
    const elem_precipitation_desc *desc = (const elem_precipitation_desc *)data;
    elem__owner *owner = &effect->owner;
    ELEM__TRY(elem__effect_quality(effect, desc ? desc->quality : (elem_quality)0));
    effect->draw[ELEM__STAGE_NEAR] = elem__precipitation_draw;
    effect->tune = elem__precipitation_tune;
    precipitation->params = elem_precipitation_defaults();
    precipitation->axes = effect->el->axes;
    ELEM__TRY(elem__precipitation_tune(effect));
    ELEM__TRY(elem__program_make(owner, &precipitation->bow, "effects/precipitation/bow.vert",
                                 "effects/precipitation/bow.frag", NULL));
    ELEM__TRY(
        elem__compute_make(owner, &precipitation->place, "effects/precipitation/place.comp", NULL));
    return elem__program_make(owner, &precipitation->draw, "effects/precipitation/draw.vert",
                              "effects/precipitation/draw.frag", NULL);
}

static elem_result elem__precipitation_update(elem_precipitation *precipitation,
                                              const elem_precipitation_params *params) {
    elem_context *el = precipitation->effect.el;
    if (!params)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "params is NULL");
    /* A height that only comes back from _get_params is kept as it was given: far from the origin
     * it would be rounded, or out of range. */
    elem_precipitation_params next = *params;
    int stays = next.ground_height == elem_precipitation_get_params(precipitation).ground_height;
    if (stays)
        next.ground_height = precipitation->params.ground_height;
    ELEM__TRY(elem__check_fields(&el->env, "params", ELEM__ALONE, &next,
                                 ELEM__TABLE(elem__precipitation_fields)));
    elem__fields_copy(&precipitation->params, &next, ELEM__TABLE(elem__precipitation_fields));
    if (!stays)
        precipitation->axes = el->axes;
    return ELEM_OK;
}

ELEM_API elem_precipitation_params elem_precipitation_defaults(void) {
    elem_precipitation_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__precipitation_fields));
    return params;
}

ELEM_API elem_precipitation *elem_precipitation_create(elem_context *el,
                                                       const elem_precipitation_desc *desc) {
    return (elem_precipitation *)elem__effect_create(el, __func__, &elem__precipitation_class,
                                                     sizeof(elem_precipitation),
                                                     elem__precipitation_init, desc);
}

ELEM_API elem_precipitation *elem_get_precipitation(elem_context *el) {
    return (elem_precipitation *)elem__effect_find(el, &elem__precipitation_class);
}

ELEM_API elem_result elem_precipitation_update(elem_precipitation *precipitation,
                                               const elem_precipitation_params *params) {
    ELEM__REQUIRE(precipitation);
    elem_context *el = precipitation->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__precipitation_update(precipitation, params));
}

ELEM_API elem_precipitation_params
elem_precipitation_get_params(const elem_precipitation *precipitation) {
    if (!precipitation)
        return elem_precipitation_defaults();
    elem_precipitation_params params = precipitation->params;
    elem__fields_convert(&params, &precipitation->axes, &precipitation->effect.el->axes,
                         ELEM__TABLE(elem__precipitation_fields));
    return params;
}

ELEM_API elem_result elem_precipitation_draw(elem_precipitation *precipitation,
                                             const elem_view *view) {
    return elem__effect_draw(precipitation, __func__, view);
}

ELEM_API void elem_precipitation_destroy(elem_precipitation *precipitation) {
    elem__effect_destroy(precipitation);
}
