#include "core/internal.h"

/* The head of an owner's allocation; its size keeps what follows aligned. */
typedef union elem__block {
    struct {
        union elem__block *next, **link;
    } list;
    double alignment[2];
} elem__block;

ELEM__PRIVATE void *elem__alloc(elem__owner *owner, size_t count, size_t size) {
    size_t most = (size_t)-1 / 2;
    size_t bytes = size > 0 && count > most / size ? most : count * size;
    elem__block *block = (elem__block *)elem__env_alloc(&owner->el->env, 1, sizeof *block + bytes);
    if (!block)
        return NULL;
    block->list.next = owner->blocks;
    block->list.link = &owner->blocks;
    if (owner->blocks)
        owner->blocks->list.link = &block->list.next;
    owner->blocks = block;
    return block + 1;
}

ELEM__PRIVATE void elem__free(elem__owner *owner, void *memory) {
    if (!memory)
        return;
    elem__block *block = (elem__block *)memory - 1;
    *block->list.link = block->list.next;
    if (block->list.next)
        block->list.next->list.link = block->list.link;
    elem__env_free(&owner->el->env, block);
}

static void elem__delete_object(elem_context *el, unsigned kind, unsigned name) {
    const elem__gl *gl = &el->gl;
    if (kind == ELEM__GL_PROGRAM) {
        gl->DeleteProgram(name);
        return;
    }
    elem__state_forget(&el->state, kind, name);
    (kind == ELEM__GL_TEXTURE       ? gl->DeleteTextures
     : kind == ELEM__GL_BUFFER      ? gl->DeleteBuffers
     : kind == ELEM__GL_SAMPLER     ? gl->DeleteSamplers
     : kind == ELEM__GL_FRAMEBUFFER ? gl->DeleteFramebuffers
                                    : gl->DeleteVertexArrays)(1, &name);
}

ELEM__PRIVATE elem_result elem__own(elem__owner *owner, unsigned kind, unsigned name, size_t bytes,
                                    const char *label) {
    elem_context *el = owner->el;
    if (!name)
        return ELEM__FAIL(&el->env, ELEM_ERROR_MEMORY, "the driver could not make the %s", label);
    if (owner->object_count == (int)ELEM__COUNT(owner->objects)) {
        elem__delete_object(el, kind, name);
        return ELEM__FAIL(&el->env, ELEM_ERROR_LIMIT, "too many GL objects for the %s", label);
    }
    elem__object object = {kind, name, bytes};
    owner->objects[owner->object_count++] = object;
    el->gpu_bytes += bytes;
    char text[96];
    snprintf(text, sizeof text, "elements.h %s", label);
    el->gl.ObjectLabel(kind, name, -1, text);
    return ELEM_OK;
}

ELEM__PRIVATE void elem__delete(elem__owner *owner, unsigned kind, unsigned *name) {
    for (int i = 0; i < owner->object_count; i++)
        if (owner->objects[i].kind == kind && owner->objects[i].name == *name) {
            elem__delete_object(owner->el, kind, *name);
            owner->el->gpu_bytes -= owner->objects[i].bytes;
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
    for (elem__block *block = owner->blocks, *next; block; block = next) {
        next = block->list.next;
        elem__env_free(&owner->el->env, block);
    }
    owner->blocks = NULL;
}

ELEM_API size_t elem_get_gpu_bytes(const elem_context *el) {
    return el ? el->gpu_bytes : 0;
}

ELEM__PRIVATE elem_result elem__sampler_make(elem__owner *owner, unsigned *sampler,
                                             unsigned min_filter, unsigned compare) {
    const elem__gl *gl = &owner->el->gl;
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

ELEM__PRIVATE elem_result elem__buffer_reserve(elem__owner *owner, elem__buffer *buffer,
                                               size_t bytes, size_t keep, const char *label) {
    elem_context *el = owner->el;
    if (bytes <= buffer->bytes)
        return ELEM_OK;
    size_t most = (size_t)1 << 27; /* the storage block that GL 4.5 guarantees */
    if (bytes > most)
        return ELEM__FAIL(&el->env, ELEM_ERROR_LIMIT, "the %s would pass 128 MiB", label);
    size_t ample = buffer->bytes + buffer->bytes / 2;
    elem__buffer grown = {0, bytes > ample || ample > most ? bytes : ample};
    el->gl.CreateBuffers(1, &grown.name);
    ELEM__TRY(elem__own(owner, ELEM__GL_BUFFER, grown.name, grown.bytes, label));
    /* With a _DRAW usage, NVIDIA moves a buffer to host memory once it has been copied into. */
    el->gl.NamedBufferData(grown.name, (ptrdiff_t)grown.bytes, NULL, ELEM__GL_DYNAMIC_COPY);
    /* The size shows whether it worked; glGetError would take the host's errors too. */
    int size = 0;
    el->gl.GetNamedBufferParameteriv(grown.name, ELEM__GL_BUFFER_SIZE, &size);
    if ((size_t)size != grown.bytes) {
        elem__delete(owner, ELEM__GL_BUFFER, &grown.name);
        return ELEM__FAIL(&el->env, ELEM_ERROR_MEMORY, "out of GPU memory for the %s", label);
    }
    if (keep > 0)
        el->gl.CopyNamedBufferSubData(buffer->name, grown.name, 0, 0, (ptrdiff_t)keep);
    elem__delete(owner, ELEM__GL_BUFFER, &buffer->name);
    *buffer = grown;
    return ELEM_OK;
}

ELEM__PRIVATE size_t elem__ring_write(elem_context *el, const void *data, size_t bytes) {
    size_t stretch = (bytes + 255) / 256 * 256; /* the greatest alignment that GL may ask for */
    size_t at = el->ring_offset + stretch > el->ring.bytes ? 0 : el->ring_offset;
    el->gl.NamedBufferSubData(el->ring.name, (ptrdiff_t)at, (ptrdiff_t)bytes, data);
    el->ring_offset = at + stretch;
    return at;
}

/* NVIDIA lets a direct write overtake the passes that still read a storage buffer once it is
 * unbound, and a large one overtake a copy. Small writes to the ring, copied from there, keep their
 * order. */
ELEM__PRIVATE void elem__buffer_write(elem_context *el, const elem__buffer *buffer, size_t offset,
                                      const void *data, size_t bytes) {
    elem__await_draws(el);
    for (size_t done = 0, piece; done < bytes; done += piece) {
        piece = bytes - done < ELEM__RING_PIECE ? bytes - done : (size_t)ELEM__RING_PIECE;
        size_t at = elem__ring_write(el, (const char *)data + done, piece);
        el->gl.CopyNamedBufferSubData(el->ring.name, buffer->name, (ptrdiff_t)at,
                                      (ptrdiff_t)(offset + done), (ptrdiff_t)piece);
    }
}
