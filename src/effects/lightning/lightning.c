#include "effects/lightning/internal.h"

static const elem__field elem__lightning_fields[] = {
    ELEM__PARAM(elem_lightning_params, rate, NUMBER, 0, 60 / ELEM__LIGHTNING_SLOT, 10),
    ELEM__PARAM(elem_lightning_params, center, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_lightning_params, least_distance, NUMBER, 0, 1e5, 600),
    ELEM__PARAM(elem_lightning_params, most_distance, NUMBER, 0, 1e5, 3000),
    ELEM__PARAM(elem_lightning_params, base_height, NUMBER, 0, 20000, 0),
    ELEM__PARAM(elem_lightning_params, ground_share, NUMBER, 0, 1, 0.6f),
    ELEM__PARAM(elem_lightning_params, flashes, NUMBER, 1, 8, 3),
    ELEM__PARAM(elem_lightning_params, brightness, NUMBER, 0, 100, 1),
    ELEM__PARAM(elem_lightning_params, color, NUMBER, 0, 1, 0.72f, 0.74f, 1)};

static void elem__lightning_light(elem__effect *effect, elem__light *light) {
    const elem_lightning *lightning = (const elem_lightning *)effect;
    elem__lightning_strike strike;
    double brightness = elem__lightning_now(lightning, &strike), away = strike.distance / 4000;
    light->flash =
        elem__scale(elem__load(lightning->params.color),
                    brightness * elem__mix(0.25, 0.45, strike.grounded) / (1 + away * away));
    light->flash_at = strike.in_cloud;
}

static elem_result elem__lightning_draw(elem__effect *effect) {
    elem_lightning *lightning = (elem_lightning *)effect;
    elem_context *el = effect->el;
    elem__lightning_strike strike;
    double brightness = elem__lightning_now(lightning, &strike);
    if (brightness * strike.grounded <= 0)
        return ELEM_OK;
    elem__need(el, ELEM__NEED_VEIL);
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OVER, ELEM__DEPTH_IN_FRONT);
    raster.reads_depth = elem__tests_itself(el);
    raster.clamps_depth = raster.clips = 1;
    ELEM__TRY(elem__raster_begin(el, &raster));
    struct elem_gpu_bolt *bolt = &lightning->bolt;
    elem__lightning_grow(bolt, strike.seed);
    elem__store(bolt->foot, elem__sub(strike.foot, el->camera.eye));
    bolt->height = (float)strike.height;
    brightness *= fmin(elem__shared_light(el)->glow, 256); /* its core stays within half floats */
    elem__store(bolt->color,
                elem__scale(elem__load(lightning->params.color), brightness * strike.grounded));
    bolt->branches = (float)exp(-(el->time - strike.time) / 0.08); /* later flashes have none */
    elem__use(el, &lightning->program);
    elem__uniforms(el->gpu, bolt, sizeof *bolt);
    elem__draw_strips(el->gpu, 4, ELEM_GPU_BOLT_CORES + ELEM_GPU_BOLT_GLOWS + ELEM_GPU_BOLT_HALOS);
    return ELEM_OK;
}

static const elem__effect_class elem__lightning_class = ELEM__CLASS("lightning", SINGLE);

static elem_result elem__lightning_init(elem__effect *effect, const void *desc) {
    elem_lightning *lightning = (elem_lightning *)effect;
    effect->draw[ELEM__STAGE_FAR] = elem__lightning_draw;
    effect->light[ELEM__LIGHT_FLASH] = elem__lightning_light;
    lightning->seed = desc ? ((const elem_lightning_desc *)desc)->seed : 0;
    lightning->params = elem_lightning_defaults();
    lightning->axes = effect->el->axes;
    return elem__program_make(&effect->owner, &lightning->program, "effects/lightning/draw.vert",
                              "effects/lightning/draw.frag", NULL);
}

static elem_result elem__lightning_update(elem_lightning *lightning,
                                          const elem_lightning_params *params) {
    elem_context *el = lightning->effect.el;
    if (!params)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "params is NULL");
    /* A centre that only comes back from _get_params is kept as it was given: far from the origin
     * it would be rounded, or out of range. */
    elem_lightning_params next = *params, now = elem_lightning_get_params(lightning);
    int stays = next.center[0] == now.center[0] && next.center[1] == now.center[1] &&
                next.center[2] == now.center[2];
    if (stays)
        memcpy(next.center, lightning->params.center, sizeof next.center);
    ELEM__TRY(elem__check_fields(&el->env, "params", ELEM__ALONE, &next,
                                 ELEM__TABLE(elem__lightning_fields)));
    if (next.least_distance > next.most_distance)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "params.least_distance is past params.most_distance");
    if (elem__fields_copy(&lightning->params, &next, ELEM__TABLE(elem__lightning_fields)) || !stays)
        elem__changed(el);
    if (!stays)
        lightning->axes = el->axes;
    return ELEM_OK;
}

ELEM_API elem_lightning_params elem_lightning_defaults(void) {
    elem_lightning_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__lightning_fields));
    return params;
}

ELEM_API elem_lightning *elem_lightning_create(elem_context *el, const elem_lightning_desc *desc) {
    return (elem_lightning *)elem__effect_create(
        el, __func__, &elem__lightning_class, sizeof(elem_lightning), elem__lightning_init, desc);
}

ELEM_API elem_lightning *elem_get_lightning(elem_context *el) {
    return (elem_lightning *)elem__effect_find(el, &elem__lightning_class);
}

ELEM_API elem_result elem_lightning_update(elem_lightning *lightning,
                                           const elem_lightning_params *params) {
    ELEM__REQUIRE(lightning);
    elem_context *el = lightning->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__lightning_update(lightning, params));
}

ELEM_API elem_lightning_params elem_lightning_get_params(const elem_lightning *lightning) {
    if (!lightning)
        return elem_lightning_defaults();
    elem_lightning_params params = lightning->params;
    elem__fields_convert(&params, &lightning->axes, &lightning->effect.el->axes,
                         ELEM__TABLE(elem__lightning_fields));
    return params;
}

ELEM_API elem_result elem_lightning_draw(elem_lightning *lightning, const elem_view *view) {
    return elem__effect_draw(lightning, __func__, view);
}

ELEM_API void elem_lightning_destroy(elem_lightning *lightning) {
    elem__effect_destroy(lightning);
}
