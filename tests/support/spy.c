/* A loader and an allocator that count the library's calls, and fail them on request. */
#include "support/quirks.h"
#include "support/support.h"

spy_counts spy;
spy_faults faults;
long live_allocations, live_gl_objects;

static int fails(long *countdown) {
    return *countdown > 0 && --*countdown == 0;
}

void *spy_allocate(size_t bytes, void *user) {
    (void)user;
    spy.allocations++;
    void *memory = fails(&faults.allocation) ? NULL : malloc(bytes);
    live_allocations += memory != NULL;
    return memory;
}

void spy_release(void *memory, void *user) {
    (void)user;
    live_allocations--;
    free(memory);
}

/* Name, parameters, arguments, and what to do first, which says whether the call goes on. The real
 * function is asked for by name, because glad loads only what a context's version promises. */
#define STORES (spy.gl_allocations++, !fails(&faults.gl_allocation))
#define MAKES(X, name) X(name, (GLsizei n, GLuint * v), (n, v), (live_gl_objects += n, 1))
#define DELETES(X, name) X(name, (GLsizei n, const GLuint *v), (n, v), (live_gl_objects -= n, 1))
/* clang-format off */
#define SPIED(X) \
    X(DrawArraysInstanced, (GLenum a, GLint b, GLsizei c, GLsizei n), (a, b, c, n), (spy.instances += n, ++spy.draws)) \
    X(DispatchCompute, (GLuint a, GLuint b, GLuint c), (a, b, c), ++spy.dispatches) \
    X(BlitFramebuffer, (GLint a, GLint b, GLint c, GLint d, GLint e, GLint f, GLint g, GLint h, GLbitfield i, GLenum j), (a, b, c, d, e, f, g, h, i, j), (spy.depth_blits += i != GL_COLOR_BUFFER_BIT, ++spy.blits)) \
    X(BufferSubData, (GLenum a, GLintptr b, GLsizeiptr n, const void *d), (a, b, n, d), (spy.buffer_bytes += n, ++spy.buffer_uploads)) \
    X(TexSubImage2D, (GLenum a, GLint b, GLint c, GLint d, GLsizei e, GLsizei f, GLenum g, GLenum h, const void *i), (a, b, c, d, e, f, g, h, i), ++spy.texture_uploads) \
    X(TexSubImage3D, (GLenum a, GLint b, GLint c, GLint d, GLint e, GLsizei f, GLsizei g, GLsizei h, GLenum i, GLenum j, const void *k), (a, b, c, d, e, f, g, h, i, j, k), ++spy.texture_uploads) \
    X(BufferData, (GLenum a, GLsizeiptr b, const void *c, GLenum d), (a, b, c, d), STORES) \
    X(TexStorage2D, (GLenum a, GLsizei b, GLenum c, GLsizei d, GLsizei e), (a, b, c, d, e), STORES) \
    X(TexStorage3D, (GLenum a, GLsizei b, GLenum c, GLsizei d, GLsizei e, GLsizei f), (a, b, c, d, e, f), STORES) \
    X(TexStorage2DMultisample, (GLenum a, GLsizei b, GLenum c, GLsizei d, GLsizei e, GLboolean f), (a, b, c, d, e, f), STORES) \
    X(CompileShader, (GLuint a), (a), (spy.compiles++, !fails(&faults.compile))) \
    X(LinkProgram, (GLuint a), (a), !fails(&faults.link)) \
    X(PushDebugGroup, (GLenum a, GLuint b, GLsizei c, const GLchar *d), (a, b, c, d), ++spy.debug_groups) \
    X(ObjectLabel, (GLenum a, GLuint b, GLsizei c, const GLchar *d), (a, b, c, d), ++spy.labels) \
    X(DeleteProgram, (GLuint a), (a), (live_gl_objects--, 1)) \
    X(DeleteShader, (GLuint a), (a), (live_gl_objects--, 1)) \
    MAKES(X, GenTextures) MAKES(X, GenQueries) MAKES(X, GenBuffers) MAKES(X, CreateSamplers) \
    MAKES(X, CreateFramebuffers) MAKES(X, CreateVertexArrays) \
    DELETES(X, DeleteTextures) DELETES(X, DeleteQueries) DELETES(X, DeleteBuffers) \
    DELETES(X, DeleteSamplers) DELETES(X, DeleteFramebuffers) DELETES(X, DeleteVertexArrays)

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define WRAP(name, parameters, arguments, goes_on) \
    static void spy_##name parameters { \
        if (goes_on) \
            ((void(*) parameters)quirk_get_proc("gl" #name)) arguments; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
SPIED(WRAP)

static GLuint spy_CreateProgram(void) {
    live_gl_objects++;
    return glCreateProgram();
}
/* clang-format on */

static GLuint spy_CreateShader(GLenum stage) {
    live_gl_objects++;
    return glCreateShader(stage);
}

elem_proc spy_get_proc(const char *name) {
#define ENTRY(function, parameters, arguments, goes_on) {"gl" #function, (elem_proc)spy_##function},
    static const struct {
        const char *name;
        elem_proc function;
    } entries[] = {ENTRY(CreateProgram, , , ) ENTRY(CreateShader, , , ) SPIED(ENTRY)};
    if (faults.missing_function && !strcmp(name, faults.missing_function))
        return NULL;
    for (size_t i = 0; i < sizeof entries / sizeof entries[0]; i++)
        if (!strcmp(name, entries[i].name))
            return entries[i].function;
    return quirk_get_proc(name);
}
