#include "gl/pass.h"

/* Logs give a place as "0:12" (Mesa, AMD, Intel) or "0(12)" (NVIDIA). The first error's is used. */
static elem_result elem__compile_failed(elem__device *gpu, unsigned shader, const char *file,
                                        const elem__shader_text *text) {
    char log[768] = "";
    gpu->gl.GetShaderInfoLog(shader, (int)sizeof log, NULL, log);
    const char *start = strstr(log, "error");
    if (!start)
        start = log;
    while (start > log && start[-1] != '\n')
        start--;
    const char *place = start;
    while (*place && !(place[0] == '0' && (place[1] == ':' || place[1] == '(')))
        place++;
    int line = *place ? (int)strtol(place + 2, NULL, 10) : 0;
    file = elem__shader_origin(file, text, &line);
    const char *cause = *place ? place + strspn(place, "0123456789:() ") : start;
    return ELEM__FAIL(gpu->env, ELEM_ERROR_SHADER, "%s:%d: %.*s", file, line,
                      (int)strcspn(cause, "\n"), cause);
}

static int elem__shader_is(const elem__gl *gl, unsigned shader, unsigned property) {
    int value = 0;
    gl->GetShaderiv(shader, property, &value);
    return value;
}

/* Fails only if the compiler has failed by now, or if this is a user's GLSL or a driver that must
 * be waited for. Otherwise a failure shows when the program is first used. */
static elem_result elem__compile_result(elem__device *gpu, unsigned shader, const char *file,
                                        const elem__shader_text *text) {
    const elem__gl *gl = &gpu->gl;
    if (gl->parallel_compile && !(text && text->label) &&
        !elem__shader_is(gl, shader, ELEM__GL_COMPLETION_STATUS)) {
        gl->ObjectLabel(ELEM__GL_SHADER, shader, -1, file);
        return ELEM_OK;
    }
    return elem__shader_is(gl, shader, ELEM__GL_COMPILE_STATUS)
               ? ELEM_OK
               : elem__compile_failed(gpu, shader, file, text);
}

static elem_result elem__attach(elem__owner *owner, unsigned program, unsigned stage,
                                const char *file, const elem__shader_text *text) {
    elem__device *gpu = owner->gpu;
    char *source = elem__shader_source(owner, file, text);
    if (!source)
        return ELEM_ERROR_MEMORY;
    unsigned shader = gpu->gl.CreateShader(stage);
    if (shader) {
        const char *piece = source;
        gpu->gl.ShaderSource(shader, 1, &piece, NULL);
        gpu->gl.CompileShader(shader);
    }
    elem__free(owner, source);
    if (!shader)
        return ELEM__FAIL(gpu->env, ELEM_ERROR_MEMORY, "the driver could not make %s", file);
    elem_result result = elem__compile_result(gpu, shader, file, text);
    if (result == ELEM_OK)
        gpu->gl.AttachShader(program, shader);
    gpu->gl.DeleteShader(shader); /* it goes with the program */
    return result;
}

static elem_result elem__link(elem__owner *owner, unsigned program, const char *vertex,
                              const char *last, const elem__shader_text *text) {
    elem__device *gpu = owner->gpu;
    if (vertex)
        ELEM__TRY(elem__attach(owner, program, ELEM__GL_VERTEX_SHADER, vertex, text));
    ELEM__TRY(elem__attach(
        owner, program, vertex ? ELEM__GL_FRAGMENT_SHADER : ELEM__GL_COMPUTE_SHADER, last, text));
    gpu->gl.LinkProgram(program);
    return ELEM_OK;
}

/* Reports a shader that was not waited for and has failed, in the driver's words: the text that its
 * lines could be traced back with is gone. */
static elem_result elem__late_compile_result(elem__device *gpu, unsigned program) {
    unsigned shaders[2];
    int count = 0;
    gpu->gl.GetAttachedShaders(program, 2, &count, shaders);
    for (int i = 0; i < count; i++) {
        char file[96] = "", log[768] = "";
        if (elem__shader_is(&gpu->gl, shaders[i], ELEM__GL_COMPILE_STATUS))
            continue;
        gpu->gl.GetObjectLabel(ELEM__GL_SHADER, shaders[i], (int)sizeof file, NULL, file);
        gpu->gl.GetShaderInfoLog(shaders[i], (int)sizeof log, NULL, log);
        return ELEM__FAIL(gpu->env, ELEM_ERROR_SHADER,
                          "%s, with its includes, does not compile: %s", file, log);
    }
    return ELEM_OK;
}

static elem_result elem__link_result(elem__device *gpu, elem__program *program, const char *label) {
    int linked = 0;
    gpu->gl.GetProgramiv(program->name, ELEM__GL_LINK_STATUS, &linked);
    if (!linked) {
        ELEM__TRY(elem__late_compile_result(gpu, program->name));
        char log[768] = "";
        gpu->gl.GetProgramInfoLog(program->name, (int)sizeof log, NULL, log);
        return ELEM__FAIL(gpu->env, ELEM_ERROR_SHADER, "%s does not link: %s", label, log);
    }
    program->known = ELEM__LINKED;
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__program_await(elem__device *gpu, elem__program *program) {
    char label[96] = "";
    if (program->known & ELEM__LINKED)
        return ELEM_OK;
    gpu->gl.GetObjectLabel(ELEM__GL_PROGRAM, program->name, (int)sizeof label, NULL, label);
    return elem__link_result(gpu, program, label);
}

ELEM__PRIVATE elem_result elem__program_make(elem__owner *owner, elem__program *program,
                                             const char *vertex, const char *fragment,
                                             const elem__shader_text *text) {
    elem__device *gpu = owner->gpu;
    elem__program made = {gpu->gl.CreateProgram(), 0};
    ELEM__TRY(elem__own(owner, ELEM__GL_PROGRAM, made.name, 0, fragment));
    /* The name may have been that of a host's program that went when ours replaced it. */
    elem__state_forget(&gpu->state, ELEM__GL_PROGRAM, made.name);
    elem_result result = elem__link(owner, made.name, vertex, fragment, text);
    if (result == ELEM_OK && text && text->label)
        result = elem__link_result(gpu, &made, text->label);
    if (result != ELEM_OK) {
        elem__delete(owner, ELEM__GL_PROGRAM, &made.name);
        return result;
    }
    elem__delete(owner, ELEM__GL_PROGRAM, &program->name);
    *program = made;
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__compute_make(elem__owner *owner, elem__program *program,
                                             const char *file, const elem__shader_text *text) {
    return elem__program_make(owner, program, NULL, file, text);
}

ELEM__PRIVATE elem_result elem__compute_need(elem__owner *owner, elem__program *program,
                                             const char *file) {
    return program->name ? ELEM_OK : elem__compute_make(owner, program, file, NULL);
}
