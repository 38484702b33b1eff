/* Earth beside an alien world, an hour a second. Two skies take two library contexts. */
#include "common/app.h"
#include "common/scene.h"

/* Small, with deep air that scatters green, rusty dust and a large orange sun. */
static elem_sky_params alien(void) {
    elem_sky_params p = elem_sky_defaults();
    p.planet_radius = 2500e3f;
    p.air_scale_height = 12e3f;
    p.ozone = 0;
    p.aerosol_depth = 0.04f;
    p.aerosol_scale_height = 3000;
    p.sun_radius = 0.03f;
    p.moon_radius = 0.12f;
    glm_vec3_copy((vec3){0.5f, 1.5f, 0.55f}, p.air_scattering);
    glm_vec3_copy((vec3){1, 0.6f, 0.5f}, p.aerosol_color);
    glm_vec3_copy((vec3){1, 0.85f, 0.7f}, p.sun_color);
    glm_vec3_copy((vec3){0.25f, 0.1f, 0.07f}, p.ground_albedo);
    return p;
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "split screen", argc, argv);
    app_look(&a, (vec3){3, 1.2f, 5}, (vec3){0, 2.4f, 0});
    a.far_plane = 1e5f;
    elem_sky_params params[2] = {elem_sky_defaults(), alien()};
    elem_context *worlds[2];
    elem_sky *skies[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = elem_create(NULL);
        app_measure(&a, worlds[i]);
        skies[i] = elem_sky_create(worlds[i], NULL);
        elem_air_create(worlds[i], NULL);
    }
    scene s;
    scene_open(&s, worlds[0]); /* one program serves both */
    const material white = {{0.7f, 0.7f, 0.7f}, 0.3f, PATTERN_PLAIN, {0}};

    while (app_frame(&a))
        for (int i = 0; i < 2; i++) {
            int left = a.screen.width * i / 2, right = a.screen.width * (i + 1) / 2;
            glViewport(left, 0, right - left, a.screen.height);
            elem_sky_at_hour(&params[i], a.time);
            glm_vec3_copy((vec3){-0.3f, 0.45f, -0.85f}, params[i].moon_direction);
            elem_sky_update(skies[i], &params[i]);
            elem_view view = app_view(&a);
            material land = {{0}, 1, PATTERN_MOTTLED, {0}};
            glm_vec3_copy(params[i].ground_albedo, land.albedo);
            scene_begin(&s, worlds[i], &view);
            scene_shape(&s, &s.box, (vec3){0, -1, 0}, (vec3){3e4f, 1, 3e4f}, &land);
            scene_shape(&s, &s.sphere, (vec3){0, 0.7f, 0}, (vec3){0.7f, 0.7f, 0.7f}, &white);
            elem_draw(worlds[i], &view);
        }
    scene_close(&s);
    elem_destroy(worlds[0]);
    elem_destroy(worlds[1]);
    app_close(&a);
    return 0;
}
