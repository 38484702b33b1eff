#include "core/internal.h"

ELEM__PRIVATE void elem__enter(elem_context *el, const char *call) {
    if (el->call_depth++ == 0) {
        el->env.call = call;
        el->draws_in_flight = 1;
        el->late_failure = ELEM_OK;
    }
}

ELEM__PRIVATE elem_result elem__leave(elem_context *el, elem_result result) {
    if (--el->call_depth == 0) {
        elem__layer_close(el);
        elem__restore_draw_buffers(el);
        el->layer.depth = NULL;
        elem__state_restore(&el->state);
    }
    return result != ELEM_OK ? result : el->late_failure;
}

ELEM__PRIVATE void elem__changed(elem_context *el) {
    el->light_known = el->view_known = 0;
}

static elem_result elem__context_init(elem_context *el, const elem_desc *desc) {
    el->owner.el = el;
    el->debug_groups = !desc->no_debug_groups;
    el->exposure_gain = 1;
    el->wind.velocity = elem__v(1, 0, 0);
    elem__state_init(&el->state, &el->gl);
    ELEM__TRY(elem__axes_init(&el->axes, &el->env, desc));
    ELEM__TRY(elem__gl_load(&el->gl, &el->env, desc->get_proc));
    elem__enter(el, "elem_create");
    return elem__leave(el, elem__shared_init(el));
}

ELEM_API elem_context *elem_create(const elem_desc *desc) {
    elem_desc defaults;
    memset(&defaults, 0, sizeof defaults);
    if (!desc)
        desc = &defaults;
    elem__env env;
    if (elem__env_init(&env, &desc->callbacks, __func__) != ELEM_OK)
        return NULL;
    elem_context *el = (elem_context *)elem__env_alloc(&env, 1, sizeof *el);
    if (!el)
        return NULL;
    el->env = env;
    if (elem__context_init(el, desc) == ELEM_OK)
        return el;
    elem_destroy(el);
    return NULL;
}

ELEM_API void elem_destroy(elem_context *el) {
    if (!el)
        return;
    for (elem__effect *effect = el->effects, *next; effect; effect = next) {
        next = effect->next;
        elem__effect_destroy(effect);
    }
    elem_set_timing(el, 0);
    elem__owner_clear(&el->owner);
    elem__env env = el->env;
    elem__env_free(&env, el);
}

ELEM_API const char *elem_last_error(const elem_context *el) {
    return el ? el->env.message : "the context is NULL";
}

static elem_result elem__effect_add(elem_context *el, const elem__effect_class *type, size_t size,
                                    elem__effect **made) {
    elem__effect **link = &el->effects;
    for (; *link && (*link)->type->stage <= type->stage; link = &(*link)->next)
        if ((*link)->type == type && type->single)
            return ELEM__FAIL(&el->env, ELEM_ERROR_LIMIT,
                              "this context already has its %s; a second takes a second context",
                              type->name);
    elem__effect *effect = (elem__effect *)elem__env_alloc(&el->env, 1, size);
    if (!effect)
        return ELEM_ERROR_MEMORY;
    effect->owner.el = el;
    effect->type = type;
    effect->next = *link;
    *made = *link = effect;
    return ELEM_OK;
}

ELEM__PRIVATE void *elem__effect_create(elem_context *el, const char *call,
                                        const elem__effect_class *type, size_t size,
                                        elem_result (*init)(elem__effect *, const void *desc),
                                        const void *desc) {
    if (!el) {
        elem__log_null(call, "the context");
        return NULL;
    }
    elem__effect *effect = NULL;
    elem__enter(el, call);
    elem_result result = elem__effect_add(el, type, size, &effect);
    if (result == ELEM_OK)
        result = init(effect, desc);
    if (result == ELEM_OK)
        result = el->late_failure;
    if (result == ELEM_OK)
        effect->enabled = 1;
    else
        elem__effect_destroy(effect);
    elem__changed(el);
    return elem__leave(el, result) == ELEM_OK ? effect : NULL;
}

ELEM__PRIVATE void elem__effect_destroy(void *handle) {
    elem__effect *effect = (elem__effect *)handle;
    if (!effect)
        return;
    elem_context *el = effect->owner.el;
    elem__effect **link = &el->effects;
    while (*link != effect)
        link = &(*link)->next;
    *link = effect->next;
    if (effect->type->destroy)
        effect->type->destroy(effect);
    if (el->generated_by == effect)
        el->generated_by = NULL;
    memset(el->shared_textures, 0, sizeof el->shared_textures);
    elem__owner_clear(&effect->owner);
    elem__env_free(&el->env, effect);
    elem__changed(el);
}

ELEM_API elem_result elem_enable(elem_context *el, const void *effect, int enabled) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    for (elem__effect *known = el->effects; known; known = known->next)
        if (known == effect) {
            if (known->enabled != (enabled != 0))
                elem__changed(el);
            known->enabled = enabled != 0;
            return elem__leave(el, ELEM_OK);
        }
    return elem__leave(
        el, ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "effect is NULL or not of this context"));
}
