#include "world/internal.h"

static elem_result elem__effect_add(elem_context *el, const elem__effect_class *type, size_t size,
                                    elem__effect **made) {
    elem__effect **link = &el->world->effects;
    for (; *link; link = &(*link)->next)
        if ((*link)->type == type && type->single)
            return ELEM__FAIL(&el->env, ELEM_ERROR_LIMIT,
                              "this context already has its %s; a second takes a second context",
                              type->name);
    elem__effect *effect = (elem__effect *)elem__env_alloc(&el->env, 1, size);
    if (!effect)
        return ELEM_ERROR_MEMORY;
    elem__owner_init(&effect->owner, el->gpu);
    effect->el = el;
    effect->type = type;
    effect->quality = el->quality;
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
    elem_result result = elem__enter(el, call);
    if (result == ELEM_OK)
        result = elem__effect_add(el, type, size, &effect);
    if (result == ELEM_OK)
        result = init(effect, desc);
    if (result == ELEM_OK)
        result = el->gpu->late_failure;
    if (result == ELEM_OK)
        effect->enabled = 1;
    else
        elem__effect_destroy(effect);
    elem__changed(el);
    return elem__leave(el, result) == ELEM_OK ? effect : NULL;
}

ELEM__PRIVATE void elem__effect_bake(elem__effect *effect) {
    if (!effect->bake)
        return;
    effect->bake(effect);
    if (!effect->el->gpu->program_broken)
        effect->bake = NULL;
}

ELEM__PRIVATE void elem__effect_destroy(void *handle) {
    elem__effect *effect = (elem__effect *)handle;
    if (!effect)
        return;
    elem_context *el = effect->el;
    elem__enter(el, "an effect's _destroy");
    elem__effect **link = &el->world->effects;
    while (*link != effect)
        link = &(*link)->next;
    *link = effect->next;
    if (effect->destroy)
        effect->destroy(effect);
    if (el->generated_by == effect)
        el->generated_by = NULL;
    memset(el->world->channels, 0, sizeof el->world->channels);
    elem__owner_clear(&effect->owner);
    elem__env_free(&el->env, effect);
    elem__changed(el);
    elem__leave(el, ELEM_OK);
}

ELEM__PRIVATE void *elem__effect_find(const elem_context *el, const elem__effect_class *type) {
    elem__effect *effect = el ? el->world->effects : NULL;
    while (effect && effect->type != type)
        effect = effect->next;
    return effect;
}

ELEM__PRIVATE elem_result elem__effect_quality(elem__effect *effect, elem_quality of_desc) {
    ELEM__TRY(elem__check_number(&effect->el->env, "desc.quality", of_desc, 0, ELEM_QUALITY_HIGH));
    if (of_desc != ELEM_QUALITY_MEDIUM)
        effect->quality = of_desc;
    return ELEM_OK;
}
