/* The whole courtyard, and start-up. */
#include "bench.h"

static void update(bench *b) {
    yard_update(b->effect, 8 + b->frame % 8 * 0.016);
}

/* The host's geometry, unlit, so that all of the library's work falls into what is timed. */
static void draw_host(bench *b) {
    yard *y = b->effect;
    mat4 view, projection;
    while (sun_shadow_pass(&y->shadow, &y->scene, y->el, &b->view, 60))
        yard_shapes_draw(y);
    memcpy(view, b->view.view, sizeof view);
    memcpy(projection, b->view.projection, sizeof projection);
    glm_mat4_mul(projection, view, projection);
    scene_begin_depth(&y->scene, projection[0]);
    yard_shapes_draw(y);
}

static void draw_host_and_floor(bench *b) {
    draw_host(b);
    draw_floor(b);
}

static void draw_library(bench *b) {
    update(b);
    elem_draw(b->el, &b->view);
}

static void draw_with_moving_sun(bench *b) {
    yard_set_hour(b->effect, YARD_DUSK + b->frame * 1e-4);
    draw_library(b);
}

/* The GPU is kept busy, as in a game, but never so far behind that the driver has to wait. */
static double cpu_time(bench *b, work timed) {
    double times[101];
    for (int i = 0; i < 101; i++, b->frame++) {
        if (i % 8 == 0)
            glFinish();
        double start = now_ms();
        timed(b);
        times[i] = now_ms() - start;
    }
    return median(times, 101);
}

static bench yard_bench(yard *y, elem_quality quality) {
    bench b = bench_open(yard_eye, yard_at);
    elem_destroy(b.el);
    yard_open(y, quality);
    b.el = y->el;
    b.effect = y;
    update(&b);
    return b;
}

static double time_frame(bench *b, const char *name, work before, work timed) {
    double time = measure(b, before, timed);
    report(name, time, "fills", fill_ms);
    print_passes(b, before, timed);
    return time;
}

static void draw_whole_frame(bench *b) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_host(b);
    draw_library(b);
}

/* Each target gets a courtyard of its own, so that its memory is that target's alone. */
static void bench_courtyard_on(screen_kind kind) {
    static const char *const names[] = {"Courtyard, RGBA16F", "Courtyard, RGBA8",
                                        "Courtyard, RGBA8 with 4 samples"};
    yard y;
    screen_set(1920, 1080, kind);
    bench b = yard_bench(&y, ELEM_QUALITY_MEDIUM);
    double usual = time_frame(&b, names[kind], draw_host, draw_library);
    if (kind == SCREEN_WINDOW && !on_cpu) {
        report("  with the host's passes, by the clock", measure_by_clock(&b, draw_whole_frame, 20),
               NULL, 0);
        report("  CPU", cpu_time(&b, draw_library), NULL, 0);
        report("  CPU, with the sun moving", cpu_time(&b, draw_with_moving_sun), NULL, 0);
    }
    if (kind != SCREEN_BYTES) {
        elem_weather storm = elem_weather_preset(ELEM_WEATHER_THUNDERSTORM);
        yard_set_weather(&y, &storm);
        report("  what a thunderstorm adds", measure(&b, draw_host, draw_library) - usual, "fills",
               fill_ms);
        print_passes(&b, draw_host, draw_library);
        report_memory("  GPU memory in that storm", b.el);
        yard_close(&y);
        b = yard_bench(&y, ELEM_QUALITY_LOW);
        report("  low quality", measure(&b, draw_host, draw_library), "of default", usual);
        print_passes(&b, draw_host, draw_library);
    }
    yard_close(&y);
}

void bench_courtyard(void) {
    bench_courtyard_on(SCREEN_WINDOW);
    bench_courtyard_on(SCREEN_BYTES);
    bench_courtyard_on(SCREEN_FLOAT);
}

/* The courtyard's walls and sky, with no other effect than its fog. */
void bench_window(void) {
    yard y;
    screen_set(1920, 1080, SCREEN_WINDOW);
    bench b = yard_bench(&y, ELEM_QUALITY_MEDIUM);
    const void *others[] = {y.paving, y.beds, y.fire, y.decals};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++)
        elem_enable(b.el, others[i], 0);
    time_frame(&b, "Sky and fog alone, RGBA8 with 4 samples", draw_host_and_floor, draw_all);
    yard_close(&y);
    screen_set(1920, 1080, SCREEN_FLOAT);
}

static double frame_by_clock(bench *b) {
    draw_host(b);
    glFinish();
    double start = now_ms();
    draw_library(b);
    glFinish();
    return now_ms() - start;
}

/* A loading bar, and then each feature's first use. With a cold shader cache, run it alone. */
void bench_loading(void) {
    static const elem_weather_kind kinds[] = {ELEM_WEATHER_CLEAR, ELEM_WEATHER_THUNDERSTORM,
                                              ELEM_WEATHER_SNOW};
    yard y;
    screen_set(1920, 1080, SCREEN_WINDOW);
    bench b = yard_bench(&y, ELEM_QUALITY_MEDIUM);
    elem_weather weather = elem_weather_preset(kinds[0]);
    yard_set_weather(&y, &weather);
    double start = now_ms(), longest = 0;
    while (elem_get_progress(b.el) < 1)
        continue;
    report("The loading bar of the courtyard with all weather", now_ms() - start, NULL, 0);
    report("  its first frame, which bakes and allocates", frame_by_clock(&b), NULL, 0);
    for (int i = 0; i < 10; i++)
        longest = fmax(longest, frame_by_clock(&b));
    report("  the longest of ten more like it", longest, NULL, 0);
    longest = 0;
    for (int i = 0; i < 6; i++) {
        weather = elem_weather_preset(kinds[i % 3]);
        yard_set_hour(&y, i < 3 ? 12 : 1);
        yard_set_weather(&y, &weather);
        longest = fmax(longest, frame_by_clock(&b));
    }
    report("  the longest of the first by day and night, in rain and snow", longest, NULL, 0);
    yard_close(&y);
    screen_set(1920, 1080, SCREEN_FLOAT);
}

void bench_creation(void) {
    double start = now_ms();
    bench b = bench_open((vec3){0, 2, 5}, (vec3){0, 0, 0});
    elem_sky_create(b.el, NULL);
    elem_fog_create(b.el, NULL);
    elem_beds *beds = elem_beds_create(b.el, NULL);
    elem_paving *paving = elem_paving_create(b.el, NULL);
    elem_decals *decals = elem_decals_create(b.el, NULL);
    glFinish();
    report("Creating the five effects", now_ms() - start, NULL, 0);
    elem_bed bed = elem_bed_defaults();
    elem_patch patch = elem_patch_defaults();
    elem_decal decal = elem_decal_defaults();
    patch.sweep = elem_sweep_defaults();
    elem_beds_update(beds, &bed, 1);
    elem_paving_update(paving, &patch, 1);
    elem_decals_update(decals, &decal, 1);
    draw_all(&b);
    glFinish();
    report("The same with their first frame", now_ms() - start, NULL, 0);
    report_memory("Their GPU memory, with the depth copy", b.el);
    elem_destroy(b.el);
}
