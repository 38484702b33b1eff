#include "gl/pass.h"

ELEM__PRIVATE void elem__owner_init(elem__owner *owner, elem__device *gpu) {
    owner->gpu = gpu;
    owner->memory.env = gpu->env;
}

ELEM__PRIVATE void *elem__alloc(elem__owner *owner, size_t count, size_t size) {
    return elem__pool_alloc(&owner->memory, count, size);
}

ELEM__PRIVATE void elem__free(elem__owner *owner, void *memory) {
    elem__pool_free(&owner->memory, memory);
}

static void elem__delete_object(elem__device *gpu, unsigned kind, unsigned name) {
    const elem__gl *gl = &gpu->gl;
    if (gpu->env->refusal != ELEM_OK)
        return; /* in this GL context, the name is someone else's */
    if (kind == ELEM__GL_PROGRAM) {
        gl->DeleteProgram(name);
        return;
    }
    elem__state_forget(&gpu->state, kind, name);
    (kind == ELEM__GL_TEXTURE       ? gl->DeleteTextures
     : kind == ELEM__GL_BUFFER      ? gl->DeleteBuffers
     : kind == ELEM__GL_SAMPLER     ? gl->DeleteSamplers
     : kind == ELEM__GL_FRAMEBUFFER ? gl->DeleteFramebuffers
                                    : gl->DeleteVertexArrays)(1, &name);
}

ELEM__PRIVATE elem_result elem__own(elem__owner *owner, unsigned kind, unsigned name, size_t bytes,
                                    const char *label) {
    elem__device *gpu = owner->gpu;
    if (!name)
        return ELEM__FAIL(gpu->env, ELEM_ERROR_MEMORY, "the driver could not make the %s", label);
    if (owner->object_count == (int)ELEM__COUNT(owner->objects)) {
        elem__delete_object(gpu, kind, name);
        return ELEM__FAIL(gpu->env, ELEM_ERROR_LIMIT, "too many GL objects for the %s", label);
    }
    elem__object object = {kind, name, bytes, 0};
    owner->objects[owner->object_count++] = object;
    gpu->bytes += bytes;
    char text[96];
    snprintf(text, sizeof text, "elements.h %s", label);
    gpu->gl.ObjectLabel(kind, name, -1, text);
    return ELEM_OK;
}

ELEM__PRIVATE void elem__delete(elem__owner *owner, unsigned kind, unsigned *name) {
    for (int i = 0; i < owner->object_count; i++)
        if (owner->objects[i].kind == kind && owner->objects[i].name == *name) {
            elem__delete_object(owner->gpu, kind, *name);
            owner->gpu->bytes -= owner->objects[i].bytes;
            owner->objects[i] = owner->objects[--owner->object_count];
            break;
        }
    *name = 0;
}

ELEM__PRIVATE void elem__owner_clear(elem__owner *owner) {
    while (owner->object_count > 0) {
        elem__object last = owner->objects[owner->object_count - 1];
        elem__delete(owner, last.kind, &last.name);
    }
    elem__pool_clear(&owner->memory);
}

ELEM__PRIVATE elem_result elem__framebuffer_make(elem__owner *owner, unsigned *made,
                                                 const char *label) {
    unsigned name = 0;
    owner->gpu->gl.CreateFramebuffers(1, &name);
    ELEM__TRY(elem__own(owner, ELEM__GL_FRAMEBUFFER, name, 0, label));
    *made = name;
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__sampler_make(elem__owner *owner, unsigned *sampler,
                                             unsigned min_filter, unsigned compare) {
    const elem__gl *gl = &owner->gpu->gl;
    unsigned name = 0;
    gl->CreateSamplers(1, &name);
    ELEM__TRY(elem__own(owner, ELEM__GL_SAMPLER, name, 0, "sampler"));
    gl->SamplerParameteri(name, ELEM__GL_TEXTURE_MIN_FILTER, (int)min_filter);
    gl->SamplerParameteri(name, ELEM__GL_TEXTURE_MAG_FILTER,
                          min_filter == ELEM__GL_NEAREST ? ELEM__GL_NEAREST : ELEM__GL_LINEAR);
    gl->SamplerParameteri(name, ELEM__GL_TEXTURE_WRAP_S, ELEM__GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(name, ELEM__GL_TEXTURE_WRAP_T, ELEM__GL_CLAMP_TO_EDGE);
    if (compare) {
        gl->SamplerParameteri(name, ELEM__GL_TEXTURE_COMPARE_MODE, ELEM__GL_COMPARE_REF_TO_TEXTURE);
        gl->SamplerParameteri(name, ELEM__GL_TEXTURE_COMPARE_FUNC, (int)compare);
    }
    *sampler = name;
    return ELEM_OK;
}

/* Buffers go through the copy targets, which no draw reads: direct state access on them is reported
 * to fail on Intel's and NVIDIA's Windows drivers. */
ELEM__PRIVATE void elem__buffer_copy(elem__device *gpu, unsigned from, size_t from_offset,
                                     unsigned to, size_t to_offset, size_t bytes) {
    elem__state_set(&gpu->state, ELEM__STATE_COPY_READ, from);
    elem__state_set(&gpu->state, ELEM__STATE_COPY_WRITE, to);
    gpu->gl.CopyBufferSubData(ELEM__GL_COPY_READ_BUFFER, ELEM__GL_COPY_WRITE_BUFFER,
                              (ptrdiff_t)from_offset, (ptrdiff_t)to_offset, (ptrdiff_t)bytes);
}

ELEM__PRIVATE elem_result elem__buffer_reserve_for(elem__owner *owner, elem__buffer *buffer,
                                                   size_t bytes, size_t keep, const char *label,
                                                   unsigned usage) {
    elem__device *gpu = owner->gpu;
    if (bytes <= buffer->bytes)
        return ELEM_OK;
    size_t most = (size_t)1 << 27; /* the storage block that GL 4.5 guarantees */
    if (bytes > most)
        return ELEM__FAIL(gpu->env, ELEM_ERROR_LIMIT, "the %s would pass 128 MiB", label);
    size_t ample = buffer->bytes + buffer->bytes / 2;
    elem__buffer grown = {0, bytes > ample || ample > most ? bytes : ample};
    gpu->gl.GenBuffers(1, &grown.name);
    elem__state_set(&gpu->state, ELEM__STATE_COPY_WRITE, grown.name);
    ELEM__TRY(elem__own(owner, ELEM__GL_BUFFER, grown.name, grown.bytes, label));
    gpu->gl.BufferData(ELEM__GL_COPY_WRITE_BUFFER, (ptrdiff_t)grown.bytes, NULL, usage);
    /* The size shows whether it worked; glGetError would take the host's errors too. */
    int size = 0;
    gpu->gl.GetBufferParameteriv(ELEM__GL_COPY_WRITE_BUFFER, ELEM__GL_BUFFER_SIZE, &size);
    if ((size_t)size != grown.bytes) {
        elem__delete(owner, ELEM__GL_BUFFER, &grown.name);
        return ELEM__FAIL(gpu->env, ELEM_ERROR_MEMORY, "out of GPU memory for the %s", label);
    }
    if (keep > 0)
        elem__buffer_copy(gpu, buffer->name, 0, grown.name, 0, keep);
    elem__delete(owner, ELEM__GL_BUFFER, &buffer->name);
    *buffer = grown;
    return ELEM_OK;
}

/* With a _DRAW usage, NVIDIA moves a buffer to host memory once it has been copied into. */
ELEM__PRIVATE elem_result elem__buffer_reserve(elem__owner *owner, elem__buffer *buffer,
                                               size_t bytes, size_t keep, const char *label) {
    return elem__buffer_reserve_for(owner, buffer, bytes, keep, label, ELEM__GL_DYNAMIC_COPY);
}

ELEM__PRIVATE void elem__buffer_put(elem__device *gpu, const elem__buffer *buffer, size_t offset,
                                    const void *data, size_t bytes) {
    elem__state_set(&gpu->state, ELEM__STATE_COPY_READ, buffer->name);
    gpu->gl.BufferSubData(ELEM__GL_COPY_READ_BUFFER, (ptrdiff_t)offset, (ptrdiff_t)bytes, data);
}

ELEM__PRIVATE size_t elem__ring_write(elem__device *gpu, const void *data, size_t bytes) {
    size_t stretch = (bytes + 255) / 256 * 256; /* the greatest alignment that GL may ask for */
    size_t at = gpu->ring_offset + stretch > gpu->ring.bytes ? 0 : gpu->ring_offset;
    elem__buffer_put(gpu, &gpu->ring, at, data, bytes);
    gpu->ring_offset = at + stretch;
    return at;
}

/* NVIDIA lets a direct write overtake the passes that still read a storage buffer once it is
 * unbound, and a large one overtake a copy. Small writes to the ring, copied from there, keep their
 * order. */
ELEM__PRIVATE void elem__buffer_write(elem__device *gpu, const elem__buffer *buffer, size_t offset,
                                      const void *data, size_t bytes) {
    elem__await_draws(gpu);
    for (size_t done = 0, piece; done < bytes; done += piece) {
        piece = bytes - done < ELEM__RING_PIECE ? bytes - done : (size_t)ELEM__RING_PIECE;
        size_t at = elem__ring_write(gpu, (const char *)data + done, piece);
        elem__buffer_copy(gpu, gpu->ring.name, at, buffer->name, offset + done, piece);
    }
}
