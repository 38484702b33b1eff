#pragma once
#include "base/memory.h"

/* What a field holds. From ELEM__LENGTH on it is floats in the host's axes and units, which
 * elem__fields_convert changes. */
typedef enum elem__field_kind {
    ELEM__NUMBER,  /* floats */
    ELEM__INTEGER, /* ints or an enum */
    ELEM__DOUBLE,
    ELEM__LENGTH,
    ELEM__HEIGHT, /* a position along the up axis */
    ELEM__POINT,
    ELEM__DIRECTION, /* keeps its length */
    ELEM__VECTOR,
    ELEM__EXTENTS /* a size along each axis */
} elem__field_kind;

/* One field of a public struct. The default is in metres and the default axes. */
typedef struct elem__field {
    const char *name;
    unsigned short offset, bytes;
    elem__field_kind kind;
    double low, high;
    float usual[4]; /* a longer array repeats them */
} elem__field;

/* A row: struct, field, kind, range, and the default of each element. */
#define ELEM__PARAM(type, name, kind, low, high, ...)                                      \
    {                                                                                      \
#name, offsetof(type, name), sizeof(((type *)0)->name), ELEM__##kind, low, high, { \
            __VA_ARGS__                                                                    \
        }                                                                                  \
    }

/* A row for floats that are only checked. */
#define ELEM__FIELD(type, name, low, high) ELEM__PARAM(type, name, NUMBER, low, high, 0)

/* The two arguments by which a table is passed. */
#define ELEM__TABLE(fields) fields, ELEM__COUNT(fields)

#define ELEM__FAR 1e9   /* the greatest coordinate or size, in units */
#define ELEM__TINY 1e-9 /* as a low bound: above 0 */
#define ELEM__ALONE ((size_t)-1)

/* Zeroes a struct of `size` bytes, and gives its fields their defaults. */
ELEM__PRIVATE void elem__fields_default(void *value, size_t size, const elem__field *fields,
                                        size_t field_count);

/* Copies the fields, and returns nonzero if that changed any. */
ELEM__PRIVATE int elem__fields_copy(void *to, const void *from, const elem__field *fields,
                                    size_t field_count);

/* Checks a struct, named as `name.field`, or as `name[index].field` unless index is ELEM__ALONE. */
ELEM__PRIVATE elem_result elem__check_fields(elem__env *env, const char *name, size_t index,
                                             const void *value, const elem__field *fields,
                                             size_t field_count);
ELEM__PRIVATE elem_result elem__check_number(elem__env *env, const char *name, double value,
                                             double low, double high);

/* Checks that an array is there unless it is empty, and is within its limit. */
ELEM__PRIVATE elem_result elem__check_array(elem__env *env, const char *name, const void *array,
                                            size_t count, size_t limit);

/* Checks that a size in texels is from 1 to its limit. */
ELEM__PRIVATE elem_result elem__check_size(elem__env *env, const char *name, int size, int limit);
