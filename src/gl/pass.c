/* Bindings, draws and dispatches. */
#include "gl/pass.h"
#include "gl/identity.h"

ELEM__PRIVATE elem_result elem__device_init(elem__device *gpu) {
    elem__owner *owner = &gpu->owner;
    gpu->gl.CreateVertexArrays(1, &gpu->vertex_array);
    ELEM__TRY(elem__own(owner, ELEM__GL_VERTEX_ARRAY, gpu->vertex_array, 0, "vertex array"));
    elem__identity_mark(gpu);
    ELEM__TRY(elem__sampler_make(owner, &gpu->nearest_sampler, ELEM__GL_NEAREST, 0));
    ELEM__TRY(elem__buffer_reserve(owner, &gpu->ring, 1 << 19, 0, "upload ring"));
    static const uint32_t zeros[64] = {0};
    ELEM__TRY(elem__buffer_reserve(owner, &gpu->blank, sizeof zeros, 0, "placeholder"));
    elem__buffer_write(gpu, &gpu->blank, 0, zeros, sizeof zeros);
    return ELEM_OK;
}

ELEM__PRIVATE void elem__bind_range(elem__device *gpu, elem__state_name name, unsigned index,
                                    unsigned buffer, size_t start, size_t bytes) {
    elem__state_value value = {{(double)buffer, (double)start, (double)bytes, 0, 0, 0}};
    elem__state_put(&gpu->state, name, index, &value);
}

ELEM__PRIVATE int elem__program_use(elem__device *gpu, elem__program *program) {
    gpu->program_broken = elem__program_await(gpu, program) != ELEM_OK;
    if (gpu->program_broken) {
        gpu->late_failure = ELEM_ERROR_SHADER;
        return 0;
    }
    elem__state_set(&gpu->state, ELEM__STATE_PROGRAM, program->name);
    elem__state_set(&gpu->state, ELEM__STATE_SEAMLESS, 1);
    return 1;
}

ELEM__PRIVATE void elem__bind_texture(elem__device *gpu, unsigned unit,
                                      const elem__texture *texture) {
    elem__state_texture(&gpu->state, unit, texture->desc.target, texture->name, 0);
}

ELEM__PRIVATE void elem__bind_image(elem__device *gpu, unsigned unit, const elem__texture *texture,
                                    int level) {
    elem__state_value value = {{(double)texture->name, (double)level, 1, 0, ELEM__GL_READ_WRITE,
                                (double)texture->desc.format}};
    elem__state_put(&gpu->state, ELEM__STATE_IMAGE, unit, &value);
}

ELEM__PRIVATE void elem__bind_storage(elem__device *gpu, unsigned binding,
                                      const elem__buffer *buffer) {
    elem__bind_range(gpu, ELEM__STATE_STORAGE, binding, buffer->name, 0, 0);
}

ELEM__PRIVATE void elem__uniforms(elem__device *gpu, const void *data, size_t bytes) {
    size_t at = elem__ring_write(gpu, data, bytes);
    elem__bind_range(gpu, ELEM__STATE_UNIFORMS, ELEM_GPU_BLOCK_PASS, gpu->ring.name, at,
                     gpu->ring_offset - at);
}

ELEM__PRIVATE void elem__draw_strips(elem__device *gpu, int vertices, size_t instances) {
    if (!gpu->program_broken)
        gpu->gl.DrawArraysInstanced(ELEM__GL_TRIANGLE_STRIP, 0, vertices, (int)instances);
    gpu->draws_in_flight = 1;
}

ELEM__PRIVATE void elem__draw_indirect(elem__device *gpu, const elem__buffer *command) {
    elem__state_set(&gpu->state, ELEM__STATE_INDIRECT_BUFFER, command->name);
    if (!gpu->program_broken)
        gpu->gl.DrawArraysIndirect(ELEM__GL_TRIANGLES, NULL);
    gpu->draws_in_flight = 1;
}

static void elem__barrier(elem__device *gpu) {
    gpu->gl.Barrier(ELEM__GL_TEXTURE_FETCH_BARRIER_BIT | ELEM__GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    ELEM__GL_SHADER_STORAGE_BARRIER_BIT | ELEM__GL_UNIFORM_BARRIER_BIT |
                    ELEM__GL_TEXTURE_UPDATE_BARRIER_BIT | ELEM__GL_BUFFER_UPDATE_BARRIER_BIT |
                    ELEM__GL_FRAMEBUFFER_BARRIER_BIT | ELEM__GL_COMMAND_BARRIER_BIT);
}

ELEM__PRIVATE void elem__await_draws(elem__device *gpu) {
    if (gpu->draws_in_flight)
        elem__barrier(gpu);
    gpu->draws_in_flight = 0;
}

ELEM__PRIVATE void elem__dispatch(elem__device *gpu, int x, int y, int z) {
    if (gpu->program_broken)
        return;
    elem__await_draws(gpu);
    gpu->gl.DispatchCompute((unsigned)x, (unsigned)y, (unsigned)z);
    elem__barrier(gpu);
}

ELEM__PRIVATE int elem__groups(int count, int group_size) {
    return (count + group_size - 1) / group_size;
}

ELEM__PRIVATE void elem__dispatch_indirect(elem__device *gpu, const elem__buffer *counts,
                                           size_t offset) {
    if (gpu->program_broken)
        return;
    elem__await_draws(gpu);
    elem__state_set(&gpu->state, ELEM__STATE_DISPATCH_BUFFER, counts->name);
    gpu->gl.DispatchComputeIndirect((ptrdiff_t)offset);
    elem__barrier(gpu);
}
