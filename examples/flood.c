/* A dam bursts over a village, one second in.
 *
 * --scene FILE.png rains a cloudburst on the land in a 16-bit grey PNG instead, a minute to each
 * second. Its values are metres; FILE.png:74x93 gives the metres between them (default 30). */
#include "common/app.h"
#include "common/village.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image.h>

static float heights[VILLAGE_CELLS * VILLAGE_CELLS], depths[VILLAGE_CELLS * VILLAGE_CELLS];

static elem_terrain *make_valley(app *a, elem_context *el) {
    const float side = VILLAGE_CELLS * VILLAGE_CELL;
    elem_terrain_desc desc = {heights, VILLAGE_CELLS, VILLAGE_CELLS,
                              .origin = {-side / 2, 0, -side / 2}, .extent = {side, side}};
    village_heights(heights, 0);
    for (int i = 0; i < VILLAGE_CELLS * (int)((VILLAGE_DAM_Z + side / 2) / VILLAGE_CELL); i++)
        depths[i] = fmaxf(VILLAGE_RESERVOIR - heights[i], 0);
    app_look(a, (vec3){30, 21, 60}, (vec3){-2, 0, -4});
    return elem_terrain_create(el, &desc);
}

static elem_terrain *load_land(app *a, elem_context *el) {
    elem_terrain_desc desc = {0};
    char path[1024], *end;
    float cell[2] = {30, 30};
    snprintf(path, sizeof path, "%s", a->scene);
    char *spacing = strrchr(path, ':');
    if (spacing && strtof(spacing + 1, &end) > 0) {
        cell[0] = strtof(spacing + 1, &end);
        cell[1] = *end == 'x' ? strtof(end + 1, NULL) : cell[0];
        *spacing = 0;
    }
    uint16_t *samples = stbi_load_16(path, &desc.width, &desc.height, NULL, 1);
    if (!samples || !stbi_is_16_bit(path)) {
        fprintf(stderr, "%s: %s\n", path, samples ? "not a 16-bit PNG" : stbi_failure_reason());
        exit(1);
    }
    desc.samples = samples;
    for (int i = 0; i < 2; i++) {
        desc.extent[i] = cell[i] * (i ? desc.height : desc.width);
        desc.origin[2 * i] = -desc.extent[i] / 2;
    }
    float size = desc.extent[1], top = 0;
    for (size_t i = 0; i < (size_t)desc.width * desc.height; i++)
        top = fmaxf(top, samples[i]);
    app_look(a, (vec3){-0.06f * size, top + 0.08f * size, 0.3f * size},
             (vec3){0, top - 0.02f * size, 0.14f * size});
    a->near_plane = size / 2000;
    a->far_plane = 4 * size;
    a->speed = size / 20;
    elem_terrain *terrain = elem_terrain_create(el, &desc);
    stbi_image_free(samples);
    return terrain;
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "flood", argc, argv);
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    int storm = a.scene && *a.scene;
    elem_terrain *terrain = storm ? load_land(&a, el) : make_valley(&a, el);
    if (!terrain)
        return 1;
    elem_water *water = elem_water_create(el, NULL);
    elem_water_params muddy = elem_water_defaults();
    glm_vec3_copy(storm ? (vec3){0.2f, 0.16f, 0.1f} : (vec3){0.03f, 0.065f, 0.075f}, muddy.color);
    muddy.clarity = storm ? 0.2f : 0.6f;
    muddy.open_edges = 1;
    muddy.rain = storm ? 90 : 0;
    elem_water_update(water, &muddy);
    if (!storm)
        elem_water_set_depths(water, depths);

    elem_sky_params sky = elem_sky_defaults();
    glm_vec3_copy((vec3){-0.8f, 0.6f, -0.05f}, sky.sun_direction);
    elem_sky_update(elem_sky_create(el, NULL), &sky);
    elem_air_create(el, NULL);
    elem_casters *casters = storm ? NULL : elem_casters_create(el, NULL);
    scene s;
    scene_open(&s, el);
    hamlet trees = hamlet_make();
    double flowed = 0; /* seconds on the clock */
    float breach = 0;

    while (app_frame(&a)) {
        for (double step; (step = fmin(a.time - flowed, 0.25)) > 0; flowed += step) {
            if (!storm && flowed > 1 && breach < 1) {
                breach = fminf((float)(flowed - 1) / 1.5f, 1);
                village_heights(heights, breach);
                elem_terrain_write(terrain, 0, 0, VILLAGE_CELLS, VILLAGE_CELLS, heights);
            }
            elem_water_step(water, (float)step * (storm ? 60 : 1));
        }
        elem_set_time(el, a.time);
        elem_view view = app_view(&a), pass;
        while (casters && elem_casters_next(casters, &view, &pass)) {
            mat4 to_clip;
            glm_mat4_mul((vec4 *)pass.projection, (vec4 *)pass.view, to_clip);
            scene_begin_depth(&s, to_clip[0]);
            village_draw(&trees, &s, breach);
        }
        scene_begin(&s, el, &view);
        if (!storm)
            village_draw(&trees, &s, breach);
        elem_draw(el, &view);
    }
    hamlet_free(&trees);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
