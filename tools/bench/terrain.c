/* The terrain: drawn, lit and eroded. */
#include "bench.h"

static void draw_terrain(bench *b) {
    elem_terrain_draw(b->effect, &b->view);
}

static void turn_the_sun(bench *b) {
    elem_sky_params sky = elem_sky_defaults();
    elem_sky_at_hour(&sky, 15 + 0.01 * b->frame);
    elem_sky_update(elem_get_sky(b->el), &sky);
    draw_terrain(b);
}

static void erode(bench *b) {
    elem_terrain_erode(b->effect, NULL);
}

static elem_terrain *mountains(elem_context *el, int side) {
    elem_terrain_desc desc = {.width = side, .height = side, .extent = {8000, 8000}, .seed = 3};
    return elem_terrain_create(el, &desc);
}

void bench_erosion(void) {
    for (int side = 128; side <= (on_cpu ? 1024 : 2048); side *= 2) {
        bench b = bench_open((vec3){0, 1, 0}, (vec3){1, 1, 0});
        b.effect = mountains(b.el, side);
        double start = now_ms();
        erode(&b);
        double ms = now_ms() - start;
        if (side > 128) /* that one has the driver compile */
            printf("Erosion of %d x %d: %.1f ms, %.1f ns a cell\n", side, side, ms,
                   ms * 1e6 / side / side);
        elem_destroy(b.el);
    }
}

void bench_terrain(void) {
    static const struct {
        const char *name;
        float height, drop; /* of the eye over the ground, and of its gaze in a metre */
    } views[] = {{"Terrain over the whole screen, from 2 m", 2, 0.8f},
                 {"Terrain over the whole screen, from 100 m", 100, 0.8f},
                 {"Terrain over the whole screen, from 1 km", 1000, 0.9f},
                 {"Terrain to the horizon, from 2 m", 2, 0}};
    bench b = bench_open((vec3){0, 1, 0}, (vec3){1, 1, 0});
    elem_sky_create(b.el, NULL);
    b.effect = mountains(b.el, 1024);
    erode(&b);
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        vec3 eye = {3400, 0, 6000};
        mat4 view, projection;
        eye[1] = elem_terrain_height(b.effect, eye) + views[i].height;
        glm_look(eye, (vec3){0, -views[i].drop, -1}, GLM_YUP, view);
        glm_perspective(0.9f, 16.0f / 9, 0.5f, 2e4f, projection);
        b.view = elem_view_make(view[0], projection[0]);
        report(views[i].name, measure(&b, NULL, draw_terrain), "fills", fill_ms);
    }
    if (!on_cpu)
        report("Its shadow, when the sun has moved",
               measure_pass(&b, turn_the_sun, "terrain prepare"), "fills", fill_ms);
    report_memory("A sky and a terrain of 1024 x 1024", b.el);
    elem_destroy(b.el);
}
