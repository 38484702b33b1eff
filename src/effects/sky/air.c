#include "effects/sky/air.h"
#include "effects/sky/internal.h"

struct elem_air {
    elem__effect effect;
    elem_air_params params;
    elem__program fill;
    elem__texture table;
    unsigned sky_version; /* these two are what the table was made for */
    double rise;
};

static const elem__field elem__air_fields[] = {
    ELEM__PARAM(elem_air_params, distance_scale, NUMBER, 0, 1e4, 1)};

/* See elem_gpu_air. Each part of a ray gets slices by the root of its length. */
static void elem__air_layout(const struct elem_gpu_sky *sky, double height,
                             struct elem_gpu_air *out) {
    double radius = sky->air.radius, top = sky->air.top;
    double to_horizon = sqrt(height * (2 * radius + height)) + 1e-3;
    double to_rim = sqrt(fmax((height - top) * (2 * radius + height + top), 0));
    double nearby = to_horizon - to_rim, reach = fmax(nearby, ELEM_GPU_AIR_REACH);
    out->radius = (float)(radius + height);
    out->horizon = (float)elem__sky_horizon(&sky->air, height);
    out->to_horizon = (float)to_horizon;
    out->to_rim = (float)to_rim;
    out->reach = (float)reach;
    out->near_slices = (float)ceil((ELEM_GPU_AIR_SLICES - 1) / (1 + 0.7 * sqrt(reach / nearby)));
}

/* The table holds every direction, so it depends on the sky and the eye's height alone. */
static void elem__air_fill(elem_air *air, elem_sky *sky) {
    elem_context *el = air->effect.el;
    struct elem_gpu_air_fill uniforms;
    uniforms.sky = sky->seen.gpu;
    uniforms.air = el->frame.air;
    elem__sky_use(sky, &air->fill);
    elem__uniforms(el->gpu, &uniforms, sizeof uniforms);
    elem__bind_image(el->gpu, 0, &air->table, 0);
    elem__dispatch(el->gpu, ELEM_GPU_AIR_COLUMNS / ELEM_GPU_AIR_GROUP_RAYS, ELEM_GPU_AIR_ROWS, 1);
    air->sky_version = sky->version;
    air->rise = sky->seen.rise;
}

static elem_result elem__air_prepare(elem__effect *effect, unsigned wanted) {
    elem_air *air = (elem_air *)effect;
    elem_context *el = effect->el;
    elem_sky *sky = elem_get_sky(el);
    (void)wanted;
    if (!sky || !sky->effect.enabled || air->params.distance_scale == 0)
        return ELEM_OK;
    const elem__sky_seen *seen = elem__sky_seen_now(sky);
    double scale = air->params.distance_scale;
    elem__air_layout(&seen->gpu, seen->gpu.height, &el->frame.air);
    if (air->sky_version != seen->version || air->rise != seen->rise) {
        ELEM__TRY(elem__sky_seen_bind(sky));
        elem__air_fill(air, sky);
    }
    /* The table is for a rounded height, but the ground must lie on its slice exactly. */
    if (seen->rise > 0) {
        float slices = el->frame.air.near_slices;
        elem__air_layout(&seen->gpu, elem__sky_eye_height(sky), &el->frame.air);
        el->frame.air.near_slices = slices;
    }
    el->frame.air.present = 1;
    el->frame.air.km_per_meter = (float)(scale / 1e3);
    el->frame.air.gain = (float)(elem__shared_light(el)->exposure / seen->exposure);
    el->frame.air.extinction = (float)(elem__sky_extinction(&sky->gpu) / 1e3 * scale);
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
