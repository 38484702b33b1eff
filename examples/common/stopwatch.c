#define _POSIX_C_SOURCE 200809L
#include "common/stopwatch.h"
#include "common/app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_CONTEXTS = 4, MOST_ROWS = 128, ROW_FRAME = 0, ROW_CPU = 1, FIRST_PASS = 2 };

struct stopwatch {
    elem_context *contexts[MOST_CONTEXTS];
    int context_count, row_count;
    int frames, frame; /* `frame` is negative while the driver compiles and caches warm up */
    double started;
    const char *names[MOST_ROWS];
    double milliseconds[]; /* `frames` of them for each row */
};

static double now_ms(void) {
#ifdef _WIN32
    return glfwGetTime() * 1e3;
#else /* where there may be no display for GLFW to start on */
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
#endif
}

stopwatch *stopwatch_make(int frames) {
    stopwatch *s = calloc(1, sizeof *s + (size_t)frames * MOST_ROWS * sizeof(double));
    if (!s) {
        perror("--bench");
        exit(1);
    }
    s->frames = frames;
    s->frame = -2 - frames / 4;
    s->names[ROW_FRAME] = "frame, until glFinish returns";
    s->names[ROW_CPU] = "frame, until glFinish is called";
    s->row_count = FIRST_PASS;
    return s;
}

void stopwatch_watch(stopwatch *s, elem_context *el) {
    if (s->context_count < MOST_CONTEXTS)
        s->contexts[s->context_count++] = el;
}

static double *row_of(stopwatch *s, int row) {
    return s->milliseconds + (size_t)row * s->frames;
}

static void add_passes(stopwatch *s, elem_context *el, int frame) {
    elem_timing passes[MOST_ROWS];
    size_t count = elem_get_timings(el, passes, MOST_ROWS);
    for (size_t i = 0; i < count; i++) {
        int row = FIRST_PASS;
        while (row < s->row_count && strcmp(s->names[row], passes[i].pass) != 0)
            row++;
        if (row == MOST_ROWS)
            continue;
        s->row_count += row == s->row_count;
        s->names[row] = passes[i].pass;
        row_of(s, row)[frame] += passes[i].milliseconds;
    }
}

int stopwatch_lap(stopwatch *s) {
    double queued = now_ms();
    glFinish();
    int ended = s->frame++;
    if (ended >= 0 && ended < s->frames) {
        row_of(s, ROW_FRAME)[ended] = now_ms() - s->started;
        row_of(s, ROW_CPU)[ended] = queued - s->started;
    }
    for (int i = 0; i < s->context_count; i++) {
        if (ended >= s->frames)
            add_passes(s, s->contexts[i], ended - s->frames);
        if (s->frame == s->frames)
            elem_set_timing(s->contexts[i], 1);
    }
    s->started = now_ms();
    return s->frame < (s->context_count ? 2 : 1) * s->frames;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_row(const char *name, double *values, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    qsort(values, count, sizeof *values, ascending);
    printf("%-34s %9.3f %9.3f %9.3f\n", name, values[count / 2], sum / count, values[count - 1]);
}

void stopwatch_print(stopwatch *s) {
    size_t bytes = 0;
    printf("%-34s %9s %9s %9s\n", "ms", "median", "mean", "longest");
    for (int row = 0; row < s->row_count; row++)
        print_row(s->names[row], row_of(s, row), s->frames);
    for (int i = 0; i < s->context_count; i++)
        bytes += elem_get_gpu_bytes(s->contexts[i]);
    if (s->context_count)
        printf("GPU memory of the library: %zu bytes (%.1f MiB)\n", bytes, (double)bytes / 1048576);
}

void stopwatch_free(stopwatch *s) {
    free(s);
}
