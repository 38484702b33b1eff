#pragma once
#include "base/api.h"

/* Needs a current GL context, which must also be current for every later call. NULL on failure. */
ELEM_API elem_context *elem_create(const elem_desc *desc);

/* Frees the context and every effect made from it. NULL is ignored, as by every _destroy. */
ELEM_API void elem_destroy(elem_context *el);

/* The message of the latest failure, or "". */
ELEM_API const char *elem_last_error(const elem_context *el);

/* A disabled effect keeps its parameters, but draws, lights and shades nothing. */
ELEM_API elem_result elem_enable(elem_context *el, const void *effect, int enabled);
