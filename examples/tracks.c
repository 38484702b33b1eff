/* A cart and its carter have passed, and you leave prints too as you walk. Hold F to let it snow.
 * --scene snow, dusting, mud or sand. */
#include "common/app.h"
#include "common/scene.h"

static void press_foot(elem_ground *ground, const vec3 at, vec3 ahead, int step, int soft) {
    elem_track foot = {.soft = soft};
    vec3 way = {ahead[0], 0, ahead[2]};
    glm_vec3_normalize(way);
    float side = step % 2 ? 0.12f : -0.12f;
    glm_vec3_copy((vec3){at[0] - side * way[2], 0, at[2] + side * way[0]}, foot.from);
    glm_vec3_copy(foot.from, foot.to);
    glm_vec3_muladds(way, 0.3f, foot.to);
    elem_ground_press(ground, &foot, 1);
}

static float road_x(float z) {
    return 1.6f * sinf(z / 4);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "tracks", argc, argv);
    app_look(&a, (vec3){0.1f, 1.7f, 3}, (vec3){0, 0, -0.5f});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky_params sky = elem_sky_defaults();
    elem_sky_at_hour(&sky, 16);
    elem_sky_update(elem_sky_create(el, NULL), &sky);

    int mud = app_scene_is(&a, "mud"), sand = app_scene_is(&a, "sand");
    material soil = {{0.19f, 0.13f, 0.08f}, 0.92f, PATTERN_MOTTLED, {0}};
    if (sand)
        soil = (material){{0.5f, 0.38f, 0.22f}, 1, PATTERN_MOTTLED, {0}};
    elem_ground *ground = elem_ground_create(el, NULL);
    elem_ground_params lying = elem_ground_defaults();
    lying.wetness = mud ? 0.9f : 0;
    lying.puddles = mud ? 0.06f : 0;
    lying.snow = mud || sand ? 0 : app_scene_is(&a, "dusting") ? 0.8f : 1;
    lying.snow_depth = lying.snow < 1 ? 0.01f : 0.2f;

    for (int i = 0; i < 80; i++) {
        float z = 4 - 0.25f * (float)(i & ~1), side = i % 2 ? 0.9f : -0.1f;
        elem_track rut = {{road_x(z) + side, 0, z},
                          {road_x(z - 0.5f) + side, 0, z - 0.5f},
                          0.2f,
                          0.05f,
                          ELEM_TRACK_WHEEL,
                          mud || sand};
        elem_ground_press(ground, &rut, 1);
        if (i % 2)
            press_foot(ground, (vec3){road_x(z) - 0.8f, 0, z},
                       (vec3){road_x(z - 1) - road_x(z), 0, -1}, i / 2, mud || sand);
    }

    scene s;
    scene_open(&s, el);
    vec3 last, moved;
    glm_vec3_copy(a.eye, last);
    for (int steps = 0; app_frame(&a);) {
        glm_vec3_sub(a.eye, last, moved);
        if (hypotf(moved[0], moved[2]) > 0.65f) {
            press_foot(ground, a.eye, moved, steps++, mud || sand);
            glm_vec3_copy(a.eye, last);
        }
        lying.snowfall = app_held(&a, 'F') ? 4 : 0;
        elem_ground_update(ground, &lying);
        elem_ground_age_tracks(ground, 900 * a.step);

        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        scene_shape(&s, &s.box, (vec3){0, -1, 0}, (vec3){2000, 1, 2000}, &soil);
        elem_draw(el, &view);
    }
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
