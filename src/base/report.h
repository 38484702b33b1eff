#pragma once
#include "base/maths.h"

/* The host's callbacks and the public call in progress. Calls with no context keep one on their
 * stack. */
typedef struct elem__env {
    elem_callbacks callbacks;
    const char *call;
    elem_result refusal; /* set while a call is refused whole: its checks fail, and log no more */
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
