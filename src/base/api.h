#pragma once
#include <stddef.h>
#include <stdint.h>

#ifndef ELEM_API
#if defined(ELEMENTS_STATIC) && defined(__GNUC__)
#define ELEM_API static __attribute__((unused))
#elif defined(ELEMENTS_STATIC)
#define ELEM_API static
#else
#define ELEM_API extern
#endif
#endif

#define ELEM_VERSION "0.2.0"

/* A failed call logs the argument and the cause, and changes nothing. */
typedef enum elem_result {
    ELEM_OK = 0,
    ELEM_ERROR_ARGUMENT,    /* NULL, not finite, out of range or degenerate */
    ELEM_ERROR_LIMIT,       /* past one of the ELEM_MAX_ limits, or the driver's */
    ELEM_ERROR_MEMORY,      /* the allocator or the driver is out of memory */
    ELEM_ERROR_UNSUPPORTED, /* the GL context lacks a feature */
    ELEM_ERROR_SHADER,      /* GLSL did not compile or link */
    ELEM_ERROR_TARGET,      /* the bound framebuffer cannot take this draw */
    ELEM_ERROR_FORMAT,      /* stored bytes are truncated, corrupt or too new */
    ELEM_ERROR_CONTEXT      /* the GL context of elem_create is not the current one */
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

typedef struct elem_context elem_context;
