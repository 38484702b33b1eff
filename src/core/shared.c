/* The uniform block and the textures that all shaders share, ours and the host's. */
#include "core/internal.h"

static int elem__is_shadow_slot(unsigned slot) {
    return elem__shared_slots[slot].need == ELEM__NEED_SHADOW;
}

/* Drivers warn of a sampler with no texture, even in a branch that is not taken. */
static elem_result elem__placeholders_make(elem_context *el) {
    for (unsigned slot = 0; slot < ELEM_BIND_TEXTURE_UNITS; slot++) {
        int shadow = elem__is_shadow_slot(slot);
        ELEM__TRY(elem__texture_make(
            &el->owner, &el->placeholders[slot],
            elem__texture_defaults("placeholder", elem__shared_slots[slot].target,
                                   shadow ? ELEM__GL_DEPTH_COMPONENT16 : ELEM__GL_RGBA8, 1, 1, 1)));
        el->gl.ClearTexImage(el->placeholders[slot].name, 0,
                             shadow ? ELEM__GL_DEPTH_COMPONENT : ELEM__GL_RGBA, ELEM__GL_FLOAT,
                             NULL);
    }
    elem__texture_desc desc = elem__texture_defaults("placeholder", ELEM__GL_TEXTURE_2D_MULTISAMPLE,
                                                     ELEM__GL_RGBA8, 1, 1, 1);
    desc.samples = 2;
    return elem__texture_make(&el->owner, &el->no_samples, desc);
}

ELEM__PRIVATE void elem__shared_write(elem_context *el, size_t offset, const void *data,
                                      size_t bytes) {
    el->gl.NamedBufferSubData(el->shared_buffer.name, (ptrdiff_t)offset, (ptrdiff_t)bytes, data);
}

ELEM__PRIVATE elem_result elem__shared_init(elem_context *el) {
    elem__owner *owner = &el->owner;
    el->gl.CreateVertexArrays(1, &el->vertex_array);
    ELEM__TRY(elem__own(owner, ELEM__GL_VERTEX_ARRAY, el->vertex_array, 0, "vertex array"));
    ELEM__TRY(elem__sampler_make(owner, &el->nearest_sampler, ELEM__GL_NEAREST, 0));
    ELEM__TRY(elem__sampler_make(owner, &el->compare_sampler, ELEM__GL_LINEAR, ELEM__GL_LEQUAL));
    ELEM__TRY(elem__buffer_reserve(owner, &el->ring, 1 << 19, 0, "upload ring"));
    ELEM__TRY(elem__buffer_reserve(owner, &el->shared_buffer, sizeof(elem__shared_block), 0,
                                   "shared uniforms"));
    void *zeros = elem__alloc(owner, 1, sizeof(elem__shared_block));
    if (!zeros)
        return ELEM_ERROR_MEMORY;
    elem__shared_write(el, 0, zeros, sizeof(elem__shared_block));
    elem__free(owner, zeros);
    return elem__placeholders_make(el);
}

ELEM__PRIVATE void elem__shared_upload(elem_context *el) {
    if (!memcmp(&el->frame, &el->uploaded_frame, sizeof el->frame)) /* NOLINT: same bits */
        return;
    el->uploaded_frame = el->frame;
    elem__shared_write(el, offsetof(elem__shared_block, frame), &el->frame, sizeof el->frame);
}

ELEM__PRIVATE elem__shared_texture elem__shared_texture_at(const elem_context *el, unsigned slot) {
    elem__shared_texture placeholder = {el->placeholders[slot].name,
                                        elem__is_shadow_slot(slot) ? el->compare_sampler : 0};
    return el->view_known && el->shared_textures[slot].name ? el->shared_textures[slot]
                                                            : placeholder;
}

ELEM_API const char *elem_glsl(elem_context *el) {
    if (!el) {
        elem__log_null(__func__, "el");
        return NULL;
    }
    elem__enter(el, __func__);
    if (!el->snippet)
        el->snippet = elem__shader_source(&el->owner, "core/snippet.glsl", NULL);
    elem__leave(el, ELEM_OK);
    return el->snippet;
}

static elem_result elem__bind_check(elem_context *el, unsigned program, int first_unit,
                                    int binding) {
    int linked = 0;
    if (el->gl.IsProgram(program))
        el->gl.GetProgramiv(program, ELEM__GL_LINK_STATUS, &linked);
    if (!linked)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "program %u is not a linked program",
                          program);
    ELEM__TRY(
        elem__check_number(&el->env, "first_texture_unit", first_unit, 0,
                           elem__gl_integer(&el->gl, ELEM__GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS) -
                               ELEM_BIND_TEXTURE_UNITS));
    return elem__check_number(&el->env, "uniform_binding", binding, 0,
                              elem__gl_integer(&el->gl, ELEM__GL_MAX_UNIFORM_BUFFER_BINDINGS) - 1);
}

/* Prepares what the program reads, and finds where its samplers are. */
static elem_result elem__bind_prepare(elem_context *el, const elem_view *view, unsigned program,
                                      int locations[ELEM_BIND_TEXTURE_UNITS]) {
    unsigned needs = ELEM__NEED_LAMPS | ELEM__NEED_HARMONICS; /* no sampler shows these two */
    for (int slot = 0; slot < ELEM_BIND_TEXTURE_UNITS; slot++) {
        locations[slot] = el->gl.GetUniformLocation(program, elem__shared_slots[slot].uniform);
        if (locations[slot] >= 0)
            needs |= elem__shared_slots[slot].need;
    }
    if (view && elem__viewport_is_empty(el))
        return ELEM_OK;
    ELEM__TRY(elem__view_begin(el, view));
    ELEM__TRY(elem__target_read(el));
    ELEM__TRY(elem__need(el, needs));
    elem__shared_upload(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_bind(elem_context *el, const elem_view *view, unsigned program,
                               int first_texture_unit, int uniform_binding) {
    ELEM__REQUIRE(el);
    const elem__gl *gl = &el->gl;
    int locations[ELEM_BIND_TEXTURE_UNITS];
    elem__enter(el, __func__);
    elem_result result = elem__bind_check(el, program, first_texture_unit, uniform_binding);
    if (result == ELEM_OK)
        result = elem__bind_prepare(el, view, program, locations);
    elem__leave(el, result);
    if (result != ELEM_OK || !gl->IsProgram(program)) /* it may have been marked for deletion */
        return result;

    /* These bindings are meant to stay, so they go past the guard. */
    unsigned block = gl->GetUniformBlockIndex(program, "elem_shared");
    if (block != 0xFFFFFFFFu) {
        gl->UniformBlockBinding(program, block, (unsigned)uniform_binding);
        gl->BindBuffersBase(ELEM__GL_UNIFORM_BUFFER, (unsigned)uniform_binding, 1,
                            &el->shared_buffer.name);
    }
    int active = elem__gl_integer(gl, ELEM__GL_ACTIVE_TEXTURE);
    for (unsigned slot = 0, unit = (unsigned)first_texture_unit; slot < ELEM_BIND_TEXTURE_UNITS;
         slot++, unit++) {
        if (locations[slot] < 0)
            continue;
        elem__shared_texture texture = elem__shared_texture_at(el, slot);
        gl->ProgramUniform1i(program, locations[slot], (int)unit);
        gl->ActiveTexture(ELEM__GL_TEXTURE0 + unit);
        gl->BindTexture(elem__shared_slots[slot].target, texture.name);
        gl->BindSampler(unit, texture.sampler);
    }
    gl->ActiveTexture((unsigned)active);
    return ELEM_OK;
}
