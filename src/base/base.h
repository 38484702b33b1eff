#pragma once
#include "base/api.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Private functions are static in the packed header, and extern while a tool reads one file. One
 * may serve only families that are left out. */
#if defined(ELEMENTS_IMPLEMENTATION) && defined(__GNUC__)
#define ELEM__PRIVATE static __attribute__((unused))
#elif defined(ELEMENTS_IMPLEMENTATION)
#define ELEM__PRIVATE static
#else
#define ELEM__PRIVATE extern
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
