/* A dry thunderstorm at dusk. Each strike is announced with the delay of its thunder. */
#include "common/app.h"
#include "common/scene.h"

#include <stdio.h>

int main(int argc, char **argv) {
    app a;
    app_open(&a, "lightning", argc, argv);
    app_look(&a, (vec3){0, 2, 0}, (vec3){0, 34, -100});
    a.far_plane = 30000;
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky_params air = elem_sky_defaults();
    glm_vec3_copy((vec3){-1, 0.02f, 0}, air.sun_direction);
    elem_sky_update(elem_sky_create(el, NULL), &air);

    elem_clouds_params deck = elem_clouds_defaults();
    deck.cover = deck.darkness = 1;
    deck.thickness = 3000;
    elem_clouds_update(elem_clouds_create(el, NULL), &deck);

    elem_lightning *lightning = elem_lightning_create(el, NULL);
    elem_lightning_params storm = elem_lightning_defaults();
    storm.rate = 24;
    storm.center[2] = -2400;
    storm.least_distance = 0;
    storm.most_distance = 1100;
    elem_lightning_update(lightning, &storm);

    scene s;
    scene_open(&s, el);
    const material field = {.albedo = {0.1f, 0.12f, 0.06f}, 1, PATTERN_MOTTLED, {0}};
    const material stone = {.albedo = {0.4f, 0.38f, 0.35f}, 0.9f, PATTERN_MOTTLED, {0}};

    while (app_frame(&a)) {
        elem_set_time(el, a.time);
        elem_strike strike;
        if (elem_lightning_strikes(lightning, a.time - a.step, a.time, &strike, 1))
            printf("thunder in %.1f s\n", glm_vec3_distance(strike.position, a.eye) / 343);
        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        scene_shape(&s, &s.box, (vec3){0, -1, 0}, (vec3){9000, 1, 9000}, &field);
        for (int i = 0; i < 7; i++)
            scene_shape(&s, &s.box, (vec3){-24.0f + 3 * i, 0, -38.0f - i * i},
                        (vec3){0.8f, 4.0f + i % 3, 0.5f}, &stone);
        elem_draw(el, &view);
    }
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
