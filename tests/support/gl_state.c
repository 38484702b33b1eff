#include "support/gl_state.h"
#include "support/quirks.h"

#define COUNT(array) (int)(sizeof(array) / sizeof((array)[0]))
enum { UNITS = 20, BINDINGS = 8, DRAW_BUFFERS = 4 };

/* clang-format off */
static const GLenum switches[] = {
    GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE,
    GL_POLYGON_OFFSET_POINT,
    GL_DEPTH_CLAMP, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING, GL_COLOR_LOGIC_OP, GL_DITHER,
    GL_FRAMEBUFFER_SRGB, GL_POLYGON_SMOOTH, GL_LINE_SMOOTH, GL_PRIMITIVE_RESTART,
    GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_TEXTURE_CUBE_MAP_SEAMLESS, GL_PROGRAM_POINT_SIZE,
    GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3, GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7};
static const GLenum pixel_stores[] = {
    GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
    GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES,
    GL_PACK_LSB_FIRST, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_ROWS,
    GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_IMAGES};
static const GLenum buffer_targets[][2] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING}, {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING}, {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING}};
static const GLenum texture_targets[][2] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D}, {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D}, {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE}};
static const GLenum plain[] = {
    GL_CURRENT_PROGRAM, GL_PROGRAM_PIPELINE_BINDING, GL_VERTEX_ARRAY_BINDING, GL_ACTIVE_TEXTURE,
    GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_RENDERBUFFER_BINDING,
    GL_READ_BUFFER, GL_DRAW_BUFFER0, GL_DRAW_BUFFER1, GL_DRAW_BUFFER2, GL_DEPTH_WRITEMASK,
    GL_DEPTH_FUNC, GL_DEPTH_RANGE, GL_CULL_FACE_MODE, GL_FRONT_FACE, GL_POLYGON_MODE,
    GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS, GL_STENCIL_FUNC, GL_STENCIL_REF,
    GL_STENCIL_VALUE_MASK, GL_STENCIL_WRITEMASK, GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL,
    GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF,
    GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_WRITEMASK, GL_STENCIL_BACK_FAIL,
    GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_BLEND_COLOR,
    GL_LOGIC_OP_MODE, GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE,
    GL_MULTISAMPLE, GL_PROVOKING_VERTEX, GL_COLOR_CLEAR_VALUE, GL_DEPTH_CLEAR_VALUE,
    GL_MIN_SAMPLE_SHADING_VALUE, GL_SAMPLE_COVERAGE_VALUE, GL_DEBUG_GROUP_STACK_DEPTH};
static const GLenum per_draw_buffer[] = {
    GL_COLOR_WRITEMASK, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
    GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_VIEWPORT, GL_SCISSOR_BOX};
static const GLenum per_binding[] = {
    GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE,
    GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
    GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL, GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
    GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};
/* clang-format on */

static struct {
    GLuint textures[COUNT(texture_targets)], sampler, buffer, array, program, pipeline, framebuffer;
} host;

static double *add_item(gl_state *state, GLenum name, int index) {
    assert_true(state->count < COUNT(state->items));
    state->items[state->count].name = name;
    state->items[state->count].index = index;
    return state->items[state->count++].value;
}

static void read_indexed(gl_state *state, const GLenum *names, int count, int indices) {
    for (int i = 0; i < count * indices; i++) {
        GLint values[4] = {0};
        glGetIntegeri_v(names[i % count], i / count, values);
        double *out = add_item(state, names[i % count], i / count);
        for (int k = 0; k < 4; k++)
            out[k] = values[k];
    }
}

void gl_state_read(gl_state *state) {
    memset(state, 0, sizeof *state);
    for (int i = 0; i < COUNT(switches); i++)
        *add_item(state, switches[i], 0) = glIsEnabled(switches[i]);
    for (int i = 0; i < COUNT(pixel_stores); i++)
        glGetDoublev(pixel_stores[i], add_item(state, pixel_stores[i], 0));
    for (int i = 0; i < COUNT(buffer_targets); i++)
        glGetDoublev(buffer_targets[i][1], add_item(state, buffer_targets[i][1], -1));
    for (int i = 0; i < COUNT(plain); i++) {
        double *value = add_item(state, plain[i], 0);
        glGetDoublev(plain[i], value);
        if (plain[i] == GL_STENCIL_VALUE_MASK || plain[i] == GL_STENCIL_BACK_VALUE_MASK)
            *value =
                (double)((int64_t)*value & 0xFFFF); /* drivers clamp all ones in several ways */
    }
    for (int i = 0; i < DRAW_BUFFERS; i++) {
        *add_item(state, GL_BLEND, i) = glIsEnabledi(GL_BLEND, i);
        *add_item(state, GL_SCISSOR_TEST, i) = glIsEnabledi(GL_SCISSOR_TEST, i);
    }
    read_indexed(state, per_draw_buffer, COUNT(per_draw_buffer), DRAW_BUFFERS);
    read_indexed(state, per_binding, COUNT(per_binding), BINDINGS);
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetDoublev(GL_SAMPLER_BINDING, add_item(state, GL_SAMPLER_BINDING, unit));
        for (int i = 0; i < COUNT(texture_targets); i++)
            glGetDoublev(texture_targets[i][1], add_item(state, texture_targets[i][1], unit));
    }
    glActiveTexture(active);
}

void gl_state_assert_unchanged(const gl_state *before, const char *call) {
    static gl_state now;
    gl_state_read(&now);
    for (int i = 0; i < now.count * 4; i++) {
        double was = before->items[i / 4].value[i % 4], is = now.items[i / 4].value[i % 4];
        if (was != is)
            fail_msg("%s changed 0x%x[%d] from %g to %g", call, now.items[i / 4].name,
                     now.items[i / 4].index, was, is);
    }
}

void gl_state_prepare(void) {
    for (int i = 0; i < COUNT(texture_targets); i++)
        glCreateTextures(texture_targets[i][0], 1, &host.textures[i]);
    glTextureStorage2D(host.textures[0], 2, GL_RGBA8, 2, 2);
    glTextureStorage3D(host.textures[1], 2, GL_RGBA8, 2, 2, 4);
    glCreateSamplers(1, &host.sampler);
    glSamplerParameteri(host.sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameterf(host.sampler, GL_TEXTURE_MIN_LOD, 3);
    glCreateBuffers(1, &host.buffer);
    glNamedBufferStorage(host.buffer, 4096, NULL, 0);
    glCreateVertexArrays(1, &host.array);
    glEnableVertexArrayAttrib(host.array, 0);
    glCreateProgramPipelines(1, &host.pipeline);
    glCreateFramebuffers(1, &host.framebuffer);
    glNamedFramebufferTexture(host.framebuffer, GL_COLOR_ATTACHMENT0, host.textures[0], 0);
    host.program = program_make("void main() { gl_Position = vec4(0.0); }", NULL, "void main() {}");
}

/* 0..count-1 when scrambling. When resetting it is 0, which every list below takes as the default.
 */
static int scrambling;
static int any(int count) {
    return scrambling ? (int)test_random(0, count) : 0;
}
#define ANY_OF(...) (const GLenum[]){__VA_ARGS__}[any(COUNT(((const GLenum[]){__VA_ARGS__})))]

static void set_fixed_function(void) {
    for (int i = 0; i < COUNT(switches); i++)
        (any(2) ? glEnable : glDisable)(switches[i]);
    for (int i = 0; i < DRAW_BUFFERS; i++) {
        (any(2) ? glEnablei : glDisablei)(GL_BLEND, i);
        glColorMaski(i, !any(2), !any(2), !any(2), !any(2));
        glBlendFuncSeparatei(i, ANY_OF(GL_ONE, GL_DST_ALPHA), ANY_OF(GL_ZERO, GL_CONSTANT_COLOR),
                             ANY_OF(GL_ONE, GL_ZERO), ANY_OF(GL_ZERO, GL_SRC_ALPHA));
        glBlendEquationSeparatei(i, ANY_OF(GL_FUNC_ADD, GL_MIN), ANY_OF(GL_FUNC_ADD, GL_MAX));
    }
    for (GLenum face = GL_FRONT; face <= GL_BACK; face++) {
        glStencilFuncSeparate(face, ANY_OF(GL_ALWAYS, GL_NEVER, GL_LESS), any(200), 255 - any(200));
        glStencilOpSeparate(face, ANY_OF(GL_KEEP, GL_INVERT), ANY_OF(GL_KEEP, GL_INCR),
                            ANY_OF(GL_KEEP, GL_REPLACE));
        glStencilMaskSeparate(face, 255 - any(256));
    }
    glDepthMask(!any(2));
    glDepthFunc(ANY_OF(GL_LESS, GL_NEVER, GL_GREATER, GL_ALWAYS));
    glCullFace(ANY_OF(GL_BACK, GL_FRONT, GL_FRONT_AND_BACK));
    glFrontFace(ANY_OF(GL_CCW, GL_CW));
    if (!quirk_is_on(QUIRK_POLYGON_MODE)) /* where it cannot be read, it is left to the host */
        glPolygonMode(GL_FRONT_AND_BACK, ANY_OF(GL_FILL, GL_LINE, GL_POINT));
    glPolygonOffset(any(100) * 0.37f, any(100) * -1000.5f);
    glLogicOp(ANY_OF(GL_COPY, GL_XOR));
    glSampleCoverage(1 - any(2) * 0.8f, GL_FALSE);
    glSampleMaski(0, any(2) ? 1 : ~0u);
    glMinSampleShading((float)any(2));
    glProvokingVertex(ANY_OF(GL_LAST_VERTEX_CONVENTION, GL_FIRST_VERTEX_CONVENTION));
    glPrimitiveRestartIndex(any(3));
    for (int i = 0; i < COUNT(pixel_stores); i++)
        glPixelStorei(pixel_stores[i], any(2) * 7);
    glPixelStorei(GL_UNPACK_ALIGNMENT, (GLint)ANY_OF(4, 1, 8));
    glPixelStorei(GL_PACK_ALIGNMENT, (GLint)ANY_OF(4, 1, 8));
}

static void set_bindings(void) {
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindSampler(unit, any(2) * host.sampler);
        for (int i = 0; i < COUNT(texture_targets); i++)
            glBindTexture(texture_targets[i][0], any(2) * host.textures[i]);
    }
    glActiveTexture(GL_TEXTURE0 + any(UNITS));
    for (int i = 0; i < BINDINGS * 2; i++) {
        GLenum target = i % 2 ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER;
        if (any(2))
            glBindBufferRange(target, i / 2, host.buffer, any(4) * 256, 16 + any(4) * 16);
        else
            glBindBufferBase(target, i / 2, any(2) * host.buffer);
        glBindImageTexture(i / 2, any(2) * host.textures[1], any(2), any(2), any(2),
                           ANY_OF(GL_READ_ONLY, GL_WRITE_ONLY), ANY_OF(GL_RGBA8, GL_R32UI));
    }
    for (int i = 0; i < COUNT(buffer_targets); i++)
        glBindBuffer(buffer_targets[i][0], any(2) * host.buffer);
    glBindVertexArray(any(2) * host.array);
    glUseProgram(any(2) * host.program);
    glBindProgramPipeline(any(2) * host.pipeline);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, any(2) * host.framebuffer);
}

void gl_state_scramble(void) {
    scrambling = 1;
    set_fixed_function();
    set_bindings();
}

void gl_state_reset(void) {
    scrambling = 0;
    set_fixed_function();
    set_bindings();
}
