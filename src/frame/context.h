#pragma once
#include "base/api.h"

/* Needs a current GL context, which must also be current for every later call. NULL on failure. */
ELEM_API elem_context *elem_create(const elem_desc *desc);

/* Frees the context and every effect made from it. NULL is ignored, as by every _destroy. */
ELEM_API void elem_destroy(elem_context *el);

/* How far the driver has compiled the shaders of the effects made so far, for the bound
 * framebuffer, from 0 to 1. Draw a loading bar until it is 1; after that, the library compiles
 * nothing at a feature's first use. A call may wait for the driver to finish one program. A failed
 * call returns 1, so that a loop ends. */
ELEM_API float elem_get_progress(elem_context *el);

/* The quality of every effect, in place of that in its desc, and of those made later with the
 * default. It may change at any time, but may allocate and compile. If an effect has no memory for
 * it, that one stays as it was. */
ELEM_API elem_result elem_set_quality(elem_context *el, elem_quality quality);

/* The message of the latest failure, or "". */
ELEM_API const char *elem_last_error(const elem_context *el);

/* A disabled effect keeps its parameters, but draws, lights and shades nothing. */
ELEM_API elem_result elem_enable(elem_context *el, const void *effect, int enabled);
