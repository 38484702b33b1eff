#include "effects/relight/internal.h"

static const elem__field elem__firelight_fields[] = {
    ELEM__PARAM(elem_firelight_params, strength, NUMBER, 0, 100, 1),
    ELEM__PARAM(elem_firelight_params, least_light, NUMBER, 1e-4, 1e4, 0.01f)};

static elem_result elem__firelight_draw(elem__effect *effect) {
    const elem_firelight *firelight = (const elem_firelight *)effect;
    elem_context *el = effect->el;
    if (el->frame.composite.relit) /* which has cast the lamps' light already */
        return ELEM_OK;
    elem__need(el, ELEM__NEED_LAMPS);
    if (el->lamp_count == 0 || firelight->params.strength == 0)
        return ELEM_OK;
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_GAIN, ELEM__DEPTH_ALWAYS);
    raster.reads_depth = 1;
    ELEM__TRY(elem__raster_begin(el, &raster));
    struct elem_gpu_firelight uniforms;
    memset(&uniforms, 0, sizeof uniforms);
    memcpy(uniforms.area, el->target.area, sizeof uniforms.area);
    uniforms.strength = firelight->params.strength;
    uniforms.least_light = firelight->params.least_light;
    ELEM__TRY(elem__normals_need(el, NULL));
    const elem__texture *layer = elem__picture_layer(el);
    const int *area = uniforms.area;
    elem__use(el, layer ? &firelight->on_layer : &firelight->program);
    elem__uniforms(el->gpu, &uniforms, sizeof uniforms);
    if (layer) {
        elem__bind_image(el->gpu, 0, layer, 0);
        elem__dispatch(el->gpu, elem__groups(area[2] - area[0], ELEM_GPU_RELIGHT_GROUP),
                       elem__groups(area[3] - area[1], ELEM_GPU_RELIGHT_GROUP), 1);
    } else {
        elem__draw_strips(el->gpu, 3, 1);
    }
    return ELEM_OK;
}

static const elem__effect_class elem__firelight_class = ELEM__CLASS("firelight", SINGLE);

static elem_result elem__firelight_init(elem__effect *effect, const void *desc) {
    effect->draw[ELEM__STAGE_FIRELIGHT] = elem__firelight_draw;
    elem_firelight *firelight = (elem_firelight *)effect;
    (void)desc;
    firelight->params = elem_firelight_defaults();
    ELEM__TRY(elem__program_make(&effect->owner, &firelight->program, "frame/screen.vert",
                                 "effects/relight/firelight.frag", NULL));
    return elem__compute_make(&effect->owner, &firelight->on_layer,
                              "effects/relight/firelight.comp", NULL);
}

ELEM_API elem_firelight_params elem_firelight_defaults(void) {
    elem_firelight_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__firelight_fields));
    return params;
}

ELEM_API elem_firelight *elem_firelight_create(elem_context *el, const elem_firelight_desc *desc) {
    return (elem_firelight *)elem__effect_create(
        el, __func__, &elem__firelight_class, sizeof(elem_firelight), elem__firelight_init, desc);
}

ELEM_API elem_result elem_firelight_update(elem_firelight *firelight,
                                           const elem_firelight_params *params) {
    ELEM__REQUIRE(firelight);
    elem_context *el = firelight->effect.el;
    elem__enter(el, __func__);
    elem_result result = elem__check_fields(&el->env, "params", ELEM__ALONE, params,
                                            ELEM__TABLE(elem__firelight_fields));
    if (result == ELEM_OK)
        firelight->params = *params;
    return elem__leave(el, result);
}

ELEM_API elem_result elem_firelight_draw(elem_firelight *firelight, const elem_view *view) {
    return elem__effect_draw(firelight, __func__, view);
}

ELEM_API void elem_firelight_destroy(elem_firelight *firelight) {
    elem__effect_destroy(firelight);
}
