#include "world/internal.h"

#define ELEM__BRIGHTEST_LIGHT 1e9 /* output units; a shader can square it */

/* The cd/m2 that 1 stands for in photometric fire and bolts, and in a flash. The first gives a
 * candle about a candela, and the second a stroke 2 km off about 60 lux over a frame. */
#define ELEM__FIRE_LUMINANCE 3000.0
#define ELEM__FLASH_LUMINANCE 60.0
#define ELEM__MOST_GLOW 4096.0 /* keeps flames within half floats */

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

ELEM__PRIVATE elem__light elem__light_make(elem_context *el, double y, double ceiling, int steps,
                                           double exposure) {
    const elem__world *world = el->world;
    elem__light light;
    memset(&light, 0, sizeof light);
    light.y = y;
    light.ceiling = ceiling;
    light.direction = elem__v(0, 1, 0);
    light.up = light.clear_up = elem__v(0.1, 0.1, 0.1);
    light.down = elem__v(0.05, 0.05, 0.05);
    light.exposure = 1;
    for (int step = 0; step < ELEM__LIGHT_STEPS; step++) {
        int skipped = step != ELEM__LIGHT_FLASH &&
                      (step >= steps || (step == ELEM__LIGHT_FOG && el->host_light_set));
        for (elem__effect *effect = world->effects; effect && !skipped; effect = effect->next)
            if (effect->enabled && effect->light[step] &&
                (step != ELEM__LIGHT_FLASH || steps > ELEM__LIGHT_CLOUDS))
                effect->light[step](effect, &light);
    }
    int fixed = (light.from_sky || world->photometric) && world->fixed_exposure > 0;
    if (exposure == 0)
        exposure = (fixed ? world->fixed_exposure : light.exposure) * world->exposure_gain;
    elem__light_expose(&light, exposure);
    if (el->host_light_set)
        elem__light_replace(&light, &world->host_light);
    light.glow = 1;
    if (world->photometric) {
        light.glow = fmin(ELEM__FIRE_LUMINANCE * light.exposure, ELEM__MOST_GLOW);
        light.flash =
            elem__scale(light.flash, light.glow * ELEM__FLASH_LUMINANCE / ELEM__FIRE_LUMINANCE);
        light.daylight = 0;
    }
    light.up = elem__add(light.up, light.flash);
    light.down = elem__add(light.down, elem__scale(light.flash, 0.3));
    /* A flash is not in the ambient table, so it moves the ambient toward the two colours. */
    light.flatness = elem__mix(light.flatness, 1,
                               elem__luminance(light.flash) / (elem__luminance(light.up) + 1e-9));
    return light;
}

static const elem__light *elem__ground_light(elem_context *el) {
    elem__world *world = el->world;
    if (!world->light_known) {
        world->ground_light =
            elem__light_make(el, ELEM__ON_GROUND, ELEM__ON_GROUND, ELEM__LIGHT_STEPS, 0);
        world->light_known = 1;
        world->levels.known = 0;
    }
    return &world->ground_light;
}

static double elem__light_ceiling(const elem_context *el, double eye) {
    return eye - elem__ground_level(el, el->axes.origin.y) > ELEM__HIGH_EYE ? eye : ELEM__ON_GROUND;
}

/* An eye keeps the ground's exposure until its own light asks for a good deal less, so that a view
 * from a hill agrees with elem_get_light. */
static double elem__exposure_at(elem_context *el, double eye) {
    double ground = elem__ground_light(el)->exposure;
    if (el->host_light_set)
        return ground;
    double own = elem__light_make(el, eye, eye, ELEM__LIGHT_STEPS, 0).exposure;
    return fmin(ground, own * elem__mix(1, 1.25, elem__smoothstep(0.3, 0.8, own / ground)));
}

ELEM__PRIVATE const elem__light *elem__shared_light(elem_context *el) {
    return el->world->viewing ? &el->world->light : elem__ground_light(el);
}

ELEM__PRIVATE const elem__light *elem__open_light(elem_context *el) {
    return &el->world->open_light;
}

static elem__light elem__light_until(elem_context *el, double y, int steps) {
    const elem__light *ground = elem__shared_light(el);
    return elem__light_make(el, y, ground->ceiling, steps, ground->exposure);
}

ELEM__PRIVATE elem__light elem__light_at(elem_context *el, elem__vec p) {
    return elem__light_until(el, p.y, ELEM__LIGHT_STEPS);
}

ELEM__PRIVATE elem__light elem__clear_light_at(elem_context *el, double y) {
    return elem__light_until(el, y, ELEM__LIGHT_CLOUDS);
}

static elem__light elem__light_pack(elem_context *el, struct elem_gpu_light *gpu, double y,
                                    int steps, double exposure) {
    elem__light light = elem__light_make(el, y, el->world->light_ceiling, steps, exposure);
    elem__store(gpu->direction, light.direction);
    elem__store(gpu->color, light.color);
    elem__store(gpu->up, light.up);
    elem__store(gpu->down, light.down);
    gpu->exposure = (float)light.exposure;
    gpu->daylight = (float)light.daylight;
    gpu->flatness = (float)light.flatness;
    gpu->fogged = (float)light.fogged;
    return light;
}

ELEM__PRIVATE void elem__light_publish(elem_context *el) {
    elem__world *world = el->world;
    struct elem_gpu_frame *frame = &el->frame;
    double eye = el->camera.eye.y, exposure = elem__exposure_at(el, eye);
    double ceiling = elem__light_ceiling(el, eye);
    world->levels.known &= ceiling == world->light_ceiling;
    world->light_ceiling = ceiling;
    world->light =
        elem__light_pack(el, &frame->light, ELEM__ON_GROUND, ELEM__LIGHT_STEPS, exposure);
    world->open_light =
        elem__light_pack(el, &frame->open_light, ELEM__ON_GROUND, ELEM__LIGHT_FOG, exposure);
    frame->camera.photometric = (float)world->photometric;
    frame->camera.glow = (float)world->light.glow;
    elem__light_pack(el, &frame->eye_light, eye, ELEM__LIGHT_FOG, exposure);
}

static elem_light elem__light_out(const elem_context *el, const elem__light *light) {
    elem_light out;
    memset(&out, 0, sizeof out);
    if (light) {
        elem__store(out.direction, elem__direction_out(&el->axes, light->direction));
        elem__store(out.color, light->color);
        elem__store(out.ambient_up, light->up);
        elem__store(out.ambient_down, light->down);
    }
    return out;
}

ELEM_API elem_light elem_get_light(elem_context *el) {
    return elem__light_out(el, el ? elem__ground_light(el) : NULL);
}

/* A host's point as a height in the whole world. A bad one is logged, and counts as the ground. */
static double elem__light_height(elem_context *el, const char *call, const char *name,
                                 const float point[3]) {
    el->env.call = call;
    for (int i = 0; i < 3; i++)
        if (!point ||
            elem__check_number(&el->env, name, point[i], -ELEM__FAR, ELEM__FAR) != ELEM_OK)
            return ELEM__ON_GROUND;
    return elem__point_in(&el->axes, elem__load(point)).y;
}

ELEM_API elem_light elem_get_light_at(elem_context *el, const float position[3],
                                      const float eye[3]) {
    if (!el || !position) {
        elem__log_null(__func__, el ? "position" : "el");
        return elem_get_light(el);
    }
    double y = elem__light_height(el, __func__, "position", position);
    double from = elem__light_height(el, __func__, "eye", eye);
    elem__light light = elem__light_make(el, y, elem__light_ceiling(el, from), ELEM__LIGHT_STEPS,
                                         elem__exposure_at(el, from));
    return elem__light_out(el, &light);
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

static elem_result elem__set_photometric(elem_context *el, int on) {
    el->world->photometric = on != 0;
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_set_photometric(elem_context *el, int on) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_photometric(el, on));
}

ELEM_API float elem_get_exposure(elem_context *el) {
    return el ? (float)elem__ground_light(el)->exposure : 0;
}

ELEM_API float elem_get_exposure_at(elem_context *el, const float eye[3]) {
    return el ? (float)elem__exposure_at(el, elem__light_height(el, __func__, "eye", eye)) : 0;
}

ELEM_API float elem_tonemap(float radiance) {
    double bend = 1 / (1 - ELEM_GPU_TONE_KNEE) - 1 / (ELEM_GPU_TONE_WHITE - ELEM_GPU_TONE_KNEE);
    double x = fmin(fmax(radiance, 0), ELEM_GPU_TONE_WHITE), t = fmax(x - ELEM_GPU_TONE_KNEE, 0);
    return (float)(fmin(x, ELEM_GPU_TONE_KNEE) + t / (1 + bend * t));
}
