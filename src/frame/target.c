/* Reads the bound framebuffer and the host's conventions, by queries that can raise no error. */
#include "frame/internal.h"
#include "gl/host_texture.h"
#include "gl/window_depth.h"

static int elem__attachment(const elem_context *el, unsigned attachment, unsigned property) {
    int value = 0;
    el->gpu->gl.GetFramebufferAttachmentParameteriv(ELEM__GL_DRAW_FRAMEBUFFER, attachment, property,
                                                    &value);
    return value;
}

static int elem__is_attached(const elem_context *el, unsigned attachment) {
    return elem__attachment(el, attachment, ELEM__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != 0;
}

/* A window's draw buffer may name several of its buffers; queries take one. */
static unsigned elem__single_buffer(const elem_context *el, unsigned buffer) {
    switch (buffer) {
    case ELEM__GL_BACK:
    case ELEM__GL_LEFT:
    case ELEM__GL_FRONT_AND_BACK:
        return elem__is_attached(el, ELEM__GL_BACK_LEFT) ? ELEM__GL_BACK_LEFT : ELEM__GL_FRONT_LEFT;
    case ELEM__GL_FRONT:
        return ELEM__GL_FRONT_LEFT;
    case ELEM__GL_RIGHT:
        return ELEM__GL_BACK_RIGHT;
    default:
        return buffer;
    }
}

static elem_result elem__target_color(elem_context *el) {
    elem__target *target = &el->target;
    int buffers = target->framebuffer ? el->gpu->gl.max_draw_buffers : 1;
    for (int i = 0; i < buffers && i < (int)ELEM__COUNT(target->draw_buffers); i++) {
        target->draw_buffers[i] =
            (unsigned)elem__gl_integer(&el->gpu->gl, ELEM__GL_DRAW_BUFFER0 + i);
        if (target->draw_buffers[i])
            target->draw_buffer_count = i + 1;
    }
    unsigned buffer = target->draw_buffers[0] = elem__single_buffer(el, target->draw_buffers[0]);
    if (!buffer || !elem__is_attached(el, buffer))
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "the bound framebuffer has no colour attachment as draw buffer 0");
    if (elem__attachment(el, buffer, ELEM__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) ==
            ELEM__GL_TEXTURE &&
        elem__attachment(el, buffer, ELEM__GL_FRAMEBUFFER_ATTACHMENT_LAYERED))
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET,
                          "the bound framebuffer is layered: attach one layer or face with "
                          "glFramebufferTextureLayer, and draw once for each");
    int type = elem__attachment(el, buffer, ELEM__GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    int bits = elem__attachment(el, buffer, ELEM__GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    if (type == ELEM__GL_INT || type == ELEM__GL_UNSIGNED_INT)
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET, "draw buffer 0 has an integer format");
    int is_float = type == ELEM__GL_FLOAT;
    elem_output output = el->camera.view.output;
    target->srgb = elem__attachment(el, buffer, ELEM__GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) ==
                   ELEM__GL_SRGB;
    target->finished = output == ELEM_OUTPUT_AUTO ? !is_float : output == ELEM_OUTPUT_FINISHED;
    target->color_format = is_float     ? ELEM__GL_RGBA16F
                           : bits <= 8  ? ELEM__GL_RGBA8
                           : bits <= 10 ? ELEM__GL_RGB10_A2
                                        : ELEM__GL_RGBA16;
    target->samples = elem__gl_integer(&el->gpu->gl, ELEM__GL_SAMPLES);
    el->frame.target.finished = (float)target->finished;
    el->frame.target.code_value =
        (float)(is_float || bits < 1 ? 1 / 255.0 : 1 / (ldexp(1, bits) - 1));
    el->frame.target.samples = (float)target->samples;
    return ELEM_OK;
}

/* With 32 bits, the floats that depth was computed in are coarser than the buffer. */
static float elem__depth_step(int bits) {
    return bits == 0 || bits == 32 ? 0 : (float)ldexp(1, -bits);
}

/* A depth blit needs the very same format, so a packed stencil counts even if it is not attached.
 */
static void elem__target_depth(elem_context *el) {
    elem__target *target = &el->target;
    unsigned depth = target->framebuffer ? ELEM__GL_DEPTH_ATTACHMENT : ELEM__GL_DEPTH;
    unsigned stencil = target->framebuffer ? ELEM__GL_STENCIL_ATTACHMENT : ELEM__GL_STENCIL;
    target->has_stencil =
        elem__is_attached(el, stencil) &&
        elem__attachment(el, stencil, ELEM__GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    int bits = elem__is_attached(el, depth)
                   ? elem__attachment(el, depth, ELEM__GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)
                   : 0;
    el->frame.target.depth_step = elem__depth_step(bits);
    if (bits == 0)
        return;
    int packed = target->framebuffer
                     ? elem__attachment(el, depth, ELEM__GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE)
                     : target->has_stencil;
    if (elem__attachment(el, depth, ELEM__GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) ==
        ELEM__GL_FLOAT)
        target->depth_format = packed ? ELEM__GL_DEPTH32F_STENCIL8 : ELEM__GL_DEPTH_COMPONENT32F;
    else if (bits == 24)
        target->depth_format = packed ? ELEM__GL_DEPTH24_STENCIL8 : ELEM__GL_DEPTH_COMPONENT24;
    else
        target->depth_format = bits == 16 ? ELEM__GL_DEPTH_COMPONENT16 : ELEM__GL_DEPTH_COMPONENT32;
}

static elem_result elem__target_view_depth(elem_context *el) {
    elem__target *target = &el->target;
    elem__host_texture depth = elem__host_texture_read(el->gpu, el->camera.view.depth_texture);
    if (depth.target != ELEM__GL_TEXTURE_2D && depth.target != ELEM__GL_TEXTURE_2D_MULTISAMPLE)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "view.depth_texture %u is not a 2D or multisampled 2D texture",
                          depth.name);
    if (!depth.depth_bits && depth.color_type != ELEM__GL_FLOAT)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "view.depth_texture has neither a depth nor a float format");
    if (depth.width < target->area[2] || depth.height < target->area[3])
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "view.depth_texture is too small for the viewport");
    if (depth.samples > 0 && depth.samples < target->samples)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "view.depth_texture has fewer samples than the target");
    el->frame.target.depth_step = elem__depth_step(depth.depth_bits);
    target->view_depth_target = depth.target;
    return ELEM_OK;
}

static void elem__target_area(elem_context *el) {
    elem__target *target = &el->target;
    el->gpu->gl.GetIntegerv(ELEM__GL_VIEWPORT, target->viewport);
    int scissored = elem__state_host(&el->gpu->state, ELEM__STATE_SCISSOR_TEST)->v[0] != 0;
    const double *box = elem__state_host(&el->gpu->state, ELEM__STATE_SCISSOR)->v;
    for (int i = 0; i < 2; i++) {
        double low = fmax(target->viewport[i], 0);
        double high = target->viewport[i] + target->viewport[i + 2];
        target->area[i] = (int)(scissored ? fmax(low, box[i]) : low);
        target->area[i + 2] = (int)(scissored ? fmin(high, box[i] + box[i + 2]) : high);
    }
}

/* Depth is unprojected as its distance from the far plane's, where floats are finest. */
static elem_result elem__target_mapping(elem_context *el) {
    elem__target *target = &el->target;
    struct elem_gpu_target *gpu = &el->frame.target;
    float range[2] = {0, 1};
    el->gpu->gl.GetFloatv(ELEM__GL_DEPTH_RANGE, range);
    if (range[0] == range[1])
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET, "the depth range is empty");
    int reversed = el->camera.reversed;
    double least =
        elem__gl_integer(&el->gpu->gl, ELEM__GL_CLIP_DEPTH_MODE) == ELEM__GL_ZERO_TO_ONE ? 0 : -1;
    double far_ndc = reversed ? least : 1, slope = (1 - least) / ((double)range[1] - range[0]);
    target->flipped = elem__gl_integer(&el->gpu->gl, ELEM__GL_CLIP_ORIGIN) == ELEM__GL_UPPER_LEFT;
    target->far_is_less = reversed != (slope < 0);

    const double to_ndc[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, slope, 0, 0, 0, far_ndc, 1};
    double unproject[16], y = target->flipped ? -1 : 1;
    const int *v = target->viewport;
    elem__matrix_multiply(unproject, el->camera.from_clip, to_ndc);
    elem__matrix_store(gpu->unproject, unproject);
    for (int i = 0; i < 2; i++) {
        gpu->corner[i] = (float)v[i];
        gpu->size[i] = (float)v[i + 2];
        gpu->ndc_per_pixel[i] = (float)(2 * (i ? y : 1) / v[i + 2]);
        gpu->ndc_at_corner[i] = (float)(i ? -y : -1);
    }
    gpu->far_depth = range[!reversed];
    gpu->far_ndc = (float)far_ndc;
    gpu->depth_sign = target->far_is_less ? -1.0f : 1.0f;
    gpu->has_depth = (float)elem__has_depth(el);
    return ELEM_OK;
}

ELEM__PRIVATE int elem__viewport_is_empty(elem_context *el) {
    int viewport[4] = {0, 0, 0, 0};
    el->gpu->gl.GetIntegerv(ELEM__GL_VIEWPORT, viewport);
    return viewport[2] == 0 || viewport[3] == 0;
}

ELEM__PRIVATE elem_result elem__target_read(elem_context *el) {
    elem__target *target = &el->target;
    memset(target, 0, sizeof *target);
    target->framebuffer =
        (unsigned)elem__state_host(&el->gpu->state, ELEM__STATE_DRAW_FRAMEBUFFER)->v[0];
    if (el->gpu->gl.CheckFramebufferStatus(ELEM__GL_DRAW_FRAMEBUFFER) !=
        ELEM__GL_FRAMEBUFFER_COMPLETE)
        return ELEM__FAIL(&el->env, ELEM_ERROR_TARGET, "the bound framebuffer is not complete");
    ELEM__TRY(elem__target_color(el));
    elem__target_depth(el);
    if (!target->framebuffer && target->depth_format)
        ELEM__TRY(elem__window_depth_format(el->gpu, target->samples, &target->depth_format));
    elem__target_area(el);
    if (el->camera.view.depth_texture)
        ELEM__TRY(elem__target_view_depth(el));
    return elem__target_mapping(el);
}

ELEM__PRIVATE int elem__has_depth(const elem_context *el) {
    return el->target.depth_format || el->target.view_depth_target;
}

ELEM__PRIVATE int elem__tests_itself(const elem_context *el) {
    return el->target.samples > 0 && elem__has_depth(el);
}
