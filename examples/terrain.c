/* Generated land, which erodes as you watch; a click digs, and R raises. Scenes: before, after,
 * evening, ground, hills, island, dunes; or the path of a 16-bit PNG in metres, 80 m a cell. */
#include "common/app.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static elem_terrain *make_land(const app *a, elem_context *el) {
    int cells = a->screen.width < 256 ? 256 : 1024; /* a thumbnail need not wait for them all */
    elem_terrain_desc desc = {.width = cells, .height = cells, .extent = {8000, 8000}, .seed = 3};
    desc.shape = app_scene_is(a, "hills")    ? ELEM_TERRAIN_HILLS
                 : app_scene_is(a, "island") ? ELEM_TERRAIN_ISLAND
                 : app_scene_is(a, "dunes")  ? ELEM_TERRAIN_DUNES
                                             : ELEM_TERRAIN_MOUNTAINS;
    uint16_t *samples = NULL;
    if (a->scene && strstr(a->scene, ".png")) {
        desc.samples = samples = stbi_load_16(a->scene, &desc.width, &desc.height, NULL, 1);
        if (!samples) {
            fprintf(stderr, "%s: %s\n", a->scene, stbi_failure_reason());
            return NULL;
        }
        desc.extent[0] = 80.0f * (float)desc.width;
        desc.extent[1] = 80.0f * (float)desc.height;
    }
    desc.origin[0] = -desc.extent[0] / 2;
    desc.origin[2] = -desc.extent[1] / 2;
    elem_terrain *terrain = elem_terrain_create(el, &desc);
    int erodes = !samples && desc.shape != ELEM_TERRAIN_DUNES && !app_scene_is(a, "before");
    if (terrain && erodes)
        (a->window ? elem_terrain_erode_begin : elem_terrain_erode)(terrain, NULL);
    stbi_image_free(samples);
    return terrain;
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "terrain", argc, argv);
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_terrain *terrain = make_land(&a, el);
    if (!terrain)
        return EXIT_FAILURE;
    int on_foot = app_scene_is(&a, "ground"), low = app_scene_is(&a, "dunes");
    vec3 eye = {on_foot ? 700.0f : -1700.0f, 0, on_foot ? 500.0f : -700.0f}, at = {2500, 0, 1500};
    if (app_scene_is(&a, "island"))
        glm_vec3_copy((vec3){-3300, 0, -2400}, eye);
    eye[1] = elem_terrain_height(terrain, eye) + (on_foot ? 1.7f : low ? 60.0f : 750.0f);
    at[1] = eye[1] - (on_foot ? 50 : low ? 700 : 1100);
    app_look(&a, eye, at);
    a.near_plane = 0.5f;
    a.far_plane = 5e4f;
    a.speed = on_foot ? 5 : 200;

    elem_sky_params sky = elem_sky_defaults();
    elem_sky_at_hour(&sky, app_scene_is(&a, "evening") || low ? 17.3 : 15);
    elem_sky_update(elem_sky_create(el, NULL), &sky);
    elem_air_create(el, NULL);

    while (app_frame(&a)) {
        vec3 ahead;
        elem_terrain_hit hit;
        glm_vec3_sub(a.at, a.eye, ahead);
        int way = app_held(&a, GLFW_KEY_R) - app_held(&a, GLFW_MOUSE_BUTTON_LEFT);
        if (way && elem_terrain_ray(terrain, a.eye, ahead, 2e4f, &hit))
            elem_terrain_raise(terrain, hit.position, 0.08f * hit.distance + 20,
                               (float)(way * a.step) * 0.05f * hit.distance);
        elem_terrain_erode_slice(terrain, 1, NULL);
        a.eye[1] = fmaxf(a.eye[1], elem_terrain_height(terrain, a.eye) + 1);
        elem_view view = app_view(&a);
        elem_draw(el, &view);
    }
    elem_destroy(el);
    app_close(&a);
    return 0;
}
