#pragma once
#include "core/linkage.h"

#define ELEM_VERSION "0.1.0"

/* A failed call logs the argument and the cause, and changes nothing. */
typedef enum elem_result {
    ELEM_OK = 0,
    ELEM_ERROR_ARGUMENT,    /* NULL, not finite, out of range or degenerate */
    ELEM_ERROR_LIMIT,       /* past one of the ELEM_MAX_ limits, or the driver's */
    ELEM_ERROR_MEMORY,      /* the allocator or the driver is out of memory */
    ELEM_ERROR_UNSUPPORTED, /* the GL context lacks a feature */
    ELEM_ERROR_SHADER,      /* GLSL did not compile or link */
    ELEM_ERROR_TARGET,      /* the bound framebuffer cannot take this draw */
    ELEM_ERROR_FORMAT       /* stored bytes are truncated, corrupt or too new */
} elem_result;

/* A trade of detail against time, for the effects that offer one. */
typedef enum elem_quality {
    ELEM_QUALITY_MEDIUM = 0,
    ELEM_QUALITY_LOW,
    ELEM_QUALITY_HIGH
} elem_quality;

typedef void (*elem_proc)(void);
typedef elem_proc (*elem_get_proc)(const char *name);

/* Adapts a loader that returns void *, such as SDL_GL_GetProcAddress or rlGetProcAddress. */
#define ELEM_GET_PROC(loader) ((elem_get_proc)(elem_proc)(loader))

/* Memory and messages. Zero is malloc, free, and stderr once per distinct problem. */
typedef struct elem_callbacks {
    void *(*allocate)(size_t bytes, void *user); /* aligned like malloc; NULL on failure */
    void (*release)(void *memory, void *user);   /* give both or neither */
    void (*log)(elem_result result, const char *message, void *user);
    void *user;
} elem_callbacks;

/* Zero is the default for every field. */
typedef struct elem_desc {
    elem_get_proc get_proc;   /* default: from the GL library that the process has loaded */
    elem_callbacks callbacks; /* default: see above */
    float up[3];              /* a coordinate axis, either sign; default +Y */
    float north[3];           /* another; default: the one that puts east at +X */
    int left_handed;          /* nonzero if the world's axes are left-handed; default 0 */
    float meters_per_unit;    /* 1e-6..1e6; default 1 */
    int no_debug_groups;      /* nonzero keeps our passes out of GL's debug output; default 0 */
} elem_desc;

typedef struct elem_context elem_context;

/* Needs a current GL context, which must also be current for every later call. NULL on failure. */
ELEM_API elem_context *elem_create(const elem_desc *desc);

/* Frees the context and every effect made from it. NULL is ignored, as by every _destroy. */
ELEM_API void elem_destroy(elem_context *el);

/* The message of the latest failure, or "". */
ELEM_API const char *elem_last_error(const elem_context *el);

/* A disabled effect keeps its parameters, but draws, lights and shades nothing. */
ELEM_API elem_result elem_enable(elem_context *el, const void *effect, int enabled);
