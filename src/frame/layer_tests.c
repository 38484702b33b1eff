/* Depth and stencil tests in the layer. With one sample they go by the copy of the host's buffers;
 * with more, or a depth texture in the view, by a buffer that holds each pixel's nearest surface.
 */
#include "frame/internal.h"

static elem_result elem__tested_draw(elem_context *el, const elem__scratch *buffer,
                                     elem__composite_program program) {
    elem__state_set(&el->gpu->state, ELEM__STATE_DRAW_FRAMEBUFFER, buffer->framebuffer);
    elem__scissor(el, el->composite->now.area);
    ELEM__TRY(elem__composite_use(el, program));
    elem__veil_uniforms(el, 0);
    elem__draw_strips(el->gpu, 3, 1);
    return ELEM_OK;
}

static elem_result elem__tested_depth_fill(elem_context *el, const elem__scratch *buffer) {
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OPAQUE, ELEM__DEPTH_ALWAYS);
    raster.writes_depth = raster.clamps_depth = 1;
    elem__raster_state(el, &raster);
    return elem__tested_draw(el, buffer, ELEM__PROGRAM_DEPTH_TO_TEST);
}

static void elem__depth_copy_shows(elem_context *el, unsigned part) {
    const elem__texture *copy = &el->composite->now.depth->texture;
    elem__bind_texture(el->gpu, ELEM_GPU_UNIT_HOST_DEPTH, copy);
    elem__state_set(&el->gpu->state, ELEM__STATE_ACTIVE_TEXTURE,
                    ELEM__GL_TEXTURE0 + ELEM_GPU_UNIT_HOST_DEPTH);
    el->gpu->gl.TexParameteri(copy->desc.target, ELEM__GL_DEPTH_STENCIL_TEXTURE_MODE, (int)part);
}

/* Writes the pass's value where the nearest surface has it, and its complement elsewhere. */
static elem_result elem__tested_stencil_fill(elem_context *el, const elem__scratch *buffer,
                                             const elem__raster *pass) {
    elem__state *state = &el->gpu->state;
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OPAQUE, ELEM__DEPTH_ALWAYS);
    const uint32_t complement = ~(uint32_t)pass->stencil_ref & 255;
    el->gpu->gl.ClearTexImage(buffer->texture.name, 0, ELEM__GL_DEPTH_STENCIL,
                              ELEM__GL_UNSIGNED_INT_24_8, &complement);
    raster.clamps_depth = 1;
    raster.stencil_func = ELEM__GL_ALWAYS;
    raster.stencil_ref = el->composite->uniforms.stencil_value = pass->stencil_ref;
    el->composite->uniforms.stencil_mask = (int)(pass->stencil_mask & 255);
    elem__raster_state(el, &raster);
    for (int face = 0; face < 2; face++) {
        elem__state_set(state,
                        face ? ELEM__STATE_BACK_STENCIL_MASK : ELEM__STATE_FRONT_STENCIL_MASK, 255);
        elem__state_set4(state, face ? ELEM__STATE_BACK_STENCIL_OP : ELEM__STATE_FRONT_STENCIL_OP,
                         ELEM__GL_KEEP, ELEM__GL_KEEP, ELEM__GL_REPLACE, 0);
    }
    elem__depth_copy_shows(el, ELEM__GL_STENCIL_INDEX);
    elem_result result = elem__tested_draw(el, buffer, ELEM__PROGRAM_STENCIL_TO_TEST);
    elem__depth_copy_shows(el, ELEM__GL_DEPTH_COMPONENT);
    return result;
}

static elem_result elem__tested_fill(elem_context *el, elem__scratch **buffer,
                                     const elem__raster *raster, int tests_depth) {
    elem__drawing *now = &el->composite->now;
    ELEM__TRY(elem__scratch_get(el, ELEM__ROLE_DEPTH_TO_TEST, el->target.depth_format, buffer));
    if (raster->stencil_func) {
        if (elem__attachment_of(el->target.depth_format) != ELEM__GL_DEPTH_STENCIL_ATTACHMENT)
            return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                              "a stencil test needs a format that packs depth and stencil");
        now->depth_is_filled = 0;
        ELEM__TRY(elem__depth_copy(el));
        ELEM__TRY(elem__tested_stencil_fill(el, *buffer, raster));
    }
    if (!tests_depth || now->depth_is_filled)
        return ELEM_OK;
    now->depth_is_filled = 1;
    return elem__tested_depth_fill(el, *buffer);
}

ELEM__PRIVATE elem_result elem__layer_test(elem_context *el, const elem__raster *raster,
                                           int tests_depth) {
    elem__drawing *now = &el->composite->now;
    elem__scratch *buffer = NULL;
    if (el->target.samples > 0 || (el->target.view_depth_target && !raster->stencil_func)) {
        elem__pass_push(el->gpu, "depth to test");
        elem_result result = elem__tested_fill(el, &buffer, raster, tests_depth);
        elem__pass_pop(el->gpu);
        ELEM__TRY(result);
    } else {
        ELEM__TRY(elem__depth_copy(el));
        buffer = now->depth;
    }
    if (now->depth_to_test != buffer)
        el->gpu->gl.NamedFramebufferTexture(now->layer->framebuffer,
                                            elem__attachment_of(el->target.depth_format),
                                            buffer->texture.name, 0);
    now->depth_to_test = buffer;
    return ELEM_OK;
}

ELEM__PRIVATE void elem__layer_drop_tests(elem_context *el) {
    elem__drawing *now = &el->composite->now;
    if (now->depth_to_test)
        el->gpu->gl.NamedFramebufferTexture(now->layer->framebuffer,
                                            ELEM__GL_DEPTH_STENCIL_ATTACHMENT, 0, 0);
    now->depth_to_test = NULL;
}
