/* A year in an alpine valley: one climate and one date set the sky, the weather, the snow, the
 * river and the grass. Up and Down change how fast time passes, and Backspace turns it round.
 * --scene spring, summer, autumn, winter, flood or dusk; the keys 1 to 6 do the same. */
#include "common/app.h"
#include "common/dale.h"
#include "common/fire_props.h"

#include <stdio.h>

#define DAY 86400.0
#define NEW_YEAR 1767225600.0 /* of 2026 */

static const struct season {
    const char *name;
    double day, hour, flow; /* the last in m3/s */
} seasons[] = {{"spring", 149, 16, 120}, {"summer", 195, 14.8, 30}, {"autumn", 280, 15.3, 30},
               {"winter", 40, 15.9, 30}, {"flood", 120, 15.8, 330}, {"dusk", 10, 16.45, 30}};

/* What comes down from the mountains beyond the grid, in m3/s. */
static float river_flow(const elem_weather *weather) {
    float snowy = glm_clamp(1 - weather->snow_line / 1000, 0, 1);
    return 30 + 700 * weather->melt * snowy + 200 * weather->puddles;
}

/* A forecast is a call with a later time. This finds a fair day with the river as wanted. */
static double fair_day(const elem_climate *climate, const struct season *season) {
    double best = 0, least = INFINITY;
    for (int i = 0; i < 20; i++) {
        double date = NEW_YEAR + (season->day + i) * DAY + season->hour * 3600;
        elem_weather then = elem_climate_at(climate, date);
        double miss = fabs(then.cloud_cover - 0.25) + then.wind_speed / 30 + 3e3 / then.visibility +
                      fabs(log(river_flow(&then) / season->flow)) / 2 + i / 100.0;
        if (miss < least)
            least = miss, best = date;
    }
    return best;
}

/* Moves the clouds on until the sun is on the camp and the lake. */
static void await_sun(elem_context *el, const float *camp, double start) {
    elem_conditions here, there;
    for (int i = 0; i < 40; i++) {
        elem_set_drift(el, (double[3]){start + 400 * i, 0, 0});
        elem_conditions_at(el, camp, &here);
        elem_conditions_at(el, (vec3){0, 10, 500}, &there);
        if (here.cloud_shadow + there.cloud_shadow < 0.5f)
            return;
    }
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "valley", argc, argv);
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    dale land = dale_make(el);
    const float *camp = land.camp;
    app_look(&a, (vec3){camp[0] - 0.5f, camp[1] + 4.2f, camp[2] + 12}, (vec3){-100, 0, -1000});
    a.near_plane = 0.5f;
    a.far_plane = 2e4f;
    a.speed = 20;

    elem_climate climate = elem_climate_preset(ELEM_CLIMATE_ALPINE);
    elem_outdoors *outdoors = elem_outdoors_create(el, NULL);
    elem_relight_destroy(elem_outdoors_relight(outdoors)); /* this host lights its own scene */
    elem_ground *ground = elem_outdoors_ground(outdoors);
    elem_casters *casters = elem_casters_create(el, NULL);
    elem_water *water = elem_water_create(el, NULL);
    elem_set_ground(el, 0);

    elem_bed bed;
    elem_flame flame;
    elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, camp, &bed, &flame);
    elem_beds_update(elem_beds_create(el, NULL), &bed, 1);
    elem_fire_update(elem_fire_create(el, NULL), &flame, 1);
    elem_glare_create(el, NULL);

    scene s;
    fire_props props;
    scene_open(&s, el);
    fire_props_open(&props);
    double date = 0, pace = 600; /* seconds of the year in one of the clock */

    while (app_frame(&a)) {
        const struct season *chosen = a.frames == 1 ? seasons : NULL;
        for (int i = 0; i < 6; i++)
            if (a.frames == 1 ? app_scene_is(&a, seasons[i].name) : app_pressed(&a, GLFW_KEY_1 + i))
                chosen = &seasons[i];
        if (app_pressed(&a, GLFW_KEY_UP) && fabs(pace) < 3 * DAY)
            pace *= 4;
        if (app_pressed(&a, GLFW_KEY_DOWN) && fabs(pace) > 1)
            pace /= 4;
        if (app_pressed(&a, GLFW_KEY_BACKSPACE))
            pace = -pace;
        date = chosen ? fair_day(&climate, chosen) : date + pace * fmin(a.step, 1);
        /* In a fast year each day shows its noon, or day and night would flicker. */
        double shown = fabs(pace) > DAY ? (floor(date / DAY) + 0.5) * DAY : date;
        double day = fmod((shown - NEW_YEAR) / DAY + 3652.4, 365.24);
        char title[64];
        snprintf(title, sizeof title, "valley: day %.1f, at %.0f times life", day + 1, pace);
        if (a.window)
            glfwSetWindowTitle(a.window, title);

        elem_weather weather = elem_climate_at(&climate, shown);
        elem_water_source river = {{land.spring[0], 0, land.spring[2]}, 15, river_flow(&weather)};
        elem_water_params lake = elem_water_defaults();
        float silt = glm_smoothstep(130, 300, river.flow);
        glm_vec3_lerp((vec3){0.008f, 0.06f, 0.07f}, (vec3){0.14f, 0.125f, 0.08f}, silt, lake.color);
        lake.clarity = glm_lerp(4, 0.4f, silt);
        lake.infiltration = 5;
        lake.open_edges = 1;
        elem_water_update(water, &lake);
        elem_water_set_sources(water, &river, 1);
        elem_set_time(el, a.time);
        elem_outdoors_update_climate(outdoors, &climate, shown);

        if (chosen) {
            await_sun(el, camp, 100 * chosen->day);
            dale_pour(&land, water, river.flow);
            elem_track walk[24];
            for (int i = 0; i < 24; i++)
                walk[i] = dale_footprint(&land, i);
            elem_ground_set_tracks(ground, walk, 24);
        }
        elem_water_step(water, chosen ? 3 : (float)fmin(fabs(pace) * a.step, 1));
        elem_ground_age_tracks(ground, fabs(pace) * a.step);

        a.eye[1] = fmaxf(a.eye[1], elem_terrain_height(land.terrain, a.eye) + 1);
        elem_view view = app_view(&a), pass;
        float autumn = day > 200 || weather.withering > 0.9f ? weather.withering : 0; /* larches */
        elem_casters_still(casters);
        while (elem_casters_next(casters, &view, &pass)) {
            mat4 to_clip;
            glm_mat4_mul((vec4 *)pass.projection, (vec4 *)pass.view, to_clip);
            scene_begin_depth(&s, to_clip[0]);
            dale_draw(&land, &s, autumn);
        }
        scene_begin(&s, el, &view);
        dale_draw(&land, &s, autumn);
        fire_props_draw(&props, &s, ELEM_FIRE_CAMPFIRE, land.camp);
        elem_draw(el, &view);
    }
    dale_free(&land);
    fire_props_close(&props);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
