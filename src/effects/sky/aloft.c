/* The sky for an eye that has left the ground. It has its own view table, so the cubemap and the
 * light made from it stay the ground's, whichever views are drawn and in whatever order. */
#include "effects/sky/internal.h"

/* Heights are rounded to steps in which the sky changes by under 1%, the least of them 5 m. Only
 * the horizon's place, in which a step would show, is exact. */
static double elem__sky_rounded_rise(double rise) {
    return 2e3 * (exp2(floor(256 * log2(1 + rise / 2e3) + 0.5) / 256) - 1);
}

ELEM__PRIVATE double elem__sky_eye_height(const elem_sky *sky) {
    return fmax(sky->params.altitude + elem__sky_rise(sky, sky->effect.el->camera.eye.y), 0) / 1e3;
}

ELEM__PRIVATE elem__sky_seen *elem__sky_seen_now(elem_sky *sky) {
    elem__sky_seen *seen = &sky->seen;
    double rise = elem__sky_air_share(&sky->params) > 0
                      ? elem__sky_rounded_rise(elem__sky_rise(sky, sky->effect.el->camera.eye.y))
                      : 0;
    unsigned version = elem__sky_version(sky);
    if (seen->version == version && seen->rise == rise)
        return seen;
    elem__light light = sky->light;
    seen->gpu = sky->gpu;
    if (rise > 0)
        elem__sky_model(&sky->params, rise, &seen->gpu, &light);
    seen->exposure = light.exposure;
    seen->rise = rise;
    seen->version = version;
    return seen;
}

ELEM__PRIVATE elem_result elem__sky_seen_bind(elem_sky *sky) {
    elem__device *gpu = sky->effect.el->gpu;
    const elem__sky_seen *seen = elem__sky_seen_now(sky);
    int own_cubemap = seen->rise > 0 && sky->params.model == ELEM_SKY_GLSL;
    elem__sky_refresh(sky, seen->rise > 0 ? ELEM__SKY_TABLES : ELEM__SKY_CUBEMAP);
    if (own_cubemap && sky->aloft.cubemap.desc.width != sky->cubemap.desc.width)
        ELEM__TRY(elem__texture_make(&sky->effect.owner, &sky->aloft.cubemap, sky->cubemap.desc));
    if (seen->rise > 0 && (sky->aloft.version != seen->version || sky->aloft.rise != seen->rise)) {
        elem__uniforms(gpu, &seen->gpu, sizeof seen->gpu);
        elem__sky_view_into(sky, &sky->aloft.view, seen->gpu.body_count);
        if (own_cubemap)
            elem__sky_cubemap_into(sky, &sky->aloft.cubemap, &sky->aloft.view);
        sky->aloft.version = seen->version;
        sky->aloft.rise = seen->rise;
    }
    elem__bind_texture(gpu, ELEM_GPU_SKY_UNIT_SOURCE, &sky->aloft.view);
    elem__bind_texture(gpu, ELEM_GPU_SKY_UNIT_CUBEMAP,
                       own_cubemap ? &sky->aloft.cubemap : &sky->cubemap);
    return ELEM_OK;
}
