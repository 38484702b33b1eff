/* The benchmark: every pass beside its peer or its floor, at 1920 x 1080 in RGBA16F. */
#pragma once
#include "common/yard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What a case has made. `frame` counts its runs, so that it can change something in each. */
typedef struct bench {
    elem_context *el;
    elem_view view;
    void *effect;
    const void *data;
    int frame;
} bench;

typedef void (*work)(bench *b);

extern double fill_ms; /* a flat-coloured full-screen triangle */
extern int on_cpu;     /* the driver is a software renderer */

void measure_open(void);
void screen_resize(int width, int height);
double now_ms(void);
double median(double *values, int count);

/* The median time of `timed` on the GPU, in milliseconds. `before`, which may be NULL, runs ahead
 * of each and is not counted. Depth and colour are cleared before both. */
double measure(bench *b, work before, work timed);

/* The median of one of the library's own passes. Software renderers have no such timers. */
double measure_pass(bench *b, work timed, const char *pass);
void print_passes(bench *b, work before, work timed);
void report(const char *name, double milliseconds, const char *unit, double unit_ms);

bench bench_open(vec3 eye, vec3 at);
void draw_all(bench *b);   /* a new frame of every effect */
void draw_floor(bench *b); /* the host's, at height 0 */
void draw_fill(bench *b);

/* Fills a cubemap or a 3D texture with `value`, GLSL of the texel `at`, in the fastest of several
 * shapes of work group. With a constant, that is a "store". */
double measure_kernel(GLenum target, GLenum format, const int size[3], const char *functions,
                      const char *value);

void bench_sky(const char *peer_path);
void bench_fog(void);
void bench_paving(void);
void bench_decals(void);
void bench_beds(void);
void bench_clouds(void);
void bench_courtyard(void);
void bench_creation(void);
