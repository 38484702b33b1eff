/* Relighting's parameters and its life. */
#include "effects/relight/internal.h"

static const elem__field elem__relight_fields[] = {
    ELEM__PARAM(elem_relight_params, roughness, NUMBER, 0, 1, 0.75f),
    ELEM__PARAM(elem_relight_params, occlusion, NUMBER, 0, 4, 1.5f),
    ELEM__PARAM(elem_relight_params, occlusion_radius, LENGTH, ELEM__TINY, ELEM__FAR, 2),
    ELEM__PARAM(elem_relight_params, smoothing, LENGTH, 0, ELEM__FAR, 0.15f),
    ELEM__PARAM(elem_relight_params, reflections, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_relight_params, scene_light.direction, DIRECTION, -ELEM__FAR, ELEM__FAR, 0, 1,
                0),
    ELEM__PARAM(elem_relight_params, scene_light.color, NUMBER, 0, 1e9, 0),
    ELEM__PARAM(elem_relight_params, scene_light.ambient_up, NUMBER, 0, 1e9, 1, 1, 1),
    ELEM__PARAM(elem_relight_params, scene_light.ambient_down, NUMBER, 0, 1e9, 1, 1, 1),
    ELEM__PARAM(elem_relight_params, scene_light_is_linear, INTEGER, -2147483648.0, 2147483647, 0),
    ELEM__PARAM(elem_relight_params, glow_above, NUMBER, 0, 1e9, 1),
    ELEM__PARAM(elem_relight_params, glow_colors, NUMBER, 0, 1e9, 0),
    ELEM__PARAM(elem_relight_params, glow_color_count, INTEGER, 0, ELEM_MAX_GLOW_COLORS, 0),
    ELEM__PARAM(elem_relight_params, glow_tolerance, NUMBER, 0, 1, 0.01f),
    ELEM__PARAM(elem_relight_params, spared_stencil, INTEGER, 0, 255, 0)};

static const elem__effect_class elem__relight_class = ELEM__CLASS("relight", SINGLE);

ELEM_API elem_relight_params elem_relight_defaults(void) {
    elem_relight_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__relight_fields));
    return params;
}

static elem_result elem__relight_init(elem__effect *effect, const void *given) {
    const elem_relight_desc *desc = (const elem_relight_desc *)given;
    elem_relight *relight = (elem_relight *)effect;
    elem__owner *owner = &effect->owner;
    effect->draw[ELEM__STAGE_RELIGHT] = elem__relight_draw;
    ELEM__TRY(elem__effect_quality(effect, desc ? desc->quality : ELEM_QUALITY_MEDIUM));
    elem__axes plain = elem__axes_plain(&effect->el->axes);
    relight->params = elem_relight_defaults();
    elem__fields_convert(&relight->params, &plain, &effect->el->axes,
                         ELEM__TABLE(elem__relight_fields));
    ELEM__TRY(elem__compute_make(owner, &relight->light, "effects/relight/light.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &relight->occlude, "effects/relight/occlusion.comp", NULL));
    ELEM__TRY(
        elem__compute_make(owner, &relight->blur, "effects/relight/occlusion_blur.comp", NULL));
    ELEM__TRY(
        elem__compute_make(owner, &relight->normals, "effects/relight/host_normals.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &relight->mirror, "effects/relight/mirror.comp", NULL));
    return elem__program_make(owner, &relight->stencil, "frame/screen.vert",
                              "effects/relight/stencil.frag", NULL);
}

ELEM_API elem_relight *elem_relight_create(elem_context *el, const elem_relight_desc *desc) {
    return (elem_relight *)elem__effect_create(el, __func__, &elem__relight_class,
                                               sizeof(elem_relight), elem__relight_init, desc);
}

ELEM_API elem_relight *elem_get_relight(elem_context *el) {
    return (elem_relight *)elem__effect_find(el, &elem__relight_class);
}

static elem_result elem__relight_update(elem_relight *relight, const elem_relight_params *params) {
    elem__env *env = &relight->effect.el->env;
    ELEM__TRY(
        elem__check_fields(env, "params", ELEM__ALONE, params, ELEM__TABLE(elem__relight_fields)));
    if (elem__length(elem__load(params->scene_light.direction)) == 0 &&
        elem__length(elem__load(params->scene_light.color)) > 0)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "params.scene_light.direction is zero");
    relight->params = *params;
    return ELEM_OK;
}

ELEM_API elem_result elem_relight_update(elem_relight *relight, const elem_relight_params *params) {
    ELEM__REQUIRE(relight);
    elem__enter(relight->effect.el, __func__);
    return elem__leave(relight->effect.el, elem__relight_update(relight, params));
}

ELEM_API elem_relight_params elem_relight_get_params(const elem_relight *relight) {
    return relight ? relight->params : elem_relight_defaults();
}

static elem_result elem__relight_spare(elem_relight *relight, const elem_spared_box *boxes,
                                       size_t count) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_spared_box, center, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_spared_box, half_extents, 0, ELEM__FAR)};
    elem_context *el = relight->effect.el;
    ELEM__TRY(elem__check_array(&el->env, "boxes", boxes, count, ELEM_MAX_SPARED_BOXES));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__check_fields(&el->env, "boxes", i, &boxes[i], ELEM__TABLE(fields)));
    for (size_t i = 0; i < count; i++) {
        elem__vec center = elem__point_in(&el->axes, elem__load(boxes[i].center));
        elem__vec half = elem__extents_in(&el->axes, elem__load(boxes[i].half_extents));
        relight->box_low[i] = elem__sub(center, half);
        relight->box_high[i] = elem__add(center, half);
    }
    relight->box_count = (int)count;
    return ELEM_OK;
}

ELEM_API elem_result elem_relight_spare(elem_relight *relight, const elem_spared_box *boxes,
                                        size_t count) {
    ELEM__REQUIRE(relight);
    elem__enter(relight->effect.el, __func__);
    return elem__leave(relight->effect.el, elem__relight_spare(relight, boxes, count));
}

ELEM_API elem_result elem_relight_draw(elem_relight *relight, const elem_view *view) {
    return elem__effect_draw(relight, __func__, view);
}

ELEM_API void elem_relight_destroy(elem_relight *relight) {
    elem__effect_destroy(relight);
}
