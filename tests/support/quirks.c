#define _POSIX_C_SOURCE 200809L
#include "support/quirks.h"
#include "common/headless.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* By name, because glad loads only what a context's version promises. */
#define REAL(TYPE, name) ((PFNGL##TYPE##PROC)headless_get_proc("gl" #name))
enum { NO_SUCH_ENUM = 0x7777, VERTEX_BLOCKS = 2 };

const char *const quirk_names[QUIRK_COUNT] = {"texture-target", "buffer-dsa",   "polygon-mode",
                                              "depth-blit",     "vector-index", "vertex-blocks",
                                              "no-barriers",    "lone-blits"};
unsigned quirks;
long quirks_met[QUIRK_COUNT];

void quirks_reset(void) {
    const char *asked = getenv("ELEM_TEST_QUIRKS");
    memset(quirks_met, 0, sizeof quirks_met);
    quirks = 0;
    for (int which = 0; asked && which < QUIRK_COUNT; which++)
        if (strstr(asked, quirk_names[which]) ||
            (!strcmp(asked, "all") && which < QUIRK_NO_BARRIERS))
            quirks |= 1u << which;
    if (asked && *asked && !quirks) {
        fprintf(stderr, "ELEM_TEST_QUIRKS=%s names no quirk\n", asked);
        exit(1);
    }
}

int quirk_is_on(quirk which) {
    return (quirks >> which & 1) != 0;
}

static int meets(quirk which, int provoked) {
    provoked = provoked && quirk_is_on(which);
    quirks_met[which] += provoked;
    return provoked;
}

static GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static int is_core(void) {
    return (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0;
}

static GLenum texture_property(GLenum name) {
    return meets(QUIRK_TEXTURE_TARGET, name == GL_TEXTURE_TARGET) ? NO_SUCH_ENUM : name;
}

static void get_texture_parameter(GLuint texture, GLenum name, GLint *value) {
    REAL(GETTEXTUREPARAMETERIV, GetTextureParameteriv)(texture, texture_property(name), value);
}

static void get_tex_parameter(GLenum target, GLenum name, GLint *value) {
    glGetTexParameteriv(target, texture_property(name), value);
}

static void lose_call(void) {
    quirks_met[QUIRK_BUFFER_DSA]++;
}

static const GLubyte *get_string(GLenum name) {
    const GLubyte *real = glGetString(name);
    if (!real || !quirk_is_on(QUIRK_POLYGON_MODE))
        return real;
    return name == GL_VENDOR    ? (const GLubyte *)"ATI Technologies Inc."
           : name == GL_VERSION ? (const GLubyte *)"4.5.13399 Core Profile Context 15.201.1151"
                                : real;
}

static void get_integer(GLenum name, GLint *value) {
    int refused = meets(QUIRK_POLYGON_MODE, name == GL_POLYGON_MODE && is_core());
    glGetIntegerv(refused ? NO_SUCH_ENUM : name, value);
    if (name == GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS && quirk_is_on(QUIRK_VERTEX_BLOCKS))
        *value = VERTEX_BLOCKS;
}

static int drawn_depth_has_stencil(void) {
    GLint bits = 1;
    if (integer(GL_DRAW_FRAMEBUFFER_BINDING))
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                              GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE, &bits);
    return bits > 0;
}

static void blit(GLint a, GLint b, GLint c, GLint d, GLint e, GLint f, GLint g, GLint h,
                 GLbitfield mask, GLenum filter) {
    if (meets(QUIRK_DEPTH_BLIT, mask & GL_DEPTH_BUFFER_BIT &&
                                    !integer(GL_READ_FRAMEBUFFER_BINDING) &&
                                    !drawn_depth_has_stencil()))
        filter = GL_LINEAR; /* which makes it GL_INVALID_OPERATION */
    if (quirk_is_on(QUIRK_LONE_BLITS))
        glFinish();
    glBlitFramebuffer(a, b, c, d, e, f, g, h, mask, filter);
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *text,
                          const GLint *sizes) {
    if (count != 1 || sizes)
        abort(); /* the library passes one string */
    char *copy = strdup(text[0]);
    for (char *at = copy; (at = strstr(at, "][")) != NULL; at++) {
        char *mask = strstr(at, "& 3");
        if (meets(QUIRK_VECTOR_INDEX, mask && mask < strchr(at + 1, ']')))
            mask[2] = '0';
    }
    glShaderSource(shader, 1, (const GLchar *const *)&copy, NULL);
    free(copy);
}

static int vertex_blocks(GLuint program) {
    const GLenum property = GL_REFERENCED_BY_VERTEX_SHADER;
    PFNGLGETPROGRAMRESOURCEIVPROC ask = REAL(GETPROGRAMRESOURCEIV, GetProgramResourceiv);
    PFNGLGETPROGRAMINTERFACEIVPROC count = REAL(GETPROGRAMINTERFACEIV, GetProgramInterfaceiv);
    GLint blocks = 0, used = 0, sum = 0;
    count(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
    for (GLint i = 0; i < blocks; i++, sum += used)
        ask(program, GL_SHADER_STORAGE_BLOCK, (GLuint)i, 1, &property, 1, NULL, &used);
    return sum;
}

static void get_program(GLuint program, GLenum name, GLint *value) {
    glGetProgramiv(program, name, value);
    if (name == GL_LINK_STATUS && *value && quirk_is_on(QUIRK_VERTEX_BLOCKS))
        *value = !meets(QUIRK_VERTEX_BLOCKS, vertex_blocks(program) > VERTEX_BLOCKS);
}

static void barrier(GLbitfield bits) {
    if (!meets(QUIRK_NO_BARRIERS, 1))
        REAL(MEMORYBARRIER, MemoryBarrier)(bits);
}

elem_proc quirk_get_proc(const char *name) {
    static const struct {
        const char *name;
        quirk which;
        elem_proc function;
    } entries[] = {
        {"glGetTextureParameteriv", QUIRK_TEXTURE_TARGET, (elem_proc)get_texture_parameter},
        {"glGetTexParameteriv", QUIRK_TEXTURE_TARGET, (elem_proc)get_tex_parameter},
        {"glNamedBufferData", QUIRK_BUFFER_DSA, lose_call},
        {"glNamedBufferStorage", QUIRK_BUFFER_DSA, lose_call},
        {"glNamedBufferSubData", QUIRK_BUFFER_DSA, lose_call},
        {"glCopyNamedBufferSubData", QUIRK_BUFFER_DSA, lose_call},
        {"glClearNamedBufferData", QUIRK_BUFFER_DSA, lose_call},
        {"glClearNamedBufferSubData", QUIRK_BUFFER_DSA, lose_call},
        {"glGetString", QUIRK_POLYGON_MODE, (elem_proc)get_string},
        {"glGetIntegerv", QUIRK_POLYGON_MODE, (elem_proc)get_integer},
        {"glBlitFramebuffer", QUIRK_DEPTH_BLIT, (elem_proc)blit},
        {"glBlitFramebuffer", QUIRK_LONE_BLITS, (elem_proc)blit},
        {"glShaderSource", QUIRK_VECTOR_INDEX, (elem_proc)shader_source},
        {"glGetIntegerv", QUIRK_VERTEX_BLOCKS, (elem_proc)get_integer},
        {"glGetProgramiv", QUIRK_VERTEX_BLOCKS, (elem_proc)get_program},
        {"glMemoryBarrier", QUIRK_NO_BARRIERS, (elem_proc)barrier}};
    for (size_t i = 0; quirks && i < sizeof entries / sizeof entries[0]; i++)
        if (quirk_is_on(entries[i].which) && !strcmp(name, entries[i].name))
            return entries[i].function;
    return headless_get_proc(name);
}
