/* Lamps over a scene whose shader has never heard of them. */
#include "common/app.h"
#include "common/scene.h"

int main(int argc, char **argv) {
    app a;
    app_open(&a, "firelight", argc, argv);
    app_look(&a, (vec3){0, 2, 6}, (vec3){0, 0.8f, 0});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_firelight *firelight = elem_firelight_create(el, NULL);
    scene s;
    scene_open(&s, el);
    const material stone = {.albedo = {0.5f, 0.47f, 0.42f}, 0.8f, PATTERN_MASONRY, {0}};

    while (app_frame(&a)) {
        elem_view view = app_view(&a);
        elem_set_lamps(el, NULL, 0);
        scene_begin(&s, el, &view);
        scene_shape(&s, &s.box, (vec3){0, -1, 0}, (vec3){20, 1, 20}, &stone);
        scene_shape(&s, &s.box, (vec3){0, 2, -3}, (vec3){6, 2, 0.3f}, &stone);
        scene_shape(&s, &s.sphere, (vec3){-1.5f, 0.7f, 0}, (vec3){0.7f, 0.7f, 0.7f}, &stone);
        scene_shape(&s, &s.cylinder, (vec3){1.8f, 1, -1}, (vec3){0.4f, 1, 0.4f}, &stone);
        elem_lamp lamp = elem_lamp_at(el, (vec3){sinf((float)a.time), 1, 0});
        glm_vec3_copy((vec3){3, 1.3f, 0.4f}, lamp.color);
        elem_set_lamps(el, &lamp, 1);
        elem_firelight_draw(firelight, &view);
    }
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
