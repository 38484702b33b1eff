/* Sets GL up for one draw into the host's target. */
#include "core/internal.h"

ELEM__PRIVATE elem__raster elem__raster_defaults(elem__blend blend, elem__depth_test depth_test) {
    elem__raster raster;
    memset(&raster, 0, sizeof raster);
    raster.blend = blend;
    raster.depth_test = depth_test;
    return raster;
}

static void elem__raster_blend(elem__state *state, elem__blend blend) {
    static const unsigned factors[][2] = {{ELEM__GL_ONE, ELEM__GL_ZERO},
                                          {ELEM__GL_ONE, ELEM__GL_ONE_MINUS_SRC_ALPHA},
                                          {ELEM__GL_ONE, ELEM__GL_ONE_MINUS_SRC_ALPHA},
                                          {ELEM__GL_ZERO, ELEM__GL_SRC_COLOR},
                                          {ELEM__GL_DST_COLOR, ELEM__GL_ONE},
                                          {ELEM__GL_ONE, ELEM__GL_SRC1_COLOR}};
    const unsigned *f = factors[blend];
    elem__state_set4(state, ELEM__STATE_COLOR_MASK, 1, 1, 1, 1);
    elem__state_set(state, ELEM__STATE_BLEND, blend != ELEM__BLEND_OPAQUE);
    if (blend == ELEM__BLEND_OPAQUE)
        return;
    int keeps_alpha = blend != ELEM__BLEND_EDGE;
    elem__state_set4(state, ELEM__STATE_BLEND_FUNC, f[0], f[1], !keeps_alpha,
                     keeps_alpha ? 1 : f[1]);
    elem__state_set4(state, ELEM__STATE_BLEND_EQUATION, ELEM__GL_FUNC_ADD, ELEM__GL_FUNC_ADD, 0, 0);
}

static void elem__raster_depth(elem_context *el, const elem__raster *raster) {
    elem__state *state = &el->state;
    int tests = raster->depth_test != ELEM__DEPTH_ALWAYS;
    int greater = (raster->depth_test == ELEM__DEPTH_BEHIND) != el->target.far_is_less;
    elem__state_set(state, ELEM__STATE_DEPTH_TEST, tests || raster->writes_depth);
    if (tests || raster->writes_depth) {
        elem__state_set(state, ELEM__STATE_DEPTH_MASK, raster->writes_depth != 0);
        elem__state_set(state, ELEM__STATE_DEPTH_FUNC,
                        !tests    ? ELEM__GL_ALWAYS
                        : greater ? ELEM__GL_GEQUAL
                                  : ELEM__GL_LEQUAL);
    }
    elem__state_set(state, ELEM__STATE_DEPTH_CLAMP, raster->clamps_depth != 0);
    elem__state_set(state, ELEM__STATE_OFFSET_FILL, raster->pull != 0);
    if (raster->pull != 0) {
        double offset = el->target.far_is_less ? raster->pull : -raster->pull;
        elem__state_set4(state, ELEM__STATE_OFFSET, offset, offset, 0, 0);
    }
}

static void elem__raster_stencil(elem__state *state, const elem__raster *raster) {
    elem__state_set(state, ELEM__STATE_STENCIL_TEST, raster->stencil_func != 0);
    for (int face = 0; face < 2 && raster->stencil_func; face++) {
        elem__state_set4(state,
                         face ? ELEM__STATE_BACK_STENCIL_FUNC : ELEM__STATE_FRONT_STENCIL_FUNC,
                         raster->stencil_func, raster->stencil_ref, raster->stencil_mask, 0);
        elem__state_set4(state, face ? ELEM__STATE_BACK_STENCIL_OP : ELEM__STATE_FRONT_STENCIL_OP,
                         ELEM__GL_KEEP, ELEM__GL_KEEP, ELEM__GL_KEEP, 0);
    }
}

ELEM__PRIVATE void elem__raster_state(elem_context *el, const elem__raster *raster) {
    elem__state *state = &el->state;
    elem__state_neutral(state, ELEM__FOR_DRAWS);
    if (el->gl.compatibility)
        elem__state_neutral(state, ELEM__FOR_OLD_DRAWS);
    elem__state_set(state, ELEM__STATE_VERTEX_ARRAY, el->vertex_array);
    elem__state_set4(state, ELEM__STATE_POLYGON_MODE, ELEM__GL_FILL, ELEM__GL_FILL, 0, 0);
    elem__state_set(state, ELEM__STATE_SRGB, el->target.srgb && !el->target.finished);
    elem__state_set(state, ELEM__STATE_CLIP, raster->clips && el->camera.clipped);
    elem__state_set(state, ELEM__STATE_CULL, raster->cull != 0);
    /* GL itself undoes the flip of an upper-left origin when it finds a face's winding. */
    elem__state_set(state, ELEM__STATE_FRONT_FACE,
                    el->camera.mirrored ? ELEM__GL_CW : ELEM__GL_CCW);
    if (raster->cull)
        elem__state_set(state, ELEM__STATE_CULL_MODE, raster->cull);
    elem__raster_blend(state, raster->blend);
    elem__raster_depth(el, raster);
    elem__raster_stencil(state, raster);
}

/* A masked draw buffer is not enough: with a second one set, dual-source blending is an error. */
ELEM__PRIVATE void elem__bind_host_framebuffer(elem_context *el) {
    elem__state *state = &el->state;
    const elem__target *target = &el->target;
    elem__state_set(state, ELEM__STATE_DRAW_FRAMEBUFFER, target->framebuffer);
    elem__state_put(state, ELEM__STATE_SCISSOR, 0, elem__state_host(state, ELEM__STATE_SCISSOR));
    elem__state_put(state, ELEM__STATE_SCISSOR_TEST, 0,
                    elem__state_host(state, ELEM__STATE_SCISSOR_TEST));
    if (target->draw_buffer_count > 1 && !el->draw_buffers_narrowed) {
        el->gl.NamedFramebufferDrawBuffers(target->framebuffer, 1, target->draw_buffers);
        el->draw_buffers_narrowed = 1;
    }
}

ELEM__PRIVATE void elem__restore_draw_buffers(elem_context *el) {
    if (el->draw_buffers_narrowed)
        el->gl.NamedFramebufferDrawBuffers(el->target.framebuffer, el->target.draw_buffer_count,
                                           el->target.draw_buffers);
    el->draw_buffers_narrowed = 0;
}

/* Narrows the target's area to the pixels that the pass's box can cover. */
static void elem__raster_area(const elem_context *el, const elem__raster *raster, int area[4]) {
    const elem__target *target = &el->target;
    const double *m = el->camera.to_clip;
    double low[2] = {1, 1}, high[2] = {-1, -1};
    memcpy(area, target->area, sizeof target->area);
    if (!raster->bounded)
        return;
    for (int corner = 0; corner < 8; corner++) {
        elem__vec p = elem__sub(elem__v((corner & 1 ? raster->high : raster->low).x,
                                        (corner & 2 ? raster->high : raster->low).y,
                                        (corner & 4 ? raster->high : raster->low).z),
                                el->camera.eye);
        double w = elem__dot(elem__matrix_row(m, 3), p) + m[15];
        if (w <= 0)
            return;
        for (int i = 0; i < 2; i++) {
            double ndc = (elem__dot(elem__matrix_row(m, i), p) + m[12 + i]) / w;
            ndc = elem__clamp(i == 1 && target->flipped ? -ndc : ndc, -1, 1);
            low[i] = fmin(low[i], ndc);
            high[i] = fmax(high[i], ndc);
        }
    }
    for (int i = 0; i < 2; i++) {
        double half = target->viewport[i + 2] / 2.0, middle = target->viewport[i] + half;
        area[i] = (int)elem__clamp(middle + low[i] * half - 2, area[i], area[i + 2] - 1);
        area[i + 2] = (int)elem__clamp(middle + high[i] * half + 3, area[i] + 1, area[i + 2]);
    }
}

static void elem__bind_scene_depth(elem_context *el) {
    unsigned named = el->camera.view.depth_texture;
    unsigned texture = named ? named : el->layer.depth->texture.name;
    int many = el->frame.target.depth[3] != 0;
    if (named)
        el->gl.TextureBarrier(); /* it may also be attached */
    elem__state_texture(&el->state, ELEM_GPU_UNIT_DEPTH, ELEM__GL_TEXTURE_2D,
                        many ? el->placeholders[ELEM_GPU_WEATHER].name : texture,
                        el->nearest_sampler);
    elem__state_texture(&el->state, ELEM_GPU_UNIT_DEPTH_SAMPLES, ELEM__GL_TEXTURE_2D_MULTISAMPLE,
                        many ? texture : el->no_samples.name, 0);
}

ELEM__PRIVATE elem_result elem__raster_begin(elem_context *el, const elem__raster *raster) {
    const elem__target *target = &el->target;
    if (raster->reads_depth && !elem__has_depth(el))
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "there is no depth to read: give the bound framebuffer a depth buffer, "
                          "or set view.depth_texture");
    int layered = target->finished && raster->blend >= ELEM__BLEND_OVER;
    int tests = layered && target->depth_format &&
                (raster->depth_test != ELEM__DEPTH_ALWAYS || raster->stencil_func);
    int area[4];
    elem__raster_area(el, raster, area);
    if (tests || (raster->reads_depth && !target->view_depth_target))
        ELEM__TRY(elem__depth_copy(el, area));
    if (layered) {
        ELEM__TRY(elem__layer_open(el, area, tests));
    } else {
        elem__layer_close(el);
        elem__bind_host_framebuffer(el);
    }
    elem__raster_state(el, raster);
    if (raster->reads_depth)
        elem__bind_scene_depth(el);
    if (raster->writes_depth)
        el->layer.depth = NULL;
    return ELEM_OK;
}
