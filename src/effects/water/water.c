/* The water effect and its parameters. */
#include "effects/water/internal.h"

static const elem__field elem__water_fields[] = {
    ELEM__PARAM(elem_water_params, level, HEIGHT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_water_params, center, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_water_params, radius, LENGTH, 0, ELEM__FAR, 0),
    ELEM__PARAM(elem_water_params, color, NUMBER, 0, 1, 0.006f, 0.028f, 0.034f),
    ELEM__PARAM(elem_water_params, clarity, LENGTH, ELEM__TINY, ELEM__FAR, 9),
    ELEM__PARAM(elem_water_params, waves, NUMBER, 0, 4, 1),
    ELEM__PARAM(elem_water_params, wave_length, LENGTH, ELEM__TINY, ELEM__FAR, 6),
    ELEM__PARAM(elem_water_params, foam, NUMBER, 0, 4, 1),
    ELEM__PARAM(elem_water_params, ice, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_water_params, rain, NUMBER, 0, 1e5, 0),
    ELEM__PARAM(elem_water_params, manning, NUMBER, 0, 1, 0.03f),
    ELEM__PARAM(elem_water_params, evaporation, NUMBER, 0, 1e5, 0),
    ELEM__PARAM(elem_water_params, infiltration, NUMBER, 0, 1e5, 0),
    ELEM__PARAM(elem_water_params, melt, NUMBER, 0, 1e5, 0),
    ELEM__PARAM(elem_water_params, melt_height, HEIGHT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_water_params, open_edges, INTEGER, -2147483648.0, 2147483647.0, 0),
    ELEM__PARAM(elem_water_params, sea, INTEGER, -2147483648.0, 2147483647.0, 0),
    ELEM__PARAM(elem_water_params, wear, NUMBER, 0, 100, 0),
    ELEM__PARAM(elem_water_params, top_speed, LENGTH, ELEM__TINY, ELEM__FAR, 25)};

static const elem__effect_class elem__water_class = ELEM__CLASS("water", SINGLE);

ELEM__PRIVATE double elem__water_height_in(const elem_water *water, float height) {
    return water->axes.origin.y + height * water->axes.meters;
}

ELEM__PRIVATE int elem__water_still_at(const elem_water *water, elem__vec p) {
    elem__vec away = elem__sub(p, elem__point_in(&water->axes, elem__load(water->params.center)));
    if (water->grid.size[0] && !water->params.sea)
        return 0;
    return water->params.radius == 0 ||
           hypot(away.x, away.z) < water->params.radius * water->axes.meters;
}

ELEM__PRIVATE elem_result elem__water_check_position(elem_water *water, const float *position) {
    elem__env *env = &water->effect.el->env;
    ELEM__TRY(elem__check_array(env, "position", position, 3, 3));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(env, "position", position[i], -ELEM__FAR, ELEM__FAR));
    return ELEM_OK;
}

static elem_result elem__water_prepare(elem__effect *effect, unsigned wanted) {
    elem_water *water = (elem_water *)effect;
    elem_context *el = effect->el;
    const elem__water_grid *grid = &water->grid;
    const elem_water_params *params = &water->params;
    struct elem_gpu_water *gpu = &el->frame.water;
    elem__vec eye = el->camera.eye;
    (void)wanted;
    if (grid->size[0] && !(el->land && el->land->id == grid->land_id))
        return ELEM_OK; /* the draw says why */
    if (!grid->size[0] || params->sea) {
        elem__vec center = elem__sub(elem__point_in(&water->axes, elem__load(params->center)), eye);
        gpu->center[0] = params->radius > 0 ? (float)center.x : 0;
        gpu->center[1] = params->radius > 0 ? (float)center.z : 0;
        gpu->radius = params->radius > 0 ? (float)(params->radius * water->axes.meters) : 1e18f;
        gpu->level = (float)(elem__water_height_in(water, params->level) - eye.y);
    }
    gpu->present = 1;
    if (!grid->size[0])
        return ELEM_OK;
    eye = elem__sub(eye, grid->corner);
    for (int i = 0; i < 2; i++) {
        double extent = grid->size[i] * grid->cell[i];
        gpu->uv_per_meter[i] = (float)(1 / extent);
        gpu->uv_at_eye[i] = (float)((i ? eye.z : eye.x) / extent);
    }
    gpu->datum = (float)-eye.y;
    elem__publish(el, ELEM__CHANNEL_WATER, grid->surface.name, 0);
    return elem__water_follow_land(water);
}

static void elem__water_release(elem__effect *effect) {
    elem__readback_cancel(effect->el->gpu, &((elem_water *)effect)->grid.copy.readback);
    effect->el->water = NULL;
}

static elem_result elem__water_init(elem__effect *effect, const void *given) {
    const elem_water_desc none = {0, ELEM_QUALITY_MEDIUM},
                          *desc = given ? (const elem_water_desc *)given : &none;
    elem_water *water = (elem_water *)effect;
    elem_context *el = effect->el;
    elem__axes plain = elem__axes_plain(&el->axes);
    ELEM__TRY(elem__effect_quality(effect, desc->quality));
    effect->provides = ELEM__NEED_WATER;
    effect->prepare = elem__water_prepare;
    effect->destroy = elem__water_release;
    water->axes = el->axes;
    water->params = elem_water_defaults();
    elem__fields_convert(&water->params, &plain, &el->axes, ELEM__TABLE(elem__water_fields));
    if (el->land && !desc->still)
        ELEM__TRY(elem__water_grid_init(water));
    water->hook.effect = effect;
    water->hook.level_at = elem__water_level_at;
    el->water = &water->hook;
    return elem__water_look_init(water);
}

static elem_result elem__water_update(elem_water *water, const elem_water_params *params) {
    elem_context *el = water->effect.el;
    ELEM__TRY(elem__check_fields(&el->env, "params", ELEM__ALONE, params,
                                 ELEM__TABLE(elem__water_fields)));
    if (water->grid.size[0] && params->sea && !water->params.sea)
        ELEM__TRY(elem__water_flood(water, el->axes.origin.y + params->level * el->axes.meters));
    if (elem__fields_copy(&water->params, params, ELEM__TABLE(elem__water_fields)) ||
        elem__length(elem__sub(water->axes.origin, el->axes.origin)) > 0)
        elem__changed(el);
    water->axes = el->axes;
    return ELEM_OK;
}

ELEM_API elem_water_params elem_water_defaults(void) {
    elem_water_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__water_fields));
    return params;
}

ELEM_API elem_water *elem_water_create(elem_context *el, const elem_water_desc *desc) {
    return (elem_water *)elem__effect_create(el, __func__, &elem__water_class, sizeof(elem_water),
                                             elem__water_init, desc);
}

ELEM_API elem_water *elem_get_water(elem_context *el) {
    return (elem_water *)elem__effect_find(el, &elem__water_class);
}

ELEM_API elem_result elem_water_update(elem_water *water, const elem_water_params *params) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_update(water, params));
}

ELEM_API elem_water_params elem_water_get_params(const elem_water *water) {
    if (!water)
        return elem_water_defaults();
    const elem__axes *now = &water->effect.el->axes;
    elem_water_params params = water->params;
    elem__fields_convert(&params, &water->axes, now, ELEM__TABLE(elem__water_fields));
    /* What is not in use stays as given, so that no shift of the origin takes it out of range. */
    if (params.radius == 0)
        memcpy(params.center, water->params.center, sizeof params.center);
    return params;
}

ELEM_API elem_result elem_water_draw(elem_water *water, const elem_view *view) {
    return elem__effect_draw(water, __func__, view);
}

ELEM_API void elem_water_destroy(elem_water *water) {
    elem__effect_destroy(water);
}
