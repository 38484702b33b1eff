#pragma once
#include "gl/pass.h"

/* Brings data from the GPU to the CPU. Zeroed at first; its buffer goes to the owner, whose
 * `destroy` hook must call elem__readback_cancel. One read is under way at a time, and starting
 * another drops it. */
typedef struct elem__readback {
    elem__buffer buffer;
    void *fence;  /* not NULL while a read is under way */
    size_t bytes; /* of that read */
} elem__readback;

/* Starts to read a part of a 2D texture's first level, as 1 to 4 tightly packed floats a texel. */
ELEM__PRIVATE elem_result elem__readback_texture(elem__owner *owner, elem__readback *read,
                                                 const elem__texture *texture, elem__region region,
                                                 int floats);
ELEM__PRIVATE elem_result elem__readback_buffer(elem__owner *owner, elem__readback *read,
                                                const elem__buffer *buffer, size_t offset,
                                                size_t bytes);

/* Nonzero if a read is under way and has arrived. It never waits. */
ELEM__PRIVATE int elem__readback_ready(elem__device *gpu, const elem__readback *read);

/* Copies out a part of the read, and waits if that has not arrived. */
ELEM__PRIVATE void elem__readback_get(elem__device *gpu, const elem__readback *read, size_t offset,
                                      size_t bytes, void *to);

/* Ends the read, if there is one. */
ELEM__PRIVATE void elem__readback_cancel(elem__device *gpu, elem__readback *read);

/* Ready, get all of it, and cancel. Returns 0, with `to` untouched, if nothing has arrived. */
ELEM__PRIVATE int elem__readback_take(elem__device *gpu, elem__readback *read, void *to);

/* The waiting form, which needs no buffer and cannot fail. */
ELEM__PRIVATE void elem__texture_read(elem__device *gpu, const elem__texture *texture,
                                      elem__region region, int floats, float *to);
ELEM__PRIVATE void elem__texture_level_read(elem__device *gpu, unsigned name, int level,
                                            elem__region region, int floats, float *to);
