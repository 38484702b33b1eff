#pragma once
#include "world/context.h"

/* For the structs of things that a host places: beds, flames, patches and the like. */

/* The rest of a constructor such as elem_bed_at, given a struct at its defaults: rewrites it in the
 * host's axes and units, and moves its points by `position`. Logs a NULL, and leaves that part. */
ELEM__PRIVATE void elem__fields_at(const elem_context *el, const char *call,
                                   const float position[3], void *value, const elem__field *fields,
                                   size_t field_count);

/* Rewrites a host's struct in metres and the default axes. Take its points from the original, with
 * elem__point_in, whose doubles add no rounding to a far one. */
ELEM__PRIVATE void elem__fields_in(const elem__axes *axes, void *value, const elem__field *fields,
                                   size_t field_count);
