#include "world/internal.h"

#define ELEM__BRIGHTEST_LIGHT 1e9 /* output units; a shader can square it */

/* An exposure that would pass the limit is lowered, so that the light over it stays true. */
static void elem__light_expose(elem__light *light, double exposure) {
    elem__vec *colors[] = {&light->color, &light->up, &light->down, &light->aloft,
                           &light->clear_up};
    for (size_t i = 0; i < ELEM__COUNT(colors); i++) {
        double most = fmax(colors[i]->x, fmax(colors[i]->y, colors[i]->z));
        if (most * exposure > ELEM__BRIGHTEST_LIGHT)
            exposure = ELEM__BRIGHTEST_LIGHT / most;
    }
    for (size_t i = 0; i < ELEM__COUNT(colors); i++)
        *colors[i] = elem__scale(*colors[i], exposure);
    light->exposure = exposure;
}

static void elem__light_replace(elem__light *light, const elem__light *host) {
    light->direction = host->direction;
    light->color = light->aloft = host->color;
    light->up = light->clear_up = host->up;
    light->down = host->down;
    light->flatness = 1;
    light->daylight = elem__smoothstep(0.1, 1,
                                       elem__luminance(host->up) + elem__luminance(host->color) *
                                                                       fmax(host->direction.y, 0));
}

static void elem__light_make(elem_context *el, elem__light *light, int with_fog) {
    memset(light, 0, sizeof *light);
    light->direction = elem__v(0, 1, 0);
    light->up = light->clear_up = elem__v(0.1, 0.1, 0.1);
    light->down = elem__v(0.05, 0.05, 0.05);
    light->exposure = 1;
    for (int step = 0; step < ELEM__LIGHT_STEPS; step++)
        for (elem__effect *effect = el->world->effects; effect; effect = effect->next)
            if (effect->enabled && effect->light[step] && (with_fog || step != ELEM__LIGHT_FOG))
                effect->light[step](effect, light);
    int fixed = light->from_sky && el->world->fixed_exposure > 0;
    elem__light_expose(light, (fixed ? el->world->fixed_exposure : light->exposure) *
                                  el->world->exposure_gain);
    if (el->host_light_set)
        elem__light_replace(light, &el->world->host_light);
    light->up = elem__add(light->up, light->flash);
    light->down = elem__add(light->down, elem__scale(light->flash, 0.3));
}

ELEM__PRIVATE const elem__light *elem__shared_light(elem_context *el) {
    if (!el->world->light_known) {
        elem__light_make(el, &el->world->light, !el->host_light_set);
        elem__light_make(el, &el->world->open_light, 0);
        el->world->light_known = 1;
    }
    return &el->world->light;
}

ELEM__PRIVATE const elem__light *elem__open_light(elem_context *el) {
    elem__shared_light(el);
    return &el->world->open_light;
}

static void elem__light_pack(struct elem_gpu_light *gpu, const elem__light *light) {
    /* A flash is not in the ambient table, so it moves the ambient toward the two colours. */
    double flash = elem__luminance(light->flash) / (elem__luminance(light->up) + 1e-9);
    elem__store(gpu->direction, light->direction);
    elem__store(gpu->color, light->color);
    elem__store(gpu->up, light->up);
    elem__store(gpu->down, light->down);
    gpu->exposure = (float)light->exposure;
    gpu->daylight = (float)light->daylight;
    gpu->flatness = (float)elem__mix(light->flatness, 1, flash);
    gpu->fogged = (float)light->fogged;
}

ELEM__PRIVATE void elem__light_publish(elem_context *el) {
    elem__light_pack(&el->frame.light, elem__shared_light(el));
    elem__light_pack(&el->frame.open_light, elem__open_light(el));
}

ELEM_API elem_light elem_get_light(elem_context *el) {
    elem_light out;
    memset(&out, 0, sizeof out);
    if (el) {
        const elem__light *light = elem__shared_light(el);
        elem__store(out.direction, elem__direction_out(&el->axes, light->direction));
        elem__store(out.color, light->color);
        elem__store(out.ambient_up, light->up);
        elem__store(out.ambient_down, light->down);
    }
    return out;
}

static elem_result elem__set_light(elem_context *el, const elem_light *light) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_light, direction, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_light, color, 0, ELEM__BRIGHTEST_LIGHT),
        ELEM__FIELD(elem_light, ambient_up, 0, ELEM__BRIGHTEST_LIGHT),
        ELEM__FIELD(elem_light, ambient_down, 0, ELEM__BRIGHTEST_LIGHT)};
    if (light) {
        ELEM__TRY(
            elem__check_fields(&el->env, "light", ELEM__ALONE, light, fields, ELEM__COUNT(fields)));
        elem__vec direction = elem__direction_in(&el->axes, elem__load(light->direction));
        if (elem__length(direction) == 0 && elem__length(elem__load(light->color)) > 0)
            return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "light.direction is zero");
        el->world->host_light.direction =
            elem__length(direction) > 0 ? elem__normalize(direction) : elem__v(0, 1, 0);
        el->world->host_light.color = elem__load(light->color);
        el->world->host_light.up = elem__load(light->ambient_up);
        el->world->host_light.down = elem__load(light->ambient_down);
    }
    el->host_light_set = light != NULL;
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_set_light(elem_context *el, const elem_light *light) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_light(el, light));
}

static elem_result elem__set_exposure(elem_context *el, float fixed, float bias_stops) {
    ELEM__TRY(elem__check_number(&el->env, "fixed", fixed, 0, 1e6));
    ELEM__TRY(elem__check_number(&el->env, "bias_stops", bias_stops, -20, 20));
    el->world->fixed_exposure = fixed;
    el->world->exposure_gain = pow(2, bias_stops);
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_set_exposure(elem_context *el, float fixed, float bias_stops) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_exposure(el, fixed, bias_stops));
}

ELEM_API float elem_get_exposure(elem_context *el) {
    return el ? (float)elem__shared_light(el)->exposure : 0;
}

ELEM_API float elem_tonemap(float radiance) {
    double bend = 1 / (1 - ELEM_GPU_TONE_KNEE) - 1 / (ELEM_GPU_TONE_WHITE - ELEM_GPU_TONE_KNEE);
    double x = fmin(fmax(radiance, 0), ELEM_GPU_TONE_WHITE), t = fmax(x - ELEM_GPU_TONE_KNEE, 0);
    return (float)(fmin(x, ELEM_GPU_TONE_KNEE) + t / (1 + bend * t));
}
