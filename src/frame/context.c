#include "frame/internal.h"

typedef struct elem__whole {
    elem_context el;
    elem__device gpu;
    elem__world world;
    elem__composite composite;
} elem__whole;

static elem_result elem__context_init(elem__whole *whole, const elem_desc *desc) {
    elem_context *el = &whole->el;
    elem__device *gpu = el->gpu = &whole->gpu;
    el->world = &whole->world;
    el->composite = &whole->composite;
    gpu->env = &el->env;
    gpu->debug_groups = !desc->no_debug_groups;
    el->world->exposure_gain = 1;
    el->wind.velocity = elem__v(1, 0, 0);
    el->cloud_base = 1200;
    elem__owner_init(&gpu->owner, gpu);
    elem__owner_init(&el->composite->owner, gpu);
    elem__state_init(&gpu->state, &gpu->gl);
    ELEM__TRY(elem__axes_init(&el->axes, &el->env, desc));
    ELEM__TRY(elem__gl_load(&gpu->gl, &el->env, desc->get_proc));
    elem__enter(el, "elem_create");
    elem_result result = elem__device_init(gpu);
    return elem__leave(el, result == ELEM_OK ? elem__channels_init(el) : result);
}

ELEM_API elem_context *elem_create(const elem_desc *desc) {
    elem_desc defaults;
    memset(&defaults, 0, sizeof defaults);
    if (!desc)
        desc = &defaults;
    elem__env env;
    if (elem__env_init(&env, &desc->callbacks, __func__) != ELEM_OK)
        return NULL;
    elem__whole *whole = (elem__whole *)elem__env_alloc(&env, 1, sizeof *whole);
    if (!whole)
        return NULL;
    whole->el.env = env;
    if (elem__context_init(whole, desc) == ELEM_OK)
        return &whole->el;
    elem_destroy(&whole->el);
    return NULL;
}

ELEM_API void elem_destroy(elem_context *el) {
    if (!el)
        return;
    elem__enter(el, "elem_destroy");
    for (elem__effect *effect = el->world->effects, *next; effect; effect = next) {
        next = effect->next;
        elem__effect_destroy(effect);
    }
    elem_set_timing(el, 0);
    elem__owner_clear(&el->composite->owner);
    elem__owner_clear(&el->gpu->owner);
    elem__leave(el, ELEM_OK);
    elem__env env = el->env;
    elem__env_free(&env, el);
}

ELEM_API const char *elem_last_error(const elem_context *el) {
    return el ? el->env.message : "the context is NULL";
}

ELEM_API elem_result elem_enable(elem_context *el, const void *effect, int enabled) {
    ELEM__REQUIRE(el);
    if (elem__enter(el, __func__) != ELEM_OK)
        return elem__leave(el, ELEM_OK);
    for (elem__effect *known = el->world->effects; known; known = known->next)
        if (known == effect) {
            if (known->enabled != (enabled != 0))
                elem__changed(el);
            known->enabled = enabled != 0;
            return elem__leave(el, ELEM_OK);
        }
    return elem__leave(
        el, ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "effect is NULL or not of this context"));
}

static elem_result elem__set_quality(elem_context *el, elem_quality quality) {
    elem_result first = ELEM_OK;
    ELEM__TRY(elem__check_number(&el->env, "quality", quality, 0, ELEM_QUALITY_HIGH));
    el->quality = quality;
    elem__changed(el);
    for (elem__effect *effect = el->world->effects; effect; effect = effect->next) {
        elem_quality earlier = effect->quality;
        effect->quality = quality;
        elem_result result = effect->tune && earlier != quality ? effect->tune(effect) : ELEM_OK;
        if (result != ELEM_OK)
            effect->quality = earlier;
        first = first == ELEM_OK ? result : first;
    }
    return first;
}

ELEM_API elem_result elem_set_quality(elem_context *el, elem_quality quality) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_quality(el, quality));
}
