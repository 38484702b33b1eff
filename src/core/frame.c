/* A view's work, in order: its camera, what effects need of each other, and their draws. */
#include "core/internal.h"

ELEM_API elem_view elem_view_make(const float *view, const float *projection) {
    elem_view made;
    memset(&made, 0, sizeof made);
    if (view)
        memcpy(made.view, view, sizeof made.view);
    if (projection)
        memcpy(made.projection, projection, sizeof made.projection);
    return made;
}

ELEM__PRIVATE elem_result elem__view_begin(elem_context *el, const elem_view *view) {
    if (!view)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "view is NULL");
    if (el->view_known && !memcmp(view, &el->camera.view, sizeof *view)) /* NOLINT: same bits */
        return ELEM_OK;
    elem__camera camera;
    struct elem_gpu_camera gpu;
    ELEM__TRY(elem__camera_make(&camera, &gpu, &el->env, &el->axes, view));
    memset(&el->frame, 0, sizeof el->frame);
    memset(el->shared_textures, 0, sizeof el->shared_textures);
    el->camera = camera;
    el->frame.camera = gpu;
    el->view_known = 1;
    el->serial++;
    el->provided = 0;
    elem__light_publish(el);
    elem__weather_publish(el);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__need(elem_context *el, unsigned needs) {
    needs &= ~el->provided;
    if (needs & ELEM__NEED_LAMPS)
        elem__lamps_choose(el);
    for (elem__effect *effect = el->effects; effect; effect = effect->next) {
        unsigned wanted = needs & effect->type->provides & ~el->provided;
        if (!wanted || !effect->enabled)
            continue;
        el->provided |= wanted;
        elem__pass_push(el, effect->type->prepare_pass);
        elem_result result = effect->type->prepare(effect, wanted);
        elem__pass_pop(el);
        if (result != ELEM_OK) {
            el->view_known = 0;
            return result;
        }
    }
    el->provided |= needs;
    return ELEM_OK;
}

static elem_result elem__prepare(elem_context *el, const elem_view *view) {
    el->view_known = 0;
    ELEM__TRY(elem__view_begin(el, view));
    return elem__need(el, ELEM__NEED_LAMPS | ELEM__NEED_VEIL);
}

ELEM_API elem_result elem_prepare(elem_context *el, const elem_view *view) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__prepare(el, view));
}

static int elem__will_draw(const elem__effect *effect, const elem__effect *only) {
    return effect->enabled && effect->type->draw && (!only || effect == only);
}

/* Draws one effect, or all. One that fails does not keep the others from drawing. */
static elem_result elem__draw(elem_context *el, const elem__effect *only, const elem_view *view) {
    /* A second draw of one view is a new frame, in which the host's textures may have changed. */
    for (elem__effect *effect = el->effects; effect; effect = effect->next)
        if (elem__will_draw(effect, only) && effect->drawn_serial == el->serial)
            el->view_known = 0;
    if (view && elem__viewport_is_empty(el))
        return ELEM_OK;
    ELEM__TRY(elem__view_begin(el, view));
    ELEM__TRY(elem__target_read(el));
    if (el->target.area[0] >= el->target.area[2] || el->target.area[1] >= el->target.area[3])
        return ELEM_OK;
    elem_result first = ELEM_OK;
    for (elem__effect *effect = el->effects; effect; effect = effect->next) {
        if (!elem__will_draw(effect, only))
            continue;
        effect->drawn_serial = el->serial;
        elem__pass_push(el, effect->type->draw_pass);
        elem_result result = effect->type->draw(effect);
        elem__pass_pop(el);
        if (first == ELEM_OK)
            first = result;
    }
    return first;
}

ELEM_API elem_result elem_draw(elem_context *el, const elem_view *view) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__draw(el, NULL, view));
}

ELEM__PRIVATE elem_result elem__effect_draw(void *handle, const char *call, const elem_view *view) {
    elem__effect *effect = (elem__effect *)handle;
    if (!effect) {
        elem__log_null(call, "the effect");
        return ELEM_ERROR_ARGUMENT;
    }
    elem_context *el = effect->owner.el;
    elem__enter(el, call);
    return elem__leave(el, elem__draw(el, effect, view));
}
