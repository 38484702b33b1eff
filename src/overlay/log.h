#pragma once
#include "overlay/record.h"

/* A log as bytes. docs/overlay.md describes the format; every release must open every older one. */

ELEM__PRIVATE size_t elem__saved_size(size_t count);
ELEM__PRIVATE void elem__saved_write(unsigned char *bytes, const elem__overlay_region *region,
                                     const elem__record *records, size_t count);

/* Checks every byte, and that the log is of this region. */
ELEM__PRIVATE elem_result elem__saved_check(elem__env *env, const unsigned char *bytes, size_t size,
                                            const elem__overlay_region *region, size_t *count);
ELEM__PRIVATE elem__record elem__saved_record(const unsigned char *bytes, size_t index);
