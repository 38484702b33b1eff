#include "support/support.h"

static void draw_world(const float *view, const float *projection) {
    elem_view camera = elem_view_make(view, projection);
    host_box(&camera, (vec3){0, -1, 0}, (vec3){200, 1, 200}, (vec3){0.6f, 0.6f, 0.6f});
    host_box(&camera, (vec3){-2, 3, 0}, (vec3){2, 0.2f, 2}, (vec3){0.6f, 0.6f, 0.6f});
}

static image frame(elem_outdoors *outdoors, double hour, elem_weather_kind kind) {
    elem_weather weather = elem_weather_preset(kind);
    framebuffer target = target_make(64, 48, GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    elem_view view = view_look((vec3){0, 2, 9}, (vec3){0, 0, 0}, 0.8f);
    draw_world(view.view, view.projection);
    assert_ok(elem_outdoors_update(outdoors, hour, &weather));
    for (elem_view pass; elem_outdoors_next(outdoors, view.view, view.projection, &pass);)
        draw_world(pass.view, pass.projection);
    return image_read(&target);
}

static double open_floor(image picture) {
    return image_mean(image_crop(picture, 44, 18, 8, 4));
}

static double roofed_floor(image picture) {
    return image_mean(image_crop(picture, 17, 24, 4, 2));
}

static void a_plain_floor_belongs_to_the_hour_and_the_weather(void **state) {
    elem_outdoors *outdoors = elem_outdoors_create(el, &(elem_outdoors_desc){ELEM_QUALITY_LOW});
    image noon = frame(outdoors, 12, ELEM_WEATHER_CLEAR);
    assert_between(open_floor(noon), 0.5, 0.85);
    assert_below(roofed_floor(noon) / open_floor(noon), 0.6);
    assert_below(open_floor(frame(outdoors, 23, ELEM_WEATHER_CLEAR)) / open_floor(noon), 0.45);
    assert_below(open_floor(frame(outdoors, 12, ELEM_WEATHER_THUNDERSTORM)) / open_floor(noon),
                 0.6);
    double overcast = open_floor(frame(outdoors, 12, ELEM_WEATHER_OVERCAST));
    image snow = frame(outdoors, 12, ELEM_WEATHER_SNOW);
    assert_above(open_floor(snow) / overcast, 1.25);
    assert_below(roofed_floor(snow) / open_floor(snow), 0.75);
}

static void it_makes_what_is_missing_and_destroys_only_that(void **state) {
    elem_sky *own = elem_sky_create(el, &(elem_sky_desc){.size = 16});
    elem_outdoors *outdoors = elem_outdoors_create(el, NULL);
    assert_ptr_equal(elem_outdoors_sky(outdoors), own);
    assert_true(elem_outdoors_air(outdoors) && elem_outdoors_fog(outdoors) &&
                elem_outdoors_clouds(outdoors) && elem_outdoors_precipitation(outdoors) &&
                elem_outdoors_ground(outdoors) && elem_outdoors_lightning(outdoors) &&
                elem_outdoors_relight(outdoors));
    assert_near(elem_lightning_get_params(elem_outdoors_lightning(outdoors)).rate, 0, 0);
    assert_near(elem_precipitation_get_params(elem_outdoors_precipitation(outdoors)).rain, 0, 0);
    elem_fog_destroy(elem_outdoors_fog(outdoors));
    assert_null(elem_outdoors_fog(outdoors));
    assert_ok(elem_outdoors_update(outdoors, 9, NULL));
    elem_outdoors_destroy(outdoors);
    assert_ptr_equal(elem_get_sky(el), own);
    assert_true(!elem_get_air(el) && !elem_get_clouds(el) && !elem_get_relight(el));
}

static void a_failure_changes_nothing(void **state) {
    faults.gl_allocation = 12;
    assert_null(elem_outdoors_create(el, NULL));
    assert_above(forgive_logged(), 1);
    assert_null(elem_get_sky(el));
    elem_outdoors *outdoors = elem_outdoors_create(el, NULL);
    elem_sky_params before = elem_sky_get_params(elem_outdoors_sky(outdoors));
    elem_weather storm = elem_weather_preset(ELEM_WEATHER_THUNDERSTORM);
    assert_refused(elem_outdoors_update(outdoors, NAN, &storm), "hour");
    storm.rain = -1;
    assert_refused(elem_outdoors_update(outdoors, 3, &storm), "weather.rain");
    elem_sky_params after = elem_sky_get_params(elem_outdoors_sky(outdoors));
    assert_memory_equal(&before, &after, sizeof after);
    assert_refused(!elem_outdoors_create(el, NULL), "already has its outdoors");
}

RUN_TESTS(SLOW_TEST(a_plain_floor_belongs_to_the_hour_and_the_weather),
          TEST(it_makes_what_is_missing_and_destroys_only_that), TEST(a_failure_changes_nothing))
