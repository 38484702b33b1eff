#include "gl/readback.h"

static size_t elem__region_bytes(elem__region region, int floats) {
    return (size_t)region.width * (size_t)region.height * (size_t)floats * sizeof(float);
}

static void elem__texture_pack(elem__device *gpu, unsigned name, int level, elem__region region,
                               int floats, unsigned buffer, void *to) {
    static const unsigned formats[] = {ELEM__GL_RED, ELEM__GL_RG, ELEM__GL_RGB, ELEM__GL_RGBA};
    elem__state_neutral(&gpu->state, ELEM__FOR_READS);
    elem__state_set(&gpu->state, ELEM__STATE_PACK_BUFFER, buffer);
    gpu->gl.GetTextureSubImage(name, level, region.x, region.y, 0, region.width, region.height, 1,
                               formats[floats - 1], ELEM__GL_FLOAT,
                               (int)elem__region_bytes(region, floats), to);
}

ELEM__PRIVATE void elem__texture_read(elem__device *gpu, const elem__texture *texture,
                                      elem__region region, int floats, float *to) {
    elem__texture_pack(gpu, texture->name, 0, region, floats, 0, to);
}

ELEM__PRIVATE void elem__texture_level_read(elem__device *gpu, unsigned name, int level,
                                            elem__region region, int floats, float *to) {
    elem__texture_pack(gpu, name, level, region, floats, 0, to);
}

ELEM__PRIVATE void elem__readback_cancel(elem__device *gpu, elem__readback *read) {
    if (read->fence && gpu->env->refusal == ELEM_OK) /* else it is another GL context's */
        gpu->gl.DeleteSync(read->fence);
    read->fence = NULL;
}

static elem_result elem__readback_begin(elem__owner *owner, elem__readback *read, size_t bytes) {
    elem__readback_cancel(owner->gpu, read);
    read->bytes = bytes;
    return elem__buffer_reserve_for(owner, &read->buffer, bytes, 0, "readback",
                                    ELEM__GL_STREAM_READ);
}

static elem_result elem__readback_fence(elem__device *gpu, elem__readback *read) {
    read->fence = gpu->gl.FenceSync(ELEM__GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gpu->gl.Flush(); /* a host that never swaps would else never see it pass */
    return read->fence
               ? ELEM_OK
               : ELEM__FAIL(gpu->env, ELEM_ERROR_MEMORY, "the driver could not make a fence");
}

ELEM__PRIVATE elem_result elem__readback_texture(elem__owner *owner, elem__readback *read,
                                                 const elem__texture *texture, elem__region region,
                                                 int floats) {
    ELEM__TRY(elem__readback_begin(owner, read, elem__region_bytes(region, floats)));
    elem__texture_pack(owner->gpu, texture->name, 0, region, floats, read->buffer.name, NULL);
    return elem__readback_fence(owner->gpu, read);
}

ELEM__PRIVATE elem_result elem__readback_buffer(elem__owner *owner, elem__readback *read,
                                                const elem__buffer *buffer, size_t offset,
                                                size_t bytes) {
    ELEM__TRY(elem__readback_begin(owner, read, bytes));
    elem__buffer_copy(owner->gpu, buffer->name, offset, read->buffer.name, 0, bytes);
    return elem__readback_fence(owner->gpu, read);
}

ELEM__PRIVATE int elem__readback_ready(elem__device *gpu, const elem__readback *read) {
    int status = 0;
    if (read->fence)
        gpu->gl.GetSynciv(read->fence, ELEM__GL_SYNC_STATUS, 1, NULL, &status);
    return status == ELEM__GL_SIGNALED;
}

ELEM__PRIVATE void elem__readback_get(elem__device *gpu, const elem__readback *read, size_t offset,
                                      size_t bytes, void *to) {
    elem__state_set(&gpu->state, ELEM__STATE_COPY_READ, read->buffer.name);
    gpu->gl.GetBufferSubData(ELEM__GL_COPY_READ_BUFFER, (ptrdiff_t)offset, (ptrdiff_t)bytes, to);
}

ELEM__PRIVATE int elem__readback_take(elem__device *gpu, elem__readback *read, void *to) {
    if (!elem__readback_ready(gpu, read))
        return 0;
    elem__readback_get(gpu, read, 0, read->bytes, to);
    elem__readback_cancel(gpu, read);
    return 1;
}
