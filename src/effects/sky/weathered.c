/* The reflection and the harmonics that a host gets, under clouds and fog. */
#include "effects/sky/internal.h"

/* Clouds are those around the latest view's eye, or else around the origin. */
static elem_result elem__sky_weathered_view(elem_context *el) {
    elem_view view = el->camera.view;
    if (view.view[15] == 0) {
        view.view[0] = view.view[5] = view.view[10] = view.view[15] = 1;
        view.projection[0] = view.projection[5] = 1;
        view.projection[10] = view.projection[11] = view.projection[14] = -1;
    }
    return elem__view_begin(el, &view);
}

ELEM__PRIVATE elem_result elem__sky_preload(elem__effect *effect) {
    return elem__compute_need(&effect->owner, &((elem_sky *)effect)->weathered.program,
                              "effects/sky/weathered.comp");
}

/* Fills the first `levels`, each with the roughness of that level of the reflection. */
static elem_result elem__sky_weathered_fill(elem_sky *sky, elem__texture *texture,
                                            elem__texture_desc desc, int levels) {
    elem_context *el = sky->effect.el;
    ELEM__TRY(elem__sky_preload(&sky->effect));
    if (!texture->name)
        ELEM__TRY(elem__texture_make(&sky->effect.owner, texture, desc));
    ELEM__TRY(elem__sky_weathered_view(el));
    elem__use(el, &sky->weathered.program);
    for (int level = 0; level < levels; level++) {
        float roughness[4] = {(float)(1 - sqrt(1 - level / (ELEM_GPU_REFLECTION_LEVELS - 1.0)))};
        int groups = (desc.width >> level) / 8;
        elem__uniforms(el->gpu, roughness, sizeof roughness);
        elem__bind_image(el->gpu, 0, texture, level);
        elem__dispatch(el->gpu, groups, groups, 6);
    }
    return ELEM_OK;
}

ELEM__PRIVATE int elem__sky_has_weather(elem_context *el) {
    return !el->host_light_set && (el->cloud_hooks || elem__shared_light(el)->flatness > 0);
}

ELEM__PRIVATE elem_result elem__sky_weather(elem_sky *sky, unsigned wanted) {
    if (wanted == ELEM__SKY_REFLECTION)
        return elem__sky_weathered_fill(sky, &sky->weathered.reflection, sky->reflection.desc,
                                        ELEM_GPU_REFLECTION_LEVELS);
    ELEM__TRY(elem__sky_weathered_fill(sky, &sky->weathered.sharp, sky->small_cubemap.desc, 1));
    elem__device *gpu = sky->effect.el->gpu;
    elem__texture_mipmap(gpu, &sky->weathered.sharp);
    elem__use(sky->effect.el, &sky->programs.harmonics);
    elem__bind_texture(gpu, ELEM_GPU_SKY_UNIT_CUBEMAP, &sky->weathered.sharp);
    elem__bind_storage(gpu, 0, &sky->harmonics);
    elem__dispatch(gpu, 1, 1, 1);
    sky->stale |= ELEM__SKY_HARMONICS; /* the clear sky's are gone */
    return ELEM_OK;
}
