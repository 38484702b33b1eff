/* A draw: the effects, stage by stage. */
#include "frame/internal.h"

static elem_result elem__prepare(elem_context *el, const elem_view *view) {
    el->world->view_known = 0;
    ELEM__TRY(elem__view_begin(el, view));
    elem__need(el, ELEM__NEED_LAMPS | ELEM__NEED_VEIL);
    return ELEM_OK;
}

ELEM_API elem_result elem_prepare(elem_context *el, const elem_view *view) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__prepare(el, view));
}

static int elem__draws_in(const elem__effect *effect, elem__stage first, elem__stage last) {
    int draws = 0;
    for (int stage = first; stage <= (int)last; stage++)
        draws |= effect->draw[stage] != NULL;
    return draws && effect->enabled;
}

ELEM__PRIVATE int elem__stages_drawn(const elem_context *el, elem__stage first, elem__stage last) {
    int count = 0;
    for (const elem__effect *effect = el->world->effects; effect; effect = effect->next)
        count += elem__draws_in(effect, first, last);
    return count;
}

static int elem__will_draw(const elem__effect *effect, const elem__effect *only) {
    elem__stage first =
        effect->el->camera.view.shows_sprites ? ELEM__STAGE_HOST_DEPTH : ELEM__STAGE_LAND;
    return (!only || effect == only) && elem__draws_in(effect, first, ELEM__STAGE_LENS);
}

static void elem__drawing_begin(elem_context *el, const elem__effect *only) {
    elem__drawing *now = &el->composite->now;
    memset(now, 0, sizeof *now);
    memset(&el->frame.composite, 0, sizeof el->frame.composite);
    now->alone = only || elem__stages_drawn(el, ELEM__STAGE_RELIGHT, ELEM__STAGE_LENS) == 1;
    el->frame.composite.relit =
        elem__stages_drawn(el, ELEM__STAGE_RELIGHT, ELEM__STAGE_RELIGHT) > 0;
    elem__scratch_shrink(el);
}

static elem_result elem__drawing_end(elem_context *el) {
    const unsigned of_the_draw = ELEM__NEED_DEPTH | ELEM__NEED_SAMPLES | ELEM__NEED_NORMALS |
                                 ELEM__NEED_NORMAL_SAMPLES | ELEM__NEED_CLAIMS | ELEM__NEED_PICTURE;
    elem_result result = elem__layer_close(el);
    elem__restore_draw_buffers(el);
    for (int channel = 0; channel < ELEM__CHANNELS; channel++)
        if (of_the_draw >> channel & 1)
            elem__publish(el, (elem__channel)channel, 0, 0);
    return result;
}

static elem_result elem__veil_stage_end(elem_context *el) {
    const elem__drawing *now = &el->composite->now;
    elem_result result = ELEM_OK;
    if (now->veil) {
        elem__pass_push(el->gpu, "veil");
        result = elem__veil_draw(el);
        elem__pass_pop(el->gpu);
    }
    return result == ELEM_OK && now->keeps_picture ? elem__picture_copy(el, el->target.area, 0)
                                                   : result;
}

/* One effect that fails does not keep the others from drawing. */
static elem_result elem__stage_draw(elem_context *el, elem__stage stage, const elem__effect *only,
                                    elem_result first) {
    el->composite->now.stage = stage;
    for (elem__effect *effect = el->world->effects; effect; effect = effect->next) {
        if (!effect->draw[stage] || !elem__will_draw(effect, only))
            continue;
        effect->drawn_serial = el->world->serial;
        elem__pass_push(el->gpu, effect->type->draw_pass);
        elem__effect_bake(effect);
        elem_result result = effect->draw[stage](effect);
        elem__pass_pop(el->gpu);
        first = first == ELEM_OK ? result : first;
    }
    elem_result result = stage == ELEM__STAGE_VEIL ? elem__veil_stage_end(el) : ELEM_OK;
    return first == ELEM_OK ? result : first;
}

/* A 2D library looks along z, at a wide slab at most 2 m deep, or else at the viewport's pixels
 * from a corner. */
static int elem__is_2d(const elem_context *el) {
    const float *p = el->camera.view.projection;
    const int *size = el->target.viewport + 2;
    int thin = fabs(p[10]) > 0.99 * fmax(el->axes.meters, 1) && fabs(p[0]) <= 2.0 / 64;
    int in_pixels =
        fabs(p[0] * (float)size[0] - 2) + fabs(fabs(p[5] * (float)size[1]) - 2) + fabs(p[12] + 1) <
        1e-4;
    return el->camera.orthographic && el->camera.view.view[10] == 1 && (thin || in_pixels);
}

/* Draws one effect, or all. */
static elem_result elem__draw(elem_context *el, const elem__effect *only, const elem_view *view) {
    if (el->casting && el->casting(el, view, 1))
        return ELEM_OK;
    /* A second draw of one view is a new frame, in which the host's textures may have changed. */
    for (elem__effect *effect = el->world->effects; effect; effect = effect->next)
        if (elem__will_draw(effect, only) && effect->drawn_serial == el->world->serial)
            el->world->view_known = 0;
    if (view && elem__viewport_is_empty(el))
        return ELEM_OK;
    ELEM__TRY(elem__view_begin(el, view));
    ELEM__TRY(elem__target_read(el));
    if (el->target.area[0] >= el->target.area[2] || el->target.area[1] >= el->target.area[3])
        return ELEM_OK;
    if (elem__is_2d(el))
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "view.projection is a 2D one, in pixels: use elem_sprites_view");
    elem__drawing_begin(el, only);
    /* With no depth for the sprites, the sky would erase them. */
    elem_result first = elem__stage_draw(el, ELEM__STAGE_HOST_DEPTH, only, ELEM_OK);
    if (first != ELEM_OK)
        return first;
    if (!only && elem__stages_drawn(el, ELEM__STAGE_RELIGHT, ELEM__STAGE_LENS))
        first = elem__is_layered(el) ? elem__composite_make(el, ELEM__PROGRAM_VEIL_LAYER,
                                                            ELEM__PROGRAMS, elem__layer_variant(el))
                                     : elem__composite_make(el, ELEM__PROGRAM_VEIL_TARGET,
                                                            ELEM__PROGRAM_VEIL_LAYER, 0);
    for (int stage = ELEM__STAGE_LAND; stage < ELEM__STAGES; stage++)
        first = elem__stage_draw(el, (elem__stage)stage, only, first);
    elem_result last = elem__drawing_end(el);
    return first == ELEM_OK ? last : first;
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
    elem_context *el = effect->el;
    elem__enter(el, call);
    return elem__leave(el, elem__draw(el, effect, view));
}
