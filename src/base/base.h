#pragma once
#include "base/api.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* With a family left out, nothing may call a function that it alone needs. */
#if defined(__GNUC__) && !defined(ELEM__WARN_OF_UNUSED)
#define ELEM__SPARE __attribute__((unused))
#else
#define ELEM__SPARE
#endif

/* Private functions are static in the packed header, and extern while a tool reads one file. They
 * are not inlined, which would add a tenth to the time of compiling and more to the code. Those
 * that inner loops call are ELEM__INNER. */
#ifdef ELEMENTS_IMPLEMENTATION
#define ELEM__INNER static ELEM__SPARE
#else
#define ELEM__INNER extern
#endif
#ifdef __GNUC__
#define ELEM__PRIVATE ELEM__INNER __attribute__((noinline))
#else
#define ELEM__PRIVATE ELEM__INNER
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define ELEM__PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define ELEM__PRINTF(text, first)
#endif

#define ELEM__PI 3.14159265358979323846
#define ELEM__COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the caller if a step fails. */
#define ELEM__TRY(step)                   \
    do {                                  \
        elem_result elem__tried = (step); \
        if (elem__tried != ELEM_OK)       \
            return elem__tried;           \
    } while (0)

/* The types of the layouts that C and GLSL share. GLSL reserves double underscores, so those
 * private names start with elem_gpu_ or ELEM_GPU_. C does not pad as std140 does, so a vec3 is
 * followed by a scalar, and a gap is filled by a member named unused. */
typedef float elem_gpu_vec2[2];
typedef float elem_gpu_vec3[3];
typedef float elem_gpu_vec4[4];
typedef int32_t elem_gpu_ivec2[2];
typedef int32_t elem_gpu_ivec3[3];
typedef int32_t elem_gpu_ivec4[4];
typedef uint32_t elem_gpu_uint;
typedef uint32_t elem_gpu_uvec4[4];
typedef float elem_gpu_mat4[16];
#define ELEM_GPU_STRUCT struct
