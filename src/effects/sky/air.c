#include "effects/sky/air.h"
#include "effects/sky/internal.h"

struct elem_air {
    elem__effect effect;
    elem_air_params params;
    elem__program fill;
    elem__texture table;
    unsigned sky_version; /* that the table was made for */
};

static const elem__field elem__air_fields[] = {
    ELEM__PARAM(elem_air_params, distance_scale, NUMBER, 0, 1e4, 1)};

/* The table holds every direction, so it depends on the sky and not on the view. */
static void elem__air_fill(elem_air *air, elem_sky *sky) {
    elem_context *el = air->effect.el;
    elem__sky_refresh(sky, sky->params.model == ELEM_SKY_ATMOSPHERE ? ELEM__SKY_TABLES
                                                                    : ELEM__SKY_CUBEMAP);
    elem__sky_use(sky, &air->fill);
    elem__uniforms(el->gpu, &sky->gpu, sizeof sky->gpu);
    elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_CUBEMAP, &sky->cubemap);
    elem__bind_image(el->gpu, 0, &air->table, 0);
    elem__dispatch(el->gpu, ELEM_GPU_AIR_COLUMNS / ELEM_GPU_AIR_GROUP_RAYS, ELEM_GPU_AIR_ROWS, 1);
    air->sky_version = sky->version;
}

static elem_result elem__air_prepare(elem__effect *effect, unsigned wanted) {
    elem_air *air = (elem_air *)effect;
    elem_context *el = effect->el;
    elem_sky *sky = elem_get_sky(el);
    (void)wanted;
    if (!sky || !sky->effect.enabled || air->params.distance_scale == 0)
        return ELEM_OK;
    if (air->sky_version != elem__sky_version(sky))
        elem__air_fill(air, sky);
    double scale = air->params.distance_scale;
    el->frame.air.present = 1;
    el->frame.air.reach_per_meter = (float)(scale / ELEM_GPU_AIR_REACH);
    el->frame.air.gain = (float)(elem__shared_light(el)->exposure / sky->light.exposure);
    el->frame.air.extinction = (float)(elem__sky_extinction(sky) / 1e3 * scale);
    elem__publish(el, ELEM__CHANNEL_AIR, air->table.name, 0);
    return ELEM_OK;
}

static elem_result elem__air_draw(elem__effect *effect) {
    elem_context *el = effect->el;
    elem__need(el, ELEM__NEED_VEIL);
    if (el->frame.air.present)
        elem__veil_add(el, ELEM__NEED_AIR);
    return ELEM_OK;
}

static const elem__effect_class elem__air_class = ELEM__CLASS("air", SINGLE);

static elem_result elem__air_init(elem__effect *effect, const void *desc) {
    effect->provides = ELEM__NEED_AIR;
    effect->prepare = elem__air_prepare;
    effect->draw[ELEM__STAGE_VEIL] = elem__air_draw;
    elem_air *air = (elem_air *)effect;
    (void)desc;
    air->params = elem_air_defaults();
    ELEM__TRY(elem__texture_make(
        &effect->owner, &air->table,
        elem__texture_defaults("air", ELEM__GL_TEXTURE_3D, ELEM__GL_RGBA16F, ELEM_GPU_AIR_COLUMNS,
                               ELEM_GPU_AIR_ROWS, 2 * ELEM_GPU_AIR_SLICES)));
    return elem__compute_make(&effect->owner, &air->fill, "effects/sky/air_fill.comp", NULL);
}

ELEM_API elem_air_params elem_air_defaults(void) {
    elem_air_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__air_fields));
    return params;
}

ELEM_API elem_air *elem_air_create(elem_context *el, const elem_air_desc *desc) {
    return (elem_air *)elem__effect_create(el, __func__, &elem__air_class, sizeof(elem_air),
                                           elem__air_init, desc);
}

ELEM_API elem_air *elem_get_air(elem_context *el) {
    return (elem_air *)elem__effect_find(el, &elem__air_class);
}

static elem_result elem__air_update(elem_air *air, const elem_air_params *params) {
    elem_context *el = air->effect.el;
    ELEM__TRY(
        elem__check_fields(&el->env, "params", ELEM__ALONE, params, ELEM__TABLE(elem__air_fields)));
    if (elem__fields_copy(&air->params, params, ELEM__TABLE(elem__air_fields)))
        elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_air_update(elem_air *air, const elem_air_params *params) {
    ELEM__REQUIRE(air);
    elem__enter(air->effect.el, __func__);
    return elem__leave(air->effect.el, elem__air_update(air, params));
}

ELEM_API elem_result elem_air_draw(elem_air *air, const elem_view *view) {
    return elem__effect_draw(air, __func__, view);
}

ELEM_API void elem_air_destroy(elem_air *air) {
    elem__effect_destroy(air);
}
