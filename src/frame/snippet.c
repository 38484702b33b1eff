/* The GLSL that a host pastes into its shaders, and what feeds it. */
#include "frame/internal.h"

ELEM_API const char *elem_glsl(elem_context *el) {
    if (!el) {
        elem__log_null(__func__, "el");
        return NULL;
    }
    if (elem__enter(el, __func__) == ELEM_OK && !el->composite->snippet)
        el->composite->snippet = elem__shader_source(&el->gpu->owner, "frame/snippet.glsl", NULL);
    return elem__leave(el, ELEM_OK) == ELEM_OK ? el->composite->snippet : NULL;
}

/* Past comments and these blanks. */
static const char *elem__glsl_skip(const char *at, const char *blanks) {
    for (;;) {
        at += strspn(at, blanks);
        if (!strncmp(at, "//", 2))
            at += strcspn(at, "\r\n");
        else if (!strncmp(at, "/*", 2) && strstr(at + 2, "*/"))
            at = strstr(at + 2, "*/") + 2;
        else
            return at;
    }
}

/* The end of the last #version or #extension before any code, or of the #if that holds it. */
static const char *elem__glsl_head(const char *at, long *version) {
    const char *head = at;
    for (int depth = 0, pending = 0; *(at = elem__glsl_skip(at, " \t\r\n")) == '#';) {
        at = elem__glsl_skip(at + 1, " \t");
        if (!strncmp(at, "version", 7))
            *version = strtol(at + 7, NULL, 10);
        pending |= !strncmp(at, "version", 7) || !strncmp(at, "extension", 9);
        depth += !strncmp(at, "if", 2) - !strncmp(at, "endif", 5);
        while (!strchr("\r\n", *(at = elem__glsl_skip(at, " \t"))))
            at += !strncmp(at, "\\\r\n", 3) ? 3 : *at == '\\' && at[1] ? 2 : 1;
        if (pending && depth == 0) {
            head = at;
            pending = 0;
        }
    }
    return head;
}

static elem_result elem__glsl_insert(elem_context *el, const char *source) {
    elem__composite *composite = el->composite;
    long version = 0, line = 1;
    ELEM__TRY(elem__check_array(&el->env, "source", source, 1, 1));
    source += strncmp(source, "\xEF\xBB\xBF", 3) ? 0 : 3;
    const char *rest = elem__glsl_head(source, &version);
    if (version && version < 330)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "source has #version %ld, and needs 330 or later", version);
    for (const char *at = source; at < rest; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    size_t size = strlen(source) + strlen(composite->snippet) + 64;
    char *text = (char *)elem__alloc(&composite->owner, size, 1);
    if (!text)
        return ELEM_ERROR_MEMORY;
    snprintf(text, size, "%s%.*s\n%s\n#line %ld\n%s", version ? "" : "#version 330\n",
             (int)(rest - source), source, composite->snippet, line, rest);
    elem__free(&composite->owner, composite->spliced);
    composite->spliced = text;
    return ELEM_OK;
}

ELEM_API const char *elem_glsl_insert(elem_context *el, const char *source) {
    if (!elem_glsl(el))
        return NULL;
    elem__enter(el, __func__);
    return elem__leave(el, elem__glsl_insert(el, source)) == ELEM_OK ? el->composite->spliced
                                                                     : NULL;
}

/* Finds the program's samplers, and returns the channels that they read as ELEM__NEED_ bits. */
static unsigned elem__bind_locate(elem_context *el, unsigned program, int locations[ELEM__CHANNELS],
                                  int *count) {
    unsigned needs = 0;
    for (int channel = 0; channel < ELEM__CHANNELS; channel++) {
        locations[channel] = elem__channel_location(el, program, channel);
        if (locations[channel] >= 0) {
            needs |= 1u << channel;
            ++*count;
        }
    }
    return needs;
}

static elem_result elem__bind_prepare(elem_context *el, const elem_view *view, unsigned program,
                                      int first_unit, int binding, int locations[ELEM__CHANNELS]) {
    const elem__gl *gl = &el->gpu->gl;
    int linked = 0, count = 0;
    if (gl->IsProgram(program))
        gl->GetProgramiv(program, ELEM__GL_LINK_STATUS, &linked);
    if (!linked)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "program %u is not a linked program",
                          program);
    unsigned needs = elem__bind_locate(el, program, locations, &count);
    ELEM__TRY(elem__check_number(&el->env, "first_texture_unit", first_unit, 0,
                                 elem__gl_integer(gl, ELEM__GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS) -
                                     count));
    ELEM__TRY(elem__check_number(&el->env, "uniform_binding", binding, 0,
                                 elem__gl_integer(gl, ELEM__GL_MAX_UNIFORM_BUFFER_BINDINGS) - 1));
    if (gl->GetUniformLocation(program, "elem_finish_is_read") >= 0) {
        el->composite->host_finishes = 1;
        el->composite->finish_time = el->time;
    }
    if ((el->casting && el->casting(el, view, 0)) || (view && elem__viewport_is_empty(el)))
        return ELEM_OK;
    ELEM__TRY(elem__view_begin(el, view));
    ELEM__TRY(elem__target_read(el));
    elem__need(el, needs | ELEM__NEED_LAMPS);
    elem__shared_upload(el);
    return ELEM_OK;
}

/* These bindings are meant to stay, so they go past the guard. */
static void elem__bind_leave_bound(elem_context *el, unsigned program, int unit, int binding,
                                   const int *locations, const elem__binding *textures) {
    const elem__gl *gl = &el->gpu->gl;
    unsigned block = gl->GetUniformBlockIndex(program, "elem_shared");
    if (block != 0xFFFFFFFFu) {
        gl->UniformBlockBinding(program, block, (unsigned)binding);
        gl->BindBuffersBase(ELEM__GL_UNIFORM_BUFFER, (unsigned)binding, 1,
                            &el->world->shared_buffer.name);
    }
    int active = elem__gl_integer(gl, ELEM__GL_ACTIVE_TEXTURE);
    for (int channel = 0; channel < ELEM__CHANNELS; channel++) {
        if (locations[channel] < 0)
            continue;
        gl->ProgramUniform1i(program, locations[channel], unit);
        gl->ActiveTexture(ELEM__GL_TEXTURE0 + (unsigned)unit);
        gl->BindTexture(textures[channel].target, textures[channel].texture);
        gl->BindSampler((unsigned)unit++, textures[channel].sampler);
    }
    gl->ActiveTexture((unsigned)active);
}

/* If a provider fails, the program is still fed, without what that would have given. */
ELEM_API elem_result elem_bind(elem_context *el, const elem_view *view, unsigned program,
                               int first_texture_unit, int uniform_binding) {
    ELEM__REQUIRE(el);
    int locations[ELEM__CHANNELS];
    elem__binding textures[ELEM__CHANNELS];
    if (elem__enter(el, __func__) != ELEM_OK)
        return elem__leave(el, ELEM_OK);
    elem_result prepared =
        elem__bind_prepare(el, view, program, first_texture_unit, uniform_binding, locations);
    for (int channel = 0; channel < ELEM__CHANNELS; channel++)
        textures[channel] = elem__channel_binding(el, channel);
    elem_result result = elem__leave(el, prepared);
    if (prepared == ELEM_OK &&
        el->gpu->gl.IsProgram(program)) /* one marked for deletion has gone */
        elem__bind_leave_bound(el, program, first_texture_unit, uniform_binding, locations,
                               textures);
    return result;
}
