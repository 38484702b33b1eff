/* Relighting a screen full of the host's blocks. */
#include "bench.h"

static void draw_blocks(bench *b) {
    static const material plain = {{0.5f, 0.5f, 0.5f}, 1, PATTERN_PLAIN, {0}};
    const scene *s = b->data;
    mat4 view, projection;
    draw_floor(b);
    memcpy(view, b->view.view, sizeof view);
    memcpy(projection, b->view.projection, sizeof projection);
    glm_mat4_mul(projection, view, projection);
    scene_begin_depth((scene *)s, projection[0]);
    for (int i = 0; i < 49; i++) {
        int row = i / 7;
        scene_shape(s, &s->box, (vec3){5.0f * (float)(i % 7 - 3), 1, 5.0f * (float)(row - 5)},
                    (vec3){1, 1, 1}, &plain);
    }
}

void bench_relight(void) {
    bench b = bench_open((vec3){2, 10, 14}, (vec3){0, 0, 2});
    elem_lamp lamps[8];
    scene s;
    scene_open(&s, b.el);
    b.data = &s;
    elem_sky_create(b.el, NULL);
    elem_ground *ground = elem_ground_create(b.el, NULL);
    elem_ground_params wet = elem_ground_defaults();
    wet.wetness = 1;
    wet.puddles = 0.4f;
    wet.rain = 10;
    for (int i = 0; i < 8; i++)
        lamps[i] = elem_lamp_at(b.el, (vec3){3.0f * (float)i - 10, 2.5f, 2.5f});
    elem_relight_create(b.el, NULL);
    screen_set(1920, 1080, SCREEN_BYTES);
    report("Relighting the whole screen, with sky and composite",
           measure(&b, draw_blocks, draw_all), "fills", fill_ms);
    print_passes(&b, draw_blocks, draw_all);
    elem_ground_update(ground, &wet);
    elem_set_lamps(b.el, lamps, 8);
    report("The same with puddles and 8 lamps", measure(&b, draw_blocks, draw_all), "fills",
           fill_ms);
    print_passes(&b, draw_blocks, draw_all);
    screen_set(1920, 1080, SCREEN_FLOAT);
    scene_close(&s);
    elem_destroy(b.el);
}
