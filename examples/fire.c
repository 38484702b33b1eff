/* Fires. Space douses and lights them, and N changes between night and day.
 * Scenes: campfire (the default), doused, presets, day, jet, many. */
#include "common/app.h"
#include "common/scene.h"

enum { MOST = 10000 };
static elem_bed coals[MOST];
static elem_flame flames[MOST];

static const material earth = {.albedo = {0.2f, 0.17f, 0.14f}, 0.9f, PATTERN_MOTTLED, {0}};

int main(int argc, char **argv) {
    app a;
    app_open(&a, "fire", argc, argv);
    elem_context *el = elem_create(NULL);
    elem_beds *beds = elem_beds_create(el, NULL);
    elem_fire *fire = elem_fire_create(el, NULL);
    scene s;
    scene_open(&s, el);
    const elem_light night = {{-1, 1, -0.4f}, {0.02f, 0.03f, 0.05f}, {0.008f, 0.01f, 0.02f}, {0}};
    elem_set_light(el, &night);
    app_look(&a, (vec3){0, 0.6f, 1.25f}, (vec3){0, 0.42f, 0});
    elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, (vec3){0, 0, 0}, coals, flames);
    elem_jet jet = elem_jet_defaults();
    if (app_scene_is(&a, "jet")) elem_fire_update_jets(fire, &jet, 1);
    while (app_frame(&a)) {
        elem_set_time(el, a.time);
        elem_beds_update(beds, coals, 1);
        elem_fire_update(fire, flames, 1);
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
