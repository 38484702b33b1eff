/* Only glGetError tells whether a blit was taken. So this is the one place that calls it, and an
 * error that the host had pending is raised again afterwards. */
#include "gl/window_depth.h"

/* The framebuffer that is bound for drawing has no attachment. */
static void elem__raise_again(const elem__gl *gl, unsigned error) {
    if (error == ELEM__GL_INVALID_ENUM) {
        gl->Enable(ELEM__GL_NONE);
    } else if (error == ELEM__GL_INVALID_VALUE) {
        gl->ScissorIndexed(0, 0, 0, -1, -1);
    } else if (error == ELEM__GL_INVALID_FRAMEBUFFER_OPERATION) {
        gl->BlitFramebuffer(0, 0, 1, 1, 0, 0, 1, 1, ELEM__GL_COLOR_BUFFER_BIT, ELEM__GL_NEAREST);
    } else if (error) { /* GL_INVALID_OPERATION, which stands in for those that no call can raise */
        gl->BindVertexArray(~0u);
    }
}

/* Sets *format to the first candidate that takes a blit from the window, if any does. */
static elem_result elem__depth_try(elem__device *gpu, unsigned fbo, int samples, unsigned *format) {
    const unsigned candidates[] = {*format,
                                   ELEM__GL_DEPTH24_STENCIL8,
                                   ELEM__GL_DEPTH_COMPONENT24,
                                   ELEM__GL_DEPTH32F_STENCIL8,
                                   ELEM__GL_DEPTH_COMPONENT32F,
                                   ELEM__GL_DEPTH_COMPONENT32,
                                   ELEM__GL_DEPTH_COMPONENT16};
    const elem__gl *gl = &gpu->gl;
    for (size_t i = 0; i < ELEM__COUNT(candidates); i++) {
        elem__texture texture;
        memset(&texture, 0, sizeof texture);
        elem__texture_desc desc = elem__texture_defaults(
            "depth trial", samples ? ELEM__GL_TEXTURE_2D_MULTISAMPLE : ELEM__GL_TEXTURE_2D,
            candidates[i], 1, 1, 1);
        desc.samples = samples;
        ELEM__TRY(elem__texture_make(&gpu->owner, &texture, desc));
        gl->NamedFramebufferTexture(fbo, ELEM__GL_DEPTH_ATTACHMENT, texture.name, 0);
        gl->BlitFramebuffer(0, 0, 1, 1, 0, 0, 1, 1, ELEM__GL_DEPTH_BUFFER_BIT, ELEM__GL_NEAREST);
        unsigned error = gl->GetError();
        elem__delete(&gpu->owner, ELEM__GL_TEXTURE, &texture.name);
        if (!error) {
            *format = candidates[i];
            return ELEM_OK;
        }
    }
    return ELEM__FAIL(gpu->env, ELEM_ERROR_TARGET,
                      "the driver copies the window's depth to no format: draw to a framebuffer "
                      "object");
}

static elem_result elem__depth_search(elem__device *gpu, unsigned fbo, int samples,
                                      unsigned *format) {
    const elem__gl *gl = &gpu->gl;
    elem__state *state = &gpu->state;
    elem__state_set(state, ELEM__STATE_READ_FRAMEBUFFER, 0);
    elem__state_set(state, ELEM__STATE_DRAW_FRAMEBUFFER, fbo);
    int debugged = gl->IsEnabled(ELEM__GL_DEBUG_OUTPUT);
    gl->Disable(ELEM__GL_DEBUG_OUTPUT);
    unsigned pending[4] = {0, 0, 0, 0}; /* a driver may keep several */
    for (size_t i = 0; i < ELEM__COUNT(pending); i++)
        pending[i] = gl->GetError();
    elem_result result = elem__depth_try(gpu, fbo, samples, format);
    for (size_t i = 0; i < ELEM__COUNT(pending); i++)
        elem__raise_again(gl, pending[i]);
    if (debugged)
        gl->Enable(ELEM__GL_DEBUG_OUTPUT);
    elem__state_set(state, ELEM__STATE_DRAW_FRAMEBUFFER, 0);
    return result;
}

ELEM__PRIVATE elem_result elem__window_depth_format(elem__device *gpu, int samples,
                                                    unsigned *format) {
    if (gpu->window_depth.suggested != *format || gpu->window_depth.samples != samples) {
        unsigned fbo = 0, found = *format;
        ELEM__TRY(elem__framebuffer_make(&gpu->owner, &fbo, "depth trial"));
        elem_result result = elem__depth_search(gpu, fbo, samples, &found);
        elem__delete(&gpu->owner, ELEM__GL_FRAMEBUFFER, &fbo);
        ELEM__TRY(result);
        gpu->window_depth.suggested = *format;
        gpu->window_depth.samples = samples;
        gpu->window_depth.found = found;
    }
    *format = gpu->window_depth.found;
    return ELEM_OK;
}
