/* A cloud layer over open country, with its shadows and its reflection in a lake.
 * --scene noon, sunset, overcast or night; the arrow keys change the cover. */
#include "common/app.h"
#include "common/scene.h"

#include <math.h>

static void hills(float u, float v, vec3 out) {
    float x = 12000 * (2 * v - 1), z = 12000 * (2 * u - 1), away = hypotf(x, z + 600);
    float swell = 1.3f + sinf(x / 610 + 2 * sinf(z / 930)) * sinf(z / 740) + 0.2f * sinf(x / 170);
    glm_vec3_copy((vec3){x, glm_smoothstep(700, 5000, away) * 130 * swell - 8, z}, out);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "clouds", argc, argv);
    app_look(&a, (vec3){0, 220, 1700}, (vec3){100, 440, 700});
    a.near_plane = 2;
    a.far_plane = 30000;
    a.speed = 200;
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky *sky = elem_sky_create(el, NULL);
    elem_clouds_desc desc = {.quality = a.png ? ELEM_QUALITY_HIGH : ELEM_QUALITY_MEDIUM};
    elem_clouds *clouds = elem_clouds_create(el, &desc);
    elem_set_wind(el, &(elem_wind){.velocity = {12, 0, 4}});

    elem_sky_params air = elem_sky_defaults();
    glm_vec3_copy((vec3){0.75f, 0.6f, 0.25f}, air.sun_direction);
    if (app_scene_is(&a, "sunset"))
        glm_vec3_copy((vec3){0.6f, -0.005f, -0.8f}, air.sun_direction);
    if (app_scene_is(&a, "night")) {
        glm_vec3_copy((vec3){-0.3f, -0.5f, 0.8f}, air.sun_direction);
        glm_vec3_copy((vec3){0.3f, 0.5f, -0.8f}, air.moon_direction);
    }
    elem_sky_update(sky, &air);
    elem_clouds_params layer = elem_clouds_defaults();
    layer.cover = app_scene_is(&a, "overcast") ? 0.98f : 0.35f;

    scene s;
    scene_open(&s, el);
    mesh land = mesh_surface(160, 160, hills);
    const material grass = {.albedo = {0.07f, 0.11f, 0.035f}, 1, PATTERN_PLAIN, {0}};
    const material water = {.albedo = {0.005f, 0.015f, 0.02f}, 0.05f, PATTERN_PLAIN, {0}};

    while (app_frame(&a)) {
        int change = app_held(&a, GLFW_KEY_UP) - app_held(&a, GLFW_KEY_DOWN);
        layer.cover = glm_clamp(layer.cover + (float)(0.2 * a.step * change), 0, 1);
        elem_set_time(el, a.time);
        elem_clouds_update(clouds, &layer);
        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        scene_draw(&s, &land, GLM_MAT4_IDENTITY, &grass);
        scene_shape(&s, &s.box, (vec3){0, -1, -600}, (vec3){3000, 1, 3000}, &water);
        elem_draw(el, &view);
    }
    mesh_free(&land);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
