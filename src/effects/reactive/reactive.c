/* Compares the picture before and after the transparent effects. */
#include "effects/reactive/internal.h"

static elem_result elem__reactive_grow(elem_reactive *reactive, elem__texture *texture,
                                       const char *label, unsigned format) {
    const int *area = reactive->effect.el->target.area;
    if (texture->desc.width >= area[2] && texture->desc.height >= area[3])
        return ELEM_OK;
    return elem__texture_make(&reactive->effect.owner, texture,
                              elem__texture_defaults(label, ELEM__GL_TEXTURE_2D, format,
                                                     (int)fmax(area[2], texture->desc.width),
                                                     (int)fmax(area[3], texture->desc.height), 1));
}

static elem_result elem__reactive_pass(elem_reactive *reactive, int compares) {
    elem_context *el = reactive->effect.el;
    const elem__texture *picture;
    struct elem_gpu_reactive pass;
    memset(&pass, 0, sizeof pass);
    memcpy(pass.area, el->target.area, sizeof pass.area);
    pass.compares = compares;
    ELEM__TRY(elem__reactive_grow(reactive, &reactive->before, "opaque picture", ELEM__GL_RGBA16F));
    ELEM__TRY(elem__reactive_grow(reactive, &reactive->mask, "reactive mask", ELEM__GL_R8));
    ELEM__TRY(elem__picture_image(el, &picture));
    elem__need(el, ELEM__NEED_LAMPS); /* which dry puddles */
    elem__use(el, &reactive->program);
    elem__uniforms(el->gpu, &pass, sizeof pass);
    elem__bind_image(el->gpu, 0, picture, 0);
    elem__bind_image(el->gpu, 1, &reactive->before, 0);
    elem__bind_image(el->gpu, 2, &reactive->mask, 0);
    elem__dispatch(el->gpu, elem__groups(pass.area[2] - pass.area[0], ELEM_GPU_REACTIVE_TILE),
                   elem__groups(pass.area[3] - pass.area[1], ELEM_GPU_REACTIVE_TILE), 1);
    return ELEM_OK;
}

static elem_result elem__reactive_remember(elem__effect *effect) {
    return elem__reactive_pass((elem_reactive *)effect, 0);
}

static elem_result elem__reactive_compare(elem__effect *effect) {
    return elem__reactive_pass((elem_reactive *)effect, 1);
}

static elem_result elem__reactive_init(elem__effect *effect, const void *desc) {
    (void)desc;
    effect->draw[ELEM__STAGE_VEILED] = elem__reactive_remember;
    effect->draw[ELEM__STAGE_BLENDED] = elem__reactive_compare;
    return elem__compute_make(&effect->owner, &((elem_reactive *)effect)->program,
                              "effects/reactive/compare.comp", NULL);
}

static const elem__effect_class elem__reactive_class = ELEM__CLASS("reactive", SINGLE);

ELEM_API elem_reactive *elem_reactive_create(elem_context *el) {
    return (elem_reactive *)elem__effect_create(el, __func__, &elem__reactive_class,
                                                sizeof(elem_reactive), elem__reactive_init, NULL);
}

ELEM_API unsigned elem_reactive_mask(const elem_reactive *reactive) {
    if (!reactive)
        elem__log_null(__func__, "reactive");
    return reactive ? reactive->mask.name : 0;
}

ELEM_API void elem_reactive_destroy(elem_reactive *reactive) {
    elem__effect_destroy(reactive);
}
