/* Flames and blasts where they cost most: close up, from inside, and in crowds. */
#include "bench.h"

static void draw_fire(bench *b) {
    elem_set_time(b->el, 1 + b->frame % 8 * 0.016);
    elem_fire_draw(b->effect, &b->view);
}

static bench fire_bench(vec3 eye, vec3 at) {
    bench b = bench_open(eye, at);
    b.effect = elem_fire_create(b.el, NULL);
    return b;
}

static void time_fire(bench *b, const char *name) {
    double usual = measure(b, draw_floor, draw_fire);
    report(name, usual, "fills", fill_ms);
    print_passes(b, draw_floor, draw_fire);
    report("  by the clock", measure_by_clock(b, draw_fire, on_cpu ? 1 : 20), NULL, 0);
    elem_set_quality(b->el, ELEM_QUALITY_LOW);
    report("  low quality", measure(b, draw_floor, draw_fire), "of default", usual);
    print_passes(b, draw_floor, draw_fire);
    elem_destroy(b->el);
}

/* A spiral about the eye, from 2 m out. */
static void place(int index, float spacing, vec3 at) {
    float angle = index * 2.39996f, radius = 2 + spacing * sqrtf((float)index);
    glm_vec3_copy((vec3){radius * cosf(angle), 0, radius * sinf(angle)}, at);
}

static void bench_flames(const char *name, vec3 eye, elem_fire_kind kind, int count) {
    static elem_flame flames[10000];
    bench b = fire_bench(eye, (vec3){0, 1.5f, -3});
    for (int i = 0; i < count; i++) {
        vec3 at = {0, 0, 0};
        if (count > 1)
            place(i, count > 100 ? 3 : 0.8f, at);
        elem_fire_preset(b.el, kind, at, NULL, &flames[i]);
    }
    elem_fire_update(b.effect, flames, (size_t)count);
    time_fire(&b, name);
}

static void bench_blasts(const char *name, vec3 eye, int count) {
    bench b = fire_bench(eye, (vec3){0, 1.5f, -3});
    for (int i = 0; i < count; i++) {
        elem_blast blast = elem_blast_defaults();
        if (count > 1)
            place(i, 1.2f, blast.position);
        blast.birth = 0.5 - i % 10 * 0.4;
        blast.seed = (uint32_t)i;
        elem_fire_add_blast(b.effect, &blast);
    }
    time_fire(&b, name);
}

void bench_fire(void) {
    vec3 middle = {0, 1.5f, 0.2f};
    bench_flames("A bonfire from 3 m", (vec3){0, 1.5f, 3}, ELEM_FIRE_BONFIRE, 1);
    bench_flames("A bonfire from inside", middle, ELEM_FIRE_BONFIRE, 1);
    bench_flames("100 bonfires around the eye", middle, ELEM_FIRE_BONFIRE, 100);
    bench_flames("10,000 campfires", middle, ELEM_FIRE_CAMPFIRE, 10000);
    bench_blasts("A blast from 6 m", (vec3){0, 1.5f, 6}, 1);
    bench_blasts("100 blasts around the eye", middle, 100);
}
