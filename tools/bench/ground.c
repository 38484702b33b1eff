/* Paving, decals, beds and glare. */
#include "bench.h"

static void draw_paving(bench *b) {
    elem_set_time(b->el, 2 + b->frame * 0.016);
    elem_paving_draw(b->effect, &b->view);
}

void bench_paving(void) {
    bench b = bench_open((vec3){0, 12, 22}, (vec3){0, 0, 11});
    elem_sky_create(b.el, NULL);
    b.effect = elem_paving_create(b.el, NULL);
    elem_patch patch = elem_patch_defaults();
    patch.size[0] = patch.size[1] = 200;
    elem_paving_update(b.effect, &patch, 1);
    report("Paving over the whole screen, unburnt", measure(&b, NULL, draw_paving), "fills",
           fill_ms);
    patch.sweep = elem_sweep_defaults();
    elem_paving_update(b.effect, &patch, 1);
    report("Paving over the whole screen, scorched", measure(&b, NULL, draw_paving), "fills",
           fill_ms);
    elem_destroy(b.el);
}

/* From 20 m up, the screen shows this much ground. */
static const float height = 20, span_z = 19.32f, span_x = 34.35f;

/* Lays `count` things in a grid over the screen, and returns the side of a cell. */
static float cell_at(int index, int count, float center[3]) {
    float side = sqrtf(span_x * span_z / (float)count);
    int columns = (int)roundf(span_x / side), row = index / columns;
    glm_vec3_copy((vec3){((float)(index % columns) + 0.5f) * side - span_x / 2, 0,
                         ((float)row + 0.5f) * side - span_z / 2},
                  center);
    return side;
}

static bench from_above(void) {
    return bench_open((vec3){0, height, 0.01f}, (vec3){0, 0, 0});
}

void bench_decals(void) {
    bench b = from_above();
    elem_decals *decals = elem_decals_create(b.el, NULL);
    elem_decal *items = malloc(100000 * sizeof *items);
    for (int count = 1000; count <= 100000; count *= 10) {
        for (int i = 0; i < count; i++) {
            items[i] = elem_decal_defaults();
            glm_vec3_scale(items[i].half_extents, cell_at(i, count, items[i].center),
                           items[i].half_extents);
        }
        char name[80];
        snprintf(name, sizeof name, "%d decals that cover the screen once", count);
        elem_decals_update(decals, items, count);
        report(name, measure(&b, draw_floor, draw_all), "fills", fill_ms);
    }
    free(items);
    elem_destroy(b.el);
}

void bench_beds(void) {
    bench b = from_above();
    elem_beds *beds = elem_beds_create(b.el, NULL);
    elem_bed *items = malloc(100000 * sizeof *items);
    for (int count = 1000; count <= 100000; count *= 10) {
        for (int i = 0; i < count; i++) {
            items[i] = elem_bed_defaults();
            items[i].diameter = cell_at(i, count, items[i].position);
            items[i].seed = (uint32_t)i;
        }
        char name[80];
        snprintf(name, sizeof name, "%d beds that cover the screen once", count);
        elem_beds_update(beds, items, count);
        report(name, measure(&b, draw_floor, draw_all), "fills", fill_ms);
    }
    free(items);
    elem_destroy(b.el);
}

static void draw_glare(bench *b) {
    elem_set_time(b->el, b->frame * 0.016);
    elem_glare_draw(b->effect, &b->view);
}

void bench_glare(void) {
    bench b = bench_open((vec3){0, 1, 2}, (vec3){0, 0.6f, 0});
    b.effect = elem_glare_create(b.el, NULL);
    report("Glare", measure(&b, draw_floor, draw_glare), "fills", fill_ms);
    elem_bed bed = elem_bed_defaults();
    elem_beds_update(elem_beds_create(b.el, NULL), &bed, 1);
    report("  with the shimmer of a bed 2 m away", measure(&b, draw_floor, draw_glare), "fills",
           fill_ms);
    elem_destroy(b.el);
}
