/* What blended passes read of the scene: its depth, and the picture so far. */
#include "frame/internal.h"

ELEM__PRIVATE void elem__area_with_margin(const elem_context *el, const int drawn[4], int area[4]) {
    const int *v = el->target.viewport;
    for (int i = 0; i < 2; i++) {
        area[i] = (int)fmax(drawn[i] - 2, fmax(v[i], 0));
        area[i + 2] = (int)fmin(drawn[i + 2] + 2, v[i] + v[i + 2]);
    }
}

ELEM__PRIVATE void elem__blit(elem_context *el, unsigned from, const elem__scratch *to,
                              const int area[4], unsigned mask) {
    const elem__gl *gl = &el->gpu->gl;
    elem__state *state = &el->gpu->state;
    elem__state_neutral(state, ELEM__FOR_DRAWS);
    /* Only the picture's copy holds linear light; the composite decodes its own. */
    elem__state_set(state, ELEM__STATE_SRGB, to->role >= ELEM__ROLE_PICTURE_COPY);
    elem__state_set(state, ELEM__STATE_DRAW_FRAMEBUFFER, to->framebuffer);
    elem__state_set(state, ELEM__STATE_SCISSOR_TEST, 0);
    elem__state_set(state, ELEM__STATE_READ_FRAMEBUFFER, from);
    unsigned ours = el->target.draw_buffers[0], theirs = ours;
    if (mask == ELEM__GL_COLOR_BUFFER_BIT && from == el->target.framebuffer)
        theirs = (unsigned)elem__gl_integer(gl, ELEM__GL_READ_BUFFER);
    int shift = to->role == ELEM__ROLE_HALF_PICTURE_COPY, a[4];
    for (int i = 0; i < 4; i++)
        a[i] = area[i] >> shift;
    if (theirs != ours)
        gl->ReadBuffer(ours);
    gl->BlitFramebuffer(a[0] << shift, a[1] << shift, a[2] << shift, a[3] << shift, a[0], a[1],
                        a[2], a[3], mask, shift ? ELEM__GL_LINEAR : ELEM__GL_NEAREST);
    if (theirs != ours)
        gl->ReadBuffer(theirs);
}

ELEM__PRIVATE elem_result elem__depth_copy(elem_context *el) {
    const elem__target *target = &el->target;
    elem__drawing *now = &el->composite->now;
    if (now->depth)
        return ELEM_OK;
    int area[4];
    elem__area_with_margin(el, now->area, area);
    ELEM__TRY(elem__scratch_get(el, ELEM__ROLE_DEPTH_COPY, target->depth_format, &now->depth));
    /* Whole texels are copied exactly; llvmpipe rounds a depth that it copies alone. */
    int stencil = target->has_stencil &&
                  elem__attachment_of(target->depth_format) == ELEM__GL_DEPTH_STENCIL_ATTACHMENT;
    elem__pass_push(el->gpu, "depth copy");
    elem__blit(el, target->framebuffer, now->depth, area,
               ELEM__GL_DEPTH_BUFFER_BIT | (stencil ? ELEM__GL_STENCIL_BUFFER_BIT : 0));
    elem__pass_pop(el->gpu);
    return ELEM_OK;
}

ELEM__PRIVATE int elem__is_layered(const elem_context *el) {
    const elem__target *target = &el->target;
    return target->finished || target->samples > 0 || el->composite->now.wants_image ||
           target->view_depth_target == ELEM__GL_TEXTURE_2D_MULTISAMPLE;
}

ELEM__PRIVATE elem_result elem__host_depth(elem_context *el, unsigned *texture) {
    *texture = el->camera.view.depth_texture;
    if (*texture) {
        el->gpu->gl.TextureBarrier(); /* it may also be attached */
    } else if (el->target.depth_format) {
        ELEM__TRY(elem__depth_copy(el));
        *texture = el->composite->now.depth->texture.name;
    }
    return ELEM_OK;
}

static int elem__area_holds(const int area[4], const int part[4]) {
    return part[0] >= area[0] && part[1] >= area[1] && part[2] <= area[2] && part[3] <= area[3];
}

ELEM__PRIVATE elem_result elem__picture_begin(elem_context *el, const int area[4],
                                              int reads_depth) {
    elem__drawing *now = &el->composite->now;
    if (reads_depth && !elem__has_depth(el))
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "there is no depth to read: give the bound framebuffer a depth buffer, "
                          "or set view.depth_texture");
    if (!elem__area_holds(now->area, area)) {
        ELEM__TRY(elem__layer_close(el));
        memcpy(now->area, now->alone ? area : el->target.area, sizeof now->area);
        now->depth = NULL;
        now->alone = now->has_depth = 0;
    }
    elem__claims_publish(el);
    if (elem__is_layered(el))
        return now->layer ? ELEM_OK : elem__layer_open(el);
    if (reads_depth && !now->has_depth) {
        unsigned texture;
        ELEM__TRY(elem__host_depth(el, &texture));
        elem__publish(el, ELEM__CHANNEL_DEPTH, texture, el->gpu->nearest_sampler);
        now->has_depth = 1;
    }
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__depth_need(elem_context *el) {
    return elem__picture_begin(el, el->target.area, 1);
}

ELEM__PRIVATE elem_result elem__picture_image(elem_context *el, const elem__texture **picture) {
    elem__drawing *now = &el->composite->now;
    now->wants_image = 1;
    ELEM__TRY(elem__picture_begin(el, el->target.area, 0));
    now->blended = 1;
    *picture = &now->layer->texture;
    return ELEM_OK;
}

ELEM__PRIVATE void elem__picture_bind_samples(elem_context *el, unsigned unit) {
    elem__bind_image(el->gpu, unit,
                     el->target.samples > 0 ? &el->composite->now.nearest_samples->texture
                                            : elem__placeholder(el, ELEM__CHANNEL_SAMPLES),
                     0);
}

ELEM__PRIVATE elem_result elem__picture_copy(elem_context *el, const int area[4], int halved) {
    const elem__drawing *now = &el->composite->now;
    elem__scratch *copy;
    ELEM__TRY(elem__picture_begin(el, el->target.area, 0));
    ELEM__TRY(elem__scratch_get(el, halved ? ELEM__ROLE_HALF_PICTURE_COPY : ELEM__ROLE_PICTURE_COPY,
                                ELEM__GL_RGBA16F, &copy));
    elem__pass_push(el->gpu, "picture copy");
    if (now->layer && !halved) /* which unlike a blit takes no draw */
        el->gpu->gl.CopyImageSubData(now->layer->texture.name, ELEM__GL_TEXTURE_2D, 0, area[0],
                                     area[1], 0, copy->texture.name, ELEM__GL_TEXTURE_2D, 0,
                                     area[0], area[1], 0, area[2] - area[0], area[3] - area[1], 1);
    else
        elem__blit(el, now->layer ? now->layer->framebuffer : el->target.framebuffer, copy, area,
                   ELEM__GL_COLOR_BUFFER_BIT);
    elem__pass_pop(el->gpu);
    elem__publish(el, ELEM__CHANNEL_PICTURE, copy->texture.name, 0);
    el->frame.composite.picture_halved = halved != 0;
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__picture_keep(elem_context *el) {
    const elem__texture *picture;
    ELEM__TRY(elem__picture_image(el, &picture));
    el->composite->now.keeps_picture = 1;
    return ELEM_OK;
}

ELEM__PRIVATE const elem__texture *elem__picture_layer(const elem_context *el) {
    return el->composite->now.layer ? &el->composite->now.layer->texture : NULL;
}
