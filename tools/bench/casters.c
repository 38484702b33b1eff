/* The casters' loop with no geometry in it, which leaves the library's own share. */
#include "bench.h"

static void walk(bench *b) {
    float along = 0.025f * (float)b->frame;
    mat4 eye;
    glm_lookat((vec3){along, 1.7f, 8}, (vec3){along, 1.5f, 0}, GLM_YUP, eye);
    memcpy(b->view.view, eye, sizeof eye);
    elem_set_time(b->el, b->frame / 60.0);

    elem_get_light(b->el); /* which every frame works out anyway */
    if (b->data)
        elem_casters_still(b->effect);
}

static void loop(bench *b) {
    for (elem_view pass; elem_casters_next(b->effect, &b->view, &pass);)
        ;
}

static void step(bench *b) {
    walk(b);
    loop(b);
}

void bench_casters(void) {
    enum { FRAMES = 240 };
    bench b = bench_open((vec3){0, 1.7f, 8}, (vec3){0, 1.5f, 0});
    elem_sky_create(b.el, NULL);
    elem_lamp lamps[2] = {elem_lamp_at(b.el, (vec3){2, 2, 0}), elem_lamp_at(b.el, (vec3){5, 2, 0})};
    elem_set_lamps(b.el, lamps, 2);
    report_memory("A sky", b.el);
    b.effect = elem_casters_create(b.el, NULL);
    report_memory("A sky and casters", b.el);
    step(&b);
    elem_flame flame = elem_flame_defaults(); /* it asks about the wind, so copies go to the CPU */
    elem_fire_update(elem_fire_create(b.el, NULL), &flame, 1);
    elem_draw(b.el, &b.view);
    for (int still = 0; still < 2; still++) {
        double sum = 0;
        b.data = still ? &b : NULL;
        for (int i = 0; i < FRAMES; i++, b.frame++) {
            walk(&b);
            double start = now_ms();
            loop(&b);
            sum += now_ms() - start;
            glFinish();
        }
        report(still ? "Casters, mean CPU time, still" : "Casters, mean CPU time, two lamps",
               sum / FRAMES, "budgets", 0.1);
    }
    b.data = NULL;
    report("Casters on the GPU, two lamps", measure(&b, NULL, step), "fills", fill_ms);
    print_passes(&b, NULL, loop);
    elem_destroy(b.el);
}
