/* A still lake with a bonfire on its shore. The water needs no terrain: it meets the host's own
 * scene in the depth buffer. Space throws a stone.
 * --scene sunset, noon, night, rain, gale or ice; the keys 1 to 6 do the same. */
#include "common/app.h"
#include "common/fire_props.h"
#include "common/lakeside.h"

static const struct mood {
    const char *name;
    double hour;
    elem_weather_kind weather;
    float wind, ice;
} moods[] = {{"sunset", 17.86, ELEM_WEATHER_PARTLY_CLOUDY, 1.2f, 0},
             {"noon", 11, ELEM_WEATHER_CLEAR, 3, 0},
             {"night", 22, ELEM_WEATHER_CLEAR, 1, 0},
             {"rain", 15, ELEM_WEATHER_RAIN, 1.5f, 0},
             {"gale", 15.5, ELEM_WEATHER_PARTLY_CLOUDY, 13, 0},
             {"ice", 14, ELEM_WEATHER_CLEAR, 2, 0.6f}};

int main(int argc, char **argv) {
    app a;
    app_open(&a, "lake", argc, argv);
    app_look(&a, (vec3){4.5f, 1.9f, -1}, (vec3){-20, 0.6f, -7});
    a.far_plane = 20000;
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_outdoors *outdoors = elem_outdoors_create(el, NULL);
    elem_water *water = elem_water_create(el, NULL);

    vec3 hearth = {-16, lakeside_height(-16, -15), -15};
    elem_bed bed;
    elem_flame flame;
    elem_fire_preset(el, ELEM_FIRE_BONFIRE, hearth, &bed, &flame);
    elem_beds_update(elem_beds_create(el, NULL), &bed, 1);
    elem_fire_update(elem_fire_create(el, NULL), &flame, 1);

    scene s;
    fire_props props;
    scene_open(&s, el);
    fire_props_open(&props);
    lakeside shore = lakeside_make();
    const struct mood *mood = moods;
    elem_relight_destroy(elem_outdoors_relight(outdoors)); /* this host lights its own scene */

    while (app_frame(&a)) {
        for (int i = 0; i < 6; i++)
            if (a.frames == 1 ? app_scene_is(&a, moods[i].name) : app_pressed(&a, GLFW_KEY_1 + i))
                mood = &moods[i];
        if (a.frames == 1) {
            elem_set_time(el, a.time - 1.6);
            elem_water_drop(water, (vec3){-3, 0, -0.5f}, 0.15f);
        }
        elem_set_time(el, a.time);
        if (app_pressed(&a, GLFW_KEY_SPACE))
            elem_water_drop(water, (vec3){a.eye[0] - 6, 0, a.eye[2]}, 0.2f);
        elem_weather weather = elem_weather_preset(mood->weather);
        weather.wind_speed = mood->wind;
        elem_outdoors_update(outdoors, mood->hour, &weather);
        elem_water_params lake = elem_water_get_params(water);
        lake.ice = mood->ice;
        elem_water_update(water, &lake);

        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        lakeside_draw(&shore, &s);
        fire_props_draw(&props, &s, ELEM_FIRE_BONFIRE, hearth);
        elem_draw(el, &view);
    }
    lakeside_free(&shore);
    fire_props_close(&props);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
