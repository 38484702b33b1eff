#pragma once
#include "base/api.h"

typedef struct elem_timing {
    const char *pass;    /* such as "sky draw"; the text lives as long as the program */
    double milliseconds; /* GPU time of all its runs, without the passes nested in them */
    int runs;
} elem_timing;

/* Turns the timing of passes on or off. Default off. */
ELEM_API elem_result elem_set_timing(elem_context *el, int enabled);

/* Writes the passes that the GPU has finished since the last call and returns how many, at most
 * `capacity`. It never waits, so figures arrive a frame or two late. Call it every frame. */
ELEM_API size_t elem_get_timings(elem_context *el, elem_timing *timings, size_t capacity);

/* The bytes that the context's textures and buffers hold on the GPU. */
ELEM_API size_t elem_get_gpu_bytes(const elem_context *el);
