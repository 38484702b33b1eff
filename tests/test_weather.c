#include "support/support.h"

static elem_sky *sky;
static elem_fog *fog;
static elem_clouds *clouds;
static elem_precipitation *precipitation;
static elem_ground *ground;
static elem_lightning *lightning;

static void create_all(void) {
    sky = elem_sky_create(el, &(elem_sky_desc){.size = 32});
    fog = elem_fog_create(el, &(elem_fog_desc){.grid = {24, 16, 24}, .density_size = {16, 8, 16}});
    clouds = elem_clouds_create(el, &(elem_clouds_desc){.quality = ELEM_QUALITY_LOW});
    precipitation = elem_precipitation_create(el, &(elem_precipitation_desc){ELEM_QUALITY_LOW});
    ground = elem_ground_create(el, NULL);
    lightning = elem_lightning_create(el, NULL);
}

static void apply(elem_weather_kind kind) {
    elem_weather weather = elem_weather_preset(kind);
    assert_ok(elem_weather_apply(el, &weather));
}

static void each_preset_reaches_every_effect(void **state) {
    static const struct {
        const char *name;
        float visibility, rain, snow, wind, cover;
    } table[ELEM_WEATHER_KINDS] = {
        {"clear", 40000, 0, 0, 3, 0.05f},     {"partly cloudy", 30000, 0, 0, 4, 0.4f},
        {"overcast", 20000, 0, 0, 5, 0.95f},  {"fog", 300, 0, 0, 1, 0.6f},
        {"drizzle", 5000, 0.5f, 0, 4, 0.95f}, {"rain", 3000, 4, 0, 7, 1},
        {"thunderstorm", 1500, 25, 0, 14, 1}, {"snow", 1500, 0, 1.5f, 4, 1},
        {"blizzard", 200, 0, 4, 18, 1},       {"dust storm", 800, 0, 0, 16, 0.3f}};
    create_all();
    for (int kind = 0; kind < ELEM_WEATHER_KINDS; kind++) {
        apply(kind);
        elem_fog_params haze = elem_fog_get_params(fog);
        elem_precipitation_params falling = elem_precipitation_get_params(precipitation);
        elem_ground_params lying = elem_ground_get_params(ground);
        elem_wind wind = elem_get_wind(el);
        assert_string_equal(elem_weather_name(kind), table[kind].name);
        assert_true(haze.visibility == table[kind].visibility);
        assert_true(haze.rain == table[kind].rain && haze.snow == table[kind].snow);
        assert_true(falling.rain == haze.rain && falling.snow == haze.snow);
        assert_true(elem_clouds_get_params(clouds).cover == table[kind].cover);
        assert_true(elem_clouds_get_params(clouds).precipitation == haze.rain + haze.snow);
        assert_true(glm_vec3_norm(wind.velocity) == table[kind].wind && wind.gustiness > 0);
        assert_int_equal(lying.puddles > 0, haze.rain > 0);
        assert_int_equal(lying.snow > 0, haze.snow > 0);
        assert_int_equal(lying.dust > 0 && falling.dust > 0 && haze.albedo[2] < haze.albedo[0],
                         kind == ELEM_WEATHER_DUST_STORM);
        assert_int_equal(elem_lightning_get_params(lightning).rate > 0,
                         kind == ELEM_WEATHER_THUNDERSTORM);
        assert_true(elem_sky_get_params(sky).aerosol_depth ==
                    elem_weather_preset(kind).aerosol_depth);
    }
}

static void keeps_the_hosts_sun_ground_and_wind_direction(void **state) {
    elem_desc desc = test_desc();
    desc.up[2] = 1;
    desc.meters_per_unit = 0.01f;
    elem_destroy(el);
    el = elem_create(&desc);
    apply(ELEM_WEATHER_RAIN); /* with no effect at all */
    sky = elem_sky_create(el, &(elem_sky_desc){.size = 32});
    fog = elem_fog_create(el, NULL);
    elem_sky_params air = elem_sky_defaults();
    elem_fog_params haze = elem_fog_defaults();
    air.sun_direction[0] = -3;
    haze.ground_height = 500;
    assert_ok(elem_sky_update(sky, &air));
    assert_ok(elem_fog_update(fog, &haze));
    assert_ok(elem_set_wind(el, &(elem_wind){{-3, 4, 0}, 0}));
    apply(ELEM_WEATHER_THUNDERSTORM);
    assert_true(elem_sky_get_params(sky).sun_direction[0] == -3);
    assert_true(elem_fog_get_params(fog).ground_height == 500);
    assert_near(elem_get_wind(el).velocity[0], -0.6 * 1400, 0.01);
    assert_near(elem_get_wind(el).velocity[1], 0.8 * 1400, 0.01);
}

static void blends_end_at_their_presets_and_stay_valid(void **state) {
    for (int pair = 0; pair < ELEM_WEATHER_KINDS * ELEM_WEATHER_KINDS; pair++) {
        elem_weather a = elem_weather_preset(pair % ELEM_WEATHER_KINDS);
        elem_weather b = elem_weather_preset(pair / ELEM_WEATHER_KINDS);
        elem_weather start = elem_weather_blend(&a, &b, -1), end = elem_weather_blend(&a, &b, 1);
        elem_weather some = elem_weather_blend(&a, &b, (float)test_random(0, 1));
        assert_memory_equal(&start, &a, sizeof a);
        assert_memory_equal(&end, &b, sizeof b);
        assert_ok(elem_weather_apply(el, &some));
        assert_float_equal(elem_weather_blend(&a, &b, 0.5f).visibility /
                               sqrtf(a.visibility * b.visibility),
                           1, 1e-6);
    }
}

static image storm_coming(const framebuffer *target, scene *s, double share) {
    static const material stone = {{0.4f, 0.4f, 0.4f}, 0.8f, PATTERN_PLAIN, {0}};
    elem_weather storm = elem_weather_preset(ELEM_WEATHER_THUNDERSTORM);
    elem_weather now = elem_weather_blend(NULL, &storm, (float)share);
    /* Software GL takes a second over each new atmosphere. */
    now.aerosol_depth = storm.aerosol_depth;
    assert_ok(elem_weather_apply(el, &now));
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    elem_view view = view_look((vec3){0, 1.7f, 0}, (vec3){0, 3, -10}, 1);
    scene_begin(s, el, &view);
    scene_shape(s, &s->box, (vec3){0, -1, 0}, (vec3){3000, 1, 3000}, &stone);
    assert_ok(elem_draw(el, &view));
    return image_finish(image_read(target));
}

/* The largest step is halved, and its larger half again: a jump would keep its size. */
static void a_blend_from_clear_to_storm_has_no_pop(void **state) {
    enum { STEPS = 24, HALVINGS = 5 };
    framebuffer target = target_float(64, 40);
    scene s;
    create_all();
    scene_open(&s, el);
    assert_ok(elem_set_time(el, 30 * 86400.0));
    image pictures[STEPS + 1], ends[2];
    double largest = 0, low = 0, width = 1.0 / STEPS;
    for (int i = 0; i <= STEPS; i++) {
        pictures[i] = storm_coming(&target, &s, i * width);
        double step = i ? image_rms_difference(pictures[i - 1], pictures[i]) : 0;
        if (step > largest) {
            largest = step;
            low = (i - 1) * width;
            memcpy(ends, pictures + i - 1, sizeof ends);
        }
    }
    assert_above(image_rms_difference(pictures[0], pictures[STEPS]), 0.15);
    assert_below(image_max_difference(pictures[0], storm_coming(&target, &s, 0)), 1e-3);
    for (int i = 0; i < HALVINGS; i++) {
        width /= 2;
        image middle = storm_coming(&target, &s, low + width);
        int upper = image_rms_difference(middle, ends[1]) > image_rms_difference(ends[0], middle);
        low += upper * width;
        ends[!upper] = middle;
    }
    assert_below(image_rms_difference(ends[0], ends[1]) * 255, 1.5);
    scene_close(&s);
}

static void applying_the_same_weather_again_is_free(void **state) {
    create_all();
    assert_ok(elem_set_wind(el, &(elem_wind){{0.3f, 0, 0.7f}, 0}));
    apply(ELEM_WEATHER_THUNDERSTORM);
    elem_wind wind = elem_get_wind(el);
    memset(&spy, 0, sizeof spy);
    apply(ELEM_WEATHER_THUNDERSTORM);
    assert_int_equal(spy.dispatches + spy.buffer_uploads + spy.texture_uploads + spy.allocations,
                     0);
    assert_true(elem_get_wind(el).velocity[0] == wind.velocity[0]);
}

static void finds_each_effect_by_its_getter(void **state) {
    assert_true(!elem_get_precipitation(el) && !elem_get_ground_effect(el) &&
                !elem_get_lightning(el));
    precipitation = elem_precipitation_create(el, NULL);
    ground = elem_ground_create(el, NULL);
    lightning = elem_lightning_create(el, NULL);
    assert_ptr_equal(elem_get_precipitation(el), precipitation);
    assert_ptr_equal(elem_get_ground_effect(el), ground);
    assert_ptr_equal(elem_get_lightning(el), lightning);
    assert_null(elem_get_lightning(NULL));
}

/* A thunderstorm during a strike, from 2 m above a floor, which is at `floor` in the host's y. */
static image storm_over(const framebuffer *target, float east, float floor) {
    elem_view view = view_look((vec3){east, floor + 2, 0}, (vec3){east, floor + 5, -10}, 1);
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    host_box(&view, (vec3){east, floor - 1, 0}, (vec3){90, 1, 90}, (vec3){0.1f, 0.1f, 0.1f});
    assert_ok(elem_draw(el, &view));
    return image_finish(image_read(target));
}

static elem_strike strike_ahead(void) {
    elem_lightning_params storm = elem_lightning_get_params(lightning);
    elem_strike strike = {0};
    storm.center[2] = -600;
    storm.least_distance = storm.most_distance = 10;
    storm.ground_share = 1;
    assert_ok(elem_lightning_update(lightning, &storm));
    assert_int_equal(elem_lightning_strikes(lightning, 0, 600, &strike, 1), 1);
    assert_ok(elem_set_time(el, strike.time + 0.01));
    return strike;
}

static void one_call_raises_the_ground_of_every_effect(void **state) {
    framebuffer target = target_float(64, 40);
    create_all();
    apply(ELEM_WEATHER_THUNDERSTORM);
    strike_ahead();
    image low = storm_over(&target, 0, 0);
    assert_above(image_rms_difference(low, storm_over(&target, 0, 1500)) * 255, 10);
    assert_ok(elem_set_ground(el, 1500));
    assert_below(image_rms_difference(low, storm_over(&target, 0, 1500)) * 255, 0.5);
    assert_true(strike_ahead().position[1] == 1500);
}

static void an_origin_shift_survives_the_weather(void **state) {
    framebuffer target = target_float(64, 40);
    create_all();
    apply(ELEM_WEATHER_THUNDERSTORM);
    elem_strike first = strike_ahead();
    image before = storm_over(&target, 0, 0);
    assert_ok(elem_set_origin(el, 5000, 512, 0));
    apply(ELEM_WEATHER_THUNDERSTORM);
    assert_true(elem_precipitation_get_params(precipitation).ground_height == -512);
    assert_true(elem_lightning_get_params(lightning).center[0] == -5000);
    assert_near(strike_ahead().position[0], first.position[0] - 5000, 1e-3);
    assert_below(image_rms_difference(before, storm_over(&target, -5000, -512)) * 255, 0.5);

    /* So far out that a float neither holds the places nor is in their range. */
    assert_ok(elem_set_origin(el, 4.1234567e9, 0, 0));
    apply(ELEM_WEATHER_THUNDERSTORM);
    assert_ok(elem_set_origin(el, 0, 0, 0));
    assert_true(strike_ahead().position[0] == first.position[0]);
    assert_below(image_rms_difference(before, storm_over(&target, 0, 0)) * 255, 0.5);
}

static int gpu_work_in_a_frame(double time, int own_updates) {
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 3, -10}, 1);
    elem_sky_params air = elem_sky_defaults();
    elem_fog_params haze = elem_fog_defaults();
    elem_clouds_params layer = elem_clouds_defaults();
    elem_precipitation_params falling = elem_precipitation_defaults();
    elem_ground_params dry = elem_ground_defaults();
    elem_lightning_params storm = elem_lightning_defaults();
    memset(&spy, 0, sizeof spy);
    assert_ok(elem_set_time(el, time));
    if (own_updates) {
        assert_ok(elem_precipitation_update(precipitation, &falling));
        assert_ok(elem_ground_update(ground, &dry));
        assert_ok(elem_lightning_update(lightning, &storm));
        assert_ok(elem_sky_update(sky, &air));
        assert_ok(elem_fog_update(fog, &haze));
        assert_ok(elem_clouds_update(clouds, &layer));
    }
    apply(ELEM_WEATHER_RAIN);
    assert_ok(elem_draw(el, &view));
    return (int)(spy.dispatches + spy.texture_uploads);
}

static void own_updates_before_the_weather_cost_nothing(void **state) {
    target_float(16, 16);
    create_all();
    gpu_work_in_a_frame(1.8, 0); /* no flash lasts so late into its two seconds */
    int usual = gpu_work_in_a_frame(1.81, 0);
    assert_true(usual > 0);
    assert_int_equal(gpu_work_in_a_frame(1.82, 1), usual);
}

/* The clouds refuse a ground that lies so far down, after the world and the sky have been set. */
static void a_weather_that_an_effect_refuses_is_taken_back(void **state) {
    sky = elem_sky_create(el, &(elem_sky_desc){.size = 8});
    clouds = elem_clouds_create(el, &(elem_clouds_desc){.quality = ELEM_QUALITY_LOW});
    lightning = elem_lightning_create(el, NULL);
    elem_sky_params air = elem_sky_get_params(sky);
    elem_strike before[8], after[8];
    elem_lightning_strikes(lightning, 0, 600, before, 8);
    elem_weather storm = elem_weather_preset(ELEM_WEATHER_THUNDERSTORM);
    assert_ok(elem_set_origin(el, 0, 3e9, 0));
    assert_refused(elem_weather_apply(el, &storm), "ground_height");
    assert_ok(elem_set_origin(el, 0, 0, 0));
    assert_true(elem_sky_get_params(sky).aerosol_depth == air.aerosol_depth);
    assert_true(elem_get_wind(el).velocity[0] == 1);
    elem_lightning_strikes(lightning, 0, 600, after, 8);
    for (int i = 0; i < 8; i++) /* those in the cloud show its base */
        assert_true(after[i].position[1] == before[i].position[1]);
}

static void refuses_bad_input_and_changes_nothing(void **state) {
    fog = elem_fog_create(el, NULL);
    apply(ELEM_WEATHER_FOG);
    elem_weather weather = elem_weather_preset(ELEM_WEATHER_RAIN);
    weather.dust_cover = 2;
    assert_refused(elem_weather_apply(el, &weather), "weather.dust_cover is 2");
    weather = elem_weather_blend(NULL, &weather, NAN);
    assert_refused(elem_weather_apply(el, &weather), "weather.visibility is NaN");
    assert_refused(elem_weather_apply(el, NULL), "weather is NULL");
    assert_true(elem_fog_get_params(fog).visibility == 300);
    assert_null(elem_weather_name(ELEM_WEATHER_KINDS));
    assert_true(elem_weather_preset((elem_weather_kind)-1).visibility == 40000);
}

RUN_TESTS(TEST(each_preset_reaches_every_effect),
          TEST(keeps_the_hosts_sun_ground_and_wind_direction),
          TEST(blends_end_at_their_presets_and_stay_valid),
          TEST(a_blend_from_clear_to_storm_has_no_pop),
          TEST(applying_the_same_weather_again_is_free), TEST(finds_each_effect_by_its_getter),
          TEST(one_call_raises_the_ground_of_every_effect),
          TEST(an_origin_shift_survives_the_weather),
          TEST(own_updates_before_the_weather_cost_nothing),
          TEST(a_weather_that_an_effect_refuses_is_taken_back),
          TEST(refuses_bad_input_and_changes_nothing))
