/* Clouds under the atmosphere's own light. */
#include "support/support.h"

static elem_sky *sky;
static elem_clouds *clouds;

/* The sun stands in the north. */
static void set_scene(float sun_deg, float cover, float thickness, float darkness) {
    elem_sky_params air = elem_sky_defaults();
    glm_vec3_copy((vec3){0, sinf(glm_rad(sun_deg)), -cosf(glm_rad(sun_deg))}, air.sun_direction);
    assert_ok(elem_sky_update(sky, &air));
    elem_clouds_params layer = {cover, 0, 0, 1200, thickness, 0.05f, darkness, .stratus = 0};
    assert_ok(elem_clouds_update(clouds, &layer));
}

static void make_both(void) {
    sky = elem_sky_create(el, &(elem_sky_desc){.size = 32});
    clouds = elem_clouds_create(el, NULL);
    assert_true(sky && clouds);
}

/* The clouds alone, as radiance with their transmittance in alpha. */
static image clouds_seen(vec3 eye, vec3 at) {
    framebuffer target = target_float(160, 96);
    elem_view view = view_look(eye, at, 0.6f);
    image over[2];
    for (int i = 0; i < 2; i++) {
        target_clear((float)i, (float)i, (float)i);
        assert_ok(elem_clouds_draw(clouds, &view));
        over[i] = image_read(&target);
    }
    for (int i = 0; i < 160 * 96; i++)
        over[0].rgba[i * 4 + 3] = over[1].rgba[i * 4 + 2] - over[0].rgba[i * 4 + 2];
    return over[0];
}

/* The mean radiance of the cloud in pixels whose transmittance lies in a range. */
static double mean_where(image seen, int channel, double low, double high) {
    double sum = 0, opacity = 0;
    for (const float *p = seen.rgba; p < pixel(seen, seen.width - 1, seen.height - 1); p += 4)
        if (p[3] >= low && p[3] <= high) {
            sum += p[channel];
            opacity += 1 - p[3];
        }
    assert_true(opacity > 50);
    return sum / opacity;
}

static void bases_are_darker_than_tops(void **state) {
    make_both();
    set_scene(70, 0.5f, 1200, 0);
    double tops = mean_where(clouds_seen((vec3){0, 9000, 0}, (vec3){0, 0, 3000}), 1, -1, 0.01);
    double bases = mean_where(clouds_seen((vec3){0, -6000, 0}, (vec3){0, 3000, 3000}), 1, -1, 0.01);
    assert_between(bases / tops, 0.15, 0.5);
}

static void edges_are_bright_against_the_sun(void **state) {
    make_both();
    set_scene(25, 0.4f, 1200, 0);
    image seen = clouds_seen((vec3){0, 2, 0}, (vec3){0, 49, -100});
    assert_above(mean_where(seen, 1, 0.2, 0.8) / mean_where(seen, 1, -1, 0.01), 2);
}

static void white_by_day_and_red_at_sunset(void **state) {
    make_both();
    for (int sunset = 0; sunset < 2; sunset++) {
        set_scene(sunset ? 0 : 50, 0.4f, 1200, 0);
        image seen = clouds_seen((vec3){0, 2, 0}, (vec3){100, 35, 30});
        assert_between(mean_where(seen, 0, -1, 0.01) / mean_where(seen, 2, -1, 0.01),
                       sunset ? 2 : 0.8, sunset ? 10 : 1.2);
    }
}

static double on_the_ground(elem_light light) {
    return light.ambient_up[1] + light.color[1] * fmax(light.direction[1], 0);
}

static void a_storm_is_gloomy_but_playable(void **state) {
    make_both();
    const float suns[] = {60, 10, -30};
    for (int i = 0; i < 3; i++) {
        set_scene(suns[i], 0, 3000, 1);
        double clear = on_the_ground(elem_get_light(el)), exposure = elem_get_exposure(el);
        set_scene(suns[i], 1, 3000, 1);
        elem_light storm = elem_get_light(el);
        assert_near(storm.color[0], 0, 1e-6);
        assert_between(storm.ambient_up[0] / storm.ambient_up[2], 0.4, 1);
        assert_between(on_the_ground(storm), 0.02, (suns[i] > 0 ? 0.4 : 0.8) * clear);
        assert_below(on_the_ground(storm) / elem_get_exposure(el), 0.05 * clear / exposure);
    }
}

/* The picture is half sky and half a grey floor, as the shared light shows it. */
static double night_brightness(double hour, elem_weather_kind kind) {
    elem_sky_params air = elem_sky_defaults();
    assert_ok(elem_sky_at_hour(&air, hour));
    assert_ok(elem_sky_update(sky, &air));
    elem_weather weather = elem_weather_preset(kind);
    assert_ok(elem_weather_apply(el, &weather));
    framebuffer target = target_float(16, 8);
    target_clear(0, 0, 0);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 62, -100}, 1);
    assert_ok(elem_draw(el, &view));
    return image_mean(image_read(&target)) + 0.3 * on_the_ground(elem_get_light(el));
}

static void a_rainy_night_is_darker_than_a_clear_one(void **state) {
    make_both();
    for (int hour = 20; hour <= 24; hour += 2)
        assert_between(night_brightness(hour, ELEM_WEATHER_RAIN) /
                           night_brightness(hour, ELEM_WEATHER_CLEAR),
                       0.3, 0.95);
}

static void the_light_has_no_pop(void **state) {
    make_both();
    double before = 0, worst = 0;
    for (int i = 0; i <= 1000; i++) {
        set_scene(40, i / 1000.0f, 1200 + 1.8f * i, i / 1000.0f);
        double now = on_the_ground(elem_get_light(el));
        worst = i ? fmax(worst, fabs(now / before - 1)) : 0;
        before = now;
    }
    assert_below(worst, 0.025);
}

RUN_TESTS(TEST(bases_are_darker_than_tops), TEST(edges_are_bright_against_the_sun),
          TEST(white_by_day_and_red_at_sunset), TEST(a_storm_is_gloomy_but_playable),
          TEST(a_rainy_night_is_darker_than_a_clear_one), TEST(the_light_has_no_pop))
