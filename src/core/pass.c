/* Bindings, draws and dispatches. */
#include "core/internal.h"

static void elem__bind_range(elem_context *el, elem__state_name name, unsigned index,
                             unsigned buffer, size_t start, size_t bytes) {
    elem__state_value value = {{(double)buffer, (double)start, (double)bytes, 0, 0, 0}};
    elem__state_put(&el->state, name, index, &value);
}

ELEM__PRIVATE void elem__use(elem_context *el, const elem__program *program) {
    el->program_broken = elem__program_await(el, (elem__program *)program) != ELEM_OK;
    if (el->program_broken) {
        el->late_failure = ELEM_ERROR_SHADER;
        return;
    }
    elem__shared_upload(el);
    elem__state_set(&el->state, ELEM__STATE_PROGRAM, program->name);
    elem__state_set(&el->state, ELEM__STATE_SEAMLESS, 1);
    elem__bind_range(el, ELEM__STATE_UNIFORMS, ELEM_GPU_BLOCK_SHARED, el->shared_buffer.name, 0, 0);
    for (unsigned slot = 0; slot < ELEM_BIND_TEXTURE_UNITS; slot++)
        if (program->shared_textures & 1u << slot) {
            elem__shared_texture texture = elem__shared_texture_at(el, slot);
            elem__state_texture(&el->state, ELEM_GPU_UNIT_SHARED + slot,
                                elem__shared_slots[slot].target, texture.name, texture.sampler);
        }
}

ELEM__PRIVATE void elem__bind_texture(elem_context *el, unsigned unit,
                                      const elem__texture *texture) {
    elem__state_texture(&el->state, unit, texture->desc.target, texture->name, 0);
}

ELEM__PRIVATE void elem__bind_image(elem_context *el, unsigned unit, const elem__texture *texture,
                                    int level) {
    elem__state_value value = {{(double)texture->name, (double)level, 1, 0, ELEM__GL_READ_WRITE,
                                (double)texture->desc.format}};
    elem__state_put(&el->state, ELEM__STATE_IMAGE, unit, &value);
}

ELEM__PRIVATE void elem__bind_storage(elem_context *el, unsigned binding,
                                      const elem__buffer *buffer) {
    elem__bind_range(el, ELEM__STATE_STORAGE, binding, buffer->name, 0, 0);
}

ELEM__PRIVATE void elem__uniforms(elem_context *el, const void *data, size_t bytes) {
    size_t at = elem__ring_write(el, data, bytes);
    elem__bind_range(el, ELEM__STATE_UNIFORMS, ELEM_GPU_BLOCK_PASS, el->ring.name, at,
                     el->ring_offset - at);
}

ELEM__PRIVATE void elem__draw_strips(elem_context *el, int vertices, size_t instances) {
    if (!el->program_broken)
        el->gl.DrawArraysInstanced(ELEM__GL_TRIANGLE_STRIP, 0, vertices, (int)instances);
    el->draws_in_flight = 1;
}

static void elem__barrier(elem_context *el) {
    el->gl.Barrier(ELEM__GL_TEXTURE_FETCH_BARRIER_BIT | ELEM__GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                   ELEM__GL_SHADER_STORAGE_BARRIER_BIT | ELEM__GL_UNIFORM_BARRIER_BIT |
                   ELEM__GL_TEXTURE_UPDATE_BARRIER_BIT | ELEM__GL_BUFFER_UPDATE_BARRIER_BIT |
                   ELEM__GL_FRAMEBUFFER_BARRIER_BIT);
}

ELEM__PRIVATE void elem__await_draws(elem_context *el) {
    if (el->draws_in_flight)
        elem__barrier(el);
    el->draws_in_flight = 0;
}

ELEM__PRIVATE void elem__dispatch(elem_context *el, int x, int y, int z) {
    if (el->program_broken)
        return;
    elem__await_draws(el);
    el->gl.DispatchCompute((unsigned)x, (unsigned)y, (unsigned)z);
    elem__barrier(el);
}

ELEM__PRIVATE int elem__groups(int count, int group_size) {
    return (count + group_size - 1) / group_size;
}
