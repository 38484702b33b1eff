/* A campfire before a fence at dusk. Space turns the glare off and on, as does --scene off. */
#include "common/app.h"
#include "common/scene.h"

int main(int argc, char **argv) {
    app a;
    app_open(&a, "glare", argc, argv);
    app_look(&a, (vec3){0.4f, 0.7f, 2.1f}, (vec3){0, 0.8f, 0});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_glare *glare = elem_glare_create(el, NULL);
    elem_sky_params air = elem_sky_defaults();
    elem_sky_at_hour(&air, 18.65);
    elem_sky_update(elem_sky_create(el, NULL), &air);
    elem_bed bed;
    elem_flame flame;
    elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, GLM_VEC3_ZERO, &bed, &flame);
    elem_beds_update(elem_beds_create(el, NULL), &bed, 1);
    elem_fire_update(elem_fire_create(el, NULL), &flame, 1);
    scene s;
    scene_open(&s, el);
    const material earth = {.albedo = {0.12f, 0.11f, 0.08f}, 0.9f, PATTERN_MOTTLED, {0}};
    const material lantern = {.albedo = {0}, 0.5f, PATTERN_PLAIN, {60, 42, 18}};

    for (int on = !app_scene_is(&a, "off"); app_frame(&a);) {
        on ^= app_pressed(&a, GLFW_KEY_SPACE);
        elem_enable(el, glare, on);
        elem_set_time(el, a.time);
        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        scene_shape(&s, &s.box, (vec3){0, -1, 0}, (vec3){4000, 1, 4000}, &earth);
        for (int i = 0; i < 48; i++)
            scene_shape(&s, &s.box, (vec3){0.4f * i - 10, 1.2f, -4}, (vec3){0.1f, 1.2f, 0.03f},
                        &earth);
        for (int side = -1; side <= 1; side += 2)
            scene_shape(&s, &s.sphere, (vec3){3.2f * side - 0.8f, 1.9f, -3.8f},
                        (vec3){0.08f, 0.08f, 0.08f}, &lantern);
        elem_draw(el, &view);
    }
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
