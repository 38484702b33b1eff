/* The benchmark: every pass beside its peer or its floor, at 1920 x 1080. */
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

/* RGBA16F, RGBA8, and RGBA8 with 4 samples. A case leaves the screen at 1080p in the first. */
typedef enum screen_kind { SCREEN_FLOAT, SCREEN_BYTES, SCREEN_WINDOW } screen_kind;
void screen_set(int width, int height, screen_kind kind);
double now_ms(void);
double median(double *values, int count);

/* The median time of `timed` on the GPU, in milliseconds. `before`, which may be NULL, runs ahead
 * of each and is not counted. Depth and colour are cleared before both. */
double measure(bench *b, work before, work timed);

/* The time of one run by the clock, CPU included, over several runs and one glFinish. */
double measure_by_clock(bench *b, work timed, int runs);
void report_memory(const char *name, const elem_context *el);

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
void bench_glare(void);
void bench_terrain(void);
void bench_erosion(void);
void bench_fire(void);
void bench_clouds(void);
void bench_water(void);
void bench_casters(void);
void bench_relight(void);
void bench_window(void);
void bench_courtyard(void);
void bench_creation(void);
void bench_loading(void);
