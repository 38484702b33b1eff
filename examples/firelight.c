/* A lamp, with its shadows, over a scene whose shader has never heard of it. */
#include "common/app.h"
#include "common/scene.h"

static void draw_yard(const scene *s) {
    const material wall = {.albedo = {0.5f, 0.47f, 0.42f}, 0.8f, PATTERN_MASONRY, {0}};
    const material stone = {.albedo = {0.55f, 0.53f, 0.5f}, 0.8f, PATTERN_MOTTLED, {0}};
    const material marble = {.albedo = {0.6f, 0.58f, 0.55f}, 0.8f, PATTERN_PLAIN, {0}};
    scene_shape(s, &s->box, (vec3){0, -1, 0}, (vec3){20, 1, 20}, &stone);
    scene_shape(s, &s->box, (vec3){0, 3, -3}, (vec3){12, 3, 0.3f}, &wall);
    scene_shape(s, &s->sphere, (vec3){-1.5f, 0.7f, -0.7f}, (vec3){0.7f, 0.7f, 0.7f}, &marble);
    scene_shape(s, &s->cylinder, (vec3){1.8f, 1, -1.2f}, (vec3){0.4f, 1, 0.4f}, &marble);
    scene_shape(s, &s->box, (vec3){0.1f, 0.3f, -1.4f}, (vec3){0.3f, 0.3f, 0.3f}, &stone);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "firelight", argc, argv);
    app_look(&a, (vec3){0, 2, 4.5f}, (vec3){0, 0.8f, -1});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_set_light(el, &(elem_light){.direction = {0, 1, 0},
                                     .ambient_up = {0.03f, 0.04f, 0.07f},
                                     .ambient_down = {0.015f, 0.02f, 0.03f}});
    elem_firelight *firelight = elem_firelight_create(el, NULL);
    elem_casters *casters =
        elem_casters_create(el, &(elem_casters_desc){.lamps = 1, .no_indoors = 1});
    scene s;
    scene_open(&s, el);
    const material bulb = {.roughness = 1, .emission = {3, 1.6f, 0.6f}};

    while (app_frame(&a)) {
        elem_view view = app_view(&a);
        elem_lamp lamp = elem_lamp_at(el, (vec3){0.5f * sinf((float)a.time), 1.3f, 0.6f});
        glm_vec3_copy((vec3){4, 1.9f, 0.7f}, lamp.color);
        elem_set_lamps(el, NULL, 0); /* or the examples' shader would light the scene with it */
        scene_begin(&s, el, &view);
        draw_yard(&s);
        scene_shape(&s, &s.sphere, lamp.position, (vec3){0.05f, 0.05f, 0.05f}, &bulb);

        elem_set_lamps(el, &lamp, 1);
        for (elem_view pass; elem_casters_next(casters, &view, &pass);) {
            scene_begin(&s, el, &pass);
            draw_yard(&s);
        }
        elem_firelight_draw(firelight, &view);
    }
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
