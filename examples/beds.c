/* Beds of coals from full heat to cold. Space lights and douses them all.
 * Scenes: night (the default), day, close. */
#include "common/app.h"
#include "common/scene.h"

int main(int argc, char **argv) {
    app a;
    app_open(&a, "beds", argc, argv);
    int close_up = app_scene_is(&a, "close");
    a.near_plane = 0.02f;
    if (close_up) /* 30 cm from the coals in the middle of the picture */
        app_look(&a, (vec3){0.05f, 0.25f, 0.64f}, (vec3){0, 0.06f, 0.41f});
    else
        app_look(&a, (vec3){0, 0.8f, 1.25f}, (vec3){0, 0, 0.08f});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_beds *beds = elem_beds_create(el, NULL);
    elem_glare_params glare = elem_glare_defaults();
    glare.strength = 0.15f;
    glare.shimmer = close_up ? 0.2f : 0.5f;
    elem_glare_update(elem_glare_create(el, NULL), &glare);
    scene s;
    scene_open(&s, el);
    const material earth = {.albedo = {0.16f, 0.14f, 0.11f}, 0.9f, PATTERN_MOTTLED, {0}};
    const elem_light night = {{-1, 1, -0.4f}, {0.13f, 0.15f, 0.18f}, {0.04f, 0.05f, 0.06f}, {0}};
    const elem_light day = {
        {-1, 1, -0.4f}, {1.3f, 1.2f, 1}, {0.3f, 0.36f, 0.5f}, {0.1f, 0.1f, 0.1f}};
    elem_set_light(el, app_scene_is(&a, "day") ? &day : &night);

    const float heats[6] = {0.85f, 1, 0.7f, 0.5f, 0.9f, 0};
    elem_bed items[6];
    for (int i = 0; i < 6; i++) {
        int row = i / 3;
        items[i] = elem_bed_at(el, (vec3){0.8f * (i % 3 - 1), 0, 0.3f - 0.9f * row});
        items[i].heat = heats[i];
        items[i].seed = (uint32_t)i;
    }
    glm_vec3_copy((vec3){0.15f, 0.8f, 3}, items[4].color);

    int presses = 0;
    while (app_frame(&a)) {
        presses += app_pressed(&a, GLFW_KEY_SPACE);
        for (int i = 0; i < 6 && presses > 0; i++)
            items[i].heat = elem_heat_step(items[i].heat, presses % 2, (float)a.step);
        elem_set_time(el, a.time);
        elem_beds_update(beds, items + close_up, close_up ? 1 : 6);
        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        scene_shape(&s, &s.box, (vec3){0, -1, 0}, (vec3){200, 1, 200}, &earth);
        elem_draw(el, &view);
    }
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
