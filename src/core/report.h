#pragma once
#include "core/maths.h"

/* The host's callbacks and the public call in progress. Calls with no context keep one on their
 * stack. */
typedef struct elem__env {
    elem_callbacks callbacks;
    const char *call;
    char message[1024];
    uint32_t logged[64]; /* the latest problems written to stderr */
    unsigned logged_count;
} elem__env;

/* `callbacks` may be NULL. Fails if they have only half an allocator. */
ELEM__PRIVATE elem_result elem__env_init(elem__env *env, const elem_callbacks *callbacks,
                                         const char *call);

/* Logs "call: message". */
ELEM__PRIVATE void elem__log(elem__env *env, elem_result result, const char *format, ...)
    ELEM__PRINTF(3, 4);

/* Logs and yields `result`. A macro, so that analysers see which value comes back. */
#define ELEM__FAIL(env, result, ...) (elem__log(env, result, __VA_ARGS__), result)

/* For a NULL context or effect, which leaves no callback to tell. */
ELEM__PRIVATE void elem__log_null(const char *call, const char *argument);
#define ELEM__REQUIRE(handle)                  \
    do {                                       \
        if (!(handle)) {                       \
            elem__log_null(__func__, #handle); \
            return ELEM_ERROR_ARGUMENT;        \
        }                                      \
    } while (0)

/* Zeroed memory for count * size bytes. NULL, logged, on failure. */
ELEM__PRIVATE void *elem__env_alloc(elem__env *env, size_t count, size_t size);
ELEM__PRIVATE void elem__env_free(elem__env *env, void *memory);

/* The range of one float field, or array of floats, of a public struct. */
typedef struct elem__field {
    const char *name;
    size_t offset, bytes;
    double low, high;
} elem__field;

#define ELEM__FIELD(type, name, low, high) \
    { #name, offsetof(type, name), sizeof(((type *)0)->name), low, high }

#define ELEM__FAR 1e9   /* the greatest coordinate or size, in units */
#define ELEM__TINY 1e-9 /* as a low bound: above 0 */
#define ELEM__ALONE ((size_t)-1)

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
