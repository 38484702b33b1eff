/* Sets GL up for one draw into the host's target. */
#include "frame/internal.h"

ELEM__PRIVATE elem__raster elem__raster_defaults(elem__blend blend, elem__depth_test depth_test) {
    elem__raster raster;
    memset(&raster, 0, sizeof raster);
    raster.blend = blend;
    raster.depth_test = depth_test;
    return raster;
}

static void elem__raster_blend(elem__state *state, elem__blend blend, int in_layer) {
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
    /* The host's alpha stays. The layer's falls with what hides the surface. */
    int hides = blend == (in_layer ? ELEM__BLEND_OVER : ELEM__BLEND_EDGE);
    elem__state_set4(state, ELEM__STATE_BLEND_FUNC, f[0], f[1], blend == ELEM__BLEND_EDGE,
                     hides ? f[1] : 1);
    elem__state_set4(state, ELEM__STATE_BLEND_EQUATION, ELEM__GL_FUNC_ADD, ELEM__GL_FUNC_ADD, 0, 0);
}

/* A buffer to test against would cost a pass, which one that reads the depth does not need. */
static int elem__raster_tests(const elem_context *el, const elem__raster *raster) {
    return raster->depth_test != ELEM__DEPTH_ALWAYS &&
           !(raster->reads_depth && el->target.samples > 0);
}

static void elem__raster_depth(elem_context *el, const elem__raster *raster) {
    elem__state *state = &el->gpu->state;
    int tests = elem__raster_tests(el, raster);
    elem__state_set(state, ELEM__STATE_DEPTH_TEST, tests || raster->writes_depth);
    if (tests || raster->writes_depth) {
        elem__state_set(state, ELEM__STATE_DEPTH_MASK, raster->writes_depth != 0);
        elem__state_set(state, ELEM__STATE_DEPTH_FUNC,
                        !tests                   ? ELEM__GL_ALWAYS
                        : el->target.far_is_less ? ELEM__GL_GEQUAL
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
    elem__state *state = &el->gpu->state;
    elem__state_neutral(state, ELEM__FOR_DRAWS);
    if (el->gpu->gl.compatibility)
        elem__state_neutral(state, ELEM__FOR_OLD_DRAWS);
    elem__state_set(state, ELEM__STATE_VERTEX_ARRAY, el->gpu->vertex_array);
    elem__state_set4(state, ELEM__STATE_POLYGON_MODE, ELEM__GL_FILL, ELEM__GL_FILL, 0, 0);
    elem__state_set(state, ELEM__STATE_SRGB, el->target.srgb && !el->target.finished);
    elem__state_set(state, ELEM__STATE_CLIP, raster->clips && el->camera.clipped);
    elem__state_set(state, ELEM__STATE_CULL, raster->cull != 0);
    /* GL itself undoes the flip of an upper-left origin when it finds a face's winding. */
    elem__state_set(state, ELEM__STATE_FRONT_FACE,
                    el->camera.mirrored ? ELEM__GL_CW : ELEM__GL_CCW);
    if (raster->cull)
        elem__state_set(state, ELEM__STATE_CULL_MODE, raster->cull);
    elem__raster_blend(state, raster->blend, el->composite->now.layer != NULL);
    elem__raster_depth(el, raster);
    elem__raster_stencil(state, raster);
}

/* A masked draw buffer is not enough: with a second one set, dual-source blending is an error. */
ELEM__PRIVATE void elem__bind_host_framebuffer(elem_context *el) {
    elem__state *state = &el->gpu->state;
    const elem__target *target = &el->target;
    elem__state_set(state, ELEM__STATE_DRAW_FRAMEBUFFER, target->framebuffer);
    elem__state_put(state, ELEM__STATE_SCISSOR, 0, elem__state_host(state, ELEM__STATE_SCISSOR));
    elem__state_put(state, ELEM__STATE_SCISSOR_TEST, 0,
                    elem__state_host(state, ELEM__STATE_SCISSOR_TEST));
    if (target->draw_buffer_count > 1 && !el->composite->now.draw_buffers_narrowed) {
        el->gpu->gl.NamedFramebufferDrawBuffers(target->framebuffer, 1, target->draw_buffers);
        el->composite->now.draw_buffers_narrowed = 1;
    }
}

ELEM__PRIVATE void elem__restore_draw_buffers(elem_context *el) {
    if (el->composite->now.draw_buffers_narrowed)
        el->gpu->gl.NamedFramebufferDrawBuffers(
            el->target.framebuffer, el->target.draw_buffer_count, el->target.draw_buffers);
    el->composite->now.draw_buffers_narrowed = 0;
}

ELEM__PRIVATE void elem__box_area(const elem_context *el, elem__vec low, elem__vec high,
                                  double margin, int area[4]) {
    const elem__target *target = &el->target;
    const double *m = el->camera.to_clip;
    double least[2] = {1, 1}, most[2] = {-1, -1};
    memcpy(area, target->area, sizeof target->area);
    for (int corner = 0; corner < 8; corner++) {
        elem__vec p = elem__sub(elem__v((corner & 1 ? high : low).x, (corner & 2 ? high : low).y,
                                        (corner & 4 ? high : low).z),
                                el->camera.eye);
        double w = elem__dot(elem__matrix_row(m, 3), p) + m[15];
        if (w <= 0)
            return;
        for (int i = 0; i < 2; i++) {
            double ndc = (elem__dot(elem__matrix_row(m, i), p) + m[12 + i]) / w;
            ndc = elem__clamp(i == 1 && target->flipped ? -ndc : ndc, -1, 1);
            least[i] = fmin(least[i], ndc);
            most[i] = fmax(most[i], ndc);
        }
    }
    for (int i = 0; i < 2; i++) {
        double half = target->viewport[i + 2] / 2.0, middle = target->viewport[i] + half;
        area[i] = (int)elem__clamp(middle + least[i] * half - margin, area[i], area[i + 2] - 1);
        area[i + 2] =
            (int)elem__clamp(middle + most[i] * half + margin + 1, area[i] + 1, area[i + 2]);
    }
}

ELEM__PRIVATE elem_result elem__raster_begin(elem_context *el, const elem__raster *raster) {
    elem__drawing *now = &el->composite->now;
    if (raster->blend >= ELEM__BLEND_OVER) {
        int area[4];
        memcpy(area, el->target.area, sizeof area);
        if (raster->bounded)
            elem__box_area(el, raster->low, raster->high, 2, area);
        ELEM__TRY(elem__picture_begin(el, area, raster->reads_depth));
    } else if (raster->writes_depth) {
        ELEM__TRY(elem__claims_begin(el));
    }
    if (now->layer) {
        if (el->target.depth_format && (elem__raster_tests(el, raster) || raster->stencil_func))
            ELEM__TRY(elem__layer_test(el, raster, elem__raster_tests(el, raster)));
        now->blended = 1;
        elem__layer_bind(el);
    } else {
        elem__bind_host_framebuffer(el);
    }
    elem__raster_state(el, raster);
    return ELEM_OK;
}
