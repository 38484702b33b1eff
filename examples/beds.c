/* Beds of coals from full heat to cold. Space lights and douses them all.
 * Scenes: night (the default), day. */
#include "common/app.h"
#include "common/scene.h"

int main(int argc, char **argv) {
    app a;
    app_open(&a, "beds", argc, argv);
    app_look(&a, (vec3){0, 0.72f, 1.15f}, (vec3){0, 0, 0.08f});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_beds *beds = elem_beds_create(el, NULL);
    scene s;
    scene_open(&s, el);
    const material earth = {.albedo = {0.25f, 0.22f, 0.19f}, 0.9f, PATTERN_MOTTLED, {0}};
    const elem_light night = {{-1, 1, -0.4f}, {0.12f, 0.15f, 0.22f}, {0.04f, 0.05f, 0.08f}, {0}};
    const elem_light day = {
        {-1, 1, -0.4f}, {1.3f, 1.2f, 1}, {0.3f, 0.36f, 0.5f}, {0.1f, 0.1f, 0.1f}};
    elem_set_light(el, app_scene_is(&a, "day") ? &day : &night);

    const float heats[6] = {0.85f, 1, 0.7f, 0.55f, 0.4f, 0};
    elem_bed items[6];
    for (int i = 0; i < 6; i++) {
        int row = i / 3;
        items[i] = elem_bed_at(el, (vec3){0.7f * (i % 3 - 1), 0, 0.3f - 0.75f * row});
        items[i].heat = heats[i];
        items[i].seed = (uint32_t)i;
    }

    int presses = 0;
    while (app_frame(&a)) {
        presses += app_pressed(&a, GLFW_KEY_SPACE);
        for (int i = 0; i < 6 && presses > 0; i++)
            items[i].heat = elem_heat_step(items[i].heat, presses % 2, (float)a.step);
        elem_set_time(el, a.time);
        elem_beds_update(beds, items, 6);
        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        scene_shape(&s, &s.box, (vec3){0, -1, 0}, (vec3){200, 1, 200}, &earth);
        elem_beds_draw(beds, &view);
    }
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
