/* How water looks, against optics. */
#include "support/stage.h"

enum { SIDE = 48 };
static elem_water *water;
static elem_water_params params;
static framebuffer target;

/* Flat and clear, under a sky of one grey with no sun. */
static void calm(float sky) {
    elem_light light = {
        .direction = {0, 1, 0}, .ambient_up = {sky, sky, sky}, .ambient_down = {sky, sky, sky}};
    assert_ok(elem_set_light(el, &light));
    assert_non_null(water = elem_water_create(el, NULL));
    params = elem_water_defaults();
    params.waves = params.foam = params.color[0] = params.color[1] = params.color[2] = 0;
    params.clarity = 1e6f;
    target = target_float(SIDE, SIDE);
}

static void floor_at(const elem_view *view, float height, float grey) {
    host_box(view, (vec3){0, height - 1, 0}, (vec3){500, 1, 500}, (vec3){grey, grey, grey});
}

static image finish(const elem_view *view) {
    assert_ok(elem_water_update(water, &params));
    assert_ok(elem_draw(el, view));
    image picture = image_read(&target);
    assert_true(image_is_sane(picture));
    return picture;
}

static image over_floor(const elem_view *view, float height, float grey, float background) {
    target_clear(background, background, background);
    floor_at(view, height, grey);
    return finish(view);
}

static void it_absorbs_as_pope_and_fry_measured(void **state) {
    const double absorption[3] = {0.34, 0.057, 0.009};
    calm(0);
    elem_view view = view_from_above((vec3){0, 0, 0}, 2);
    image shallow = over_floor(&view, -1, 1, 0), deep = over_floor(&view, -4, 1, 0);
    for (int i = 0; i < 3; i++) /* 3 m more, down and up */
        assert_near(log(pixel(shallow, 24, 24)[i] / pixel(deep, 24, 24)[i]) / 6, absorption[i],
                    0.001);
}

static void it_mirrors_the_sky_by_fresnel(void **state) {
    calm(1);
    for (int turn = 0; turn < 4; turn++) {
        double degrees = 10 + 25 * turn;
        double i = degrees * GLM_PI / 180, r = asin(sin(i) / 1.333);
        double exact = (pow(sin(i - r) / sin(i + r), 2) + pow(tan(i - r) / tan(i + r), 2)) / 2;
        elem_view view = view_look((vec3){0, (float)cos(i), (float)sin(i)}, (vec3){0, 0, 0}, 0.05f);
        assert_near(pixel(over_floor(&view, -2, 0, 1), 24, 24)[1], exact, 0.005 + 0.15 * exact);
    }
}

static int brightest_row(image picture, int channel) {
    int best = 0;
    for (int y = 0; y < SIDE / 2; y++)
        best = pixel(picture, 24, y)[channel] > pixel(picture, 24, best)[channel] ? y : best;
    return best;
}

/* From 1 m up, the image of a point 3 m up and 20 m away is a slope of 0.2 down. */
static void it_mirrors_the_scene_and_lamps_where_a_mirror_would(void **state) {
    calm(0);
    const double row = 23.5 - 24 * 0.2 / tan(0.4);
    elem_view view = view_look((vec3){0, 1, 0}, (vec3){0, 1, -1}, 0.8f);
    host_box(&view, (vec3){0, 2, -20.1f}, (vec3){3, 2, 0.1f}, (vec3){0, 0, 0});
    host_box(&view, (vec3){0, 3, -20}, (vec3){3, 0.25f, 0.05f}, (vec3){1, 0, 0});
    image picture = finish(&view);
    assert_near(brightest_row(picture, 0), row, 1);
    assert_between(pixel(picture, 24, brightest_row(picture, 0))[0], 0.15, 0.45);

    elem_lamp lamp = elem_lamp_defaults();
    glm_vec3_copy((vec3){0, 3, -20}, lamp.position);
    lamp.radius = 0.5f;
    assert_ok(elem_set_lamps(el, &lamp, 1));
    assert_near(brightest_row(over_floor(&view, -2, 0, 0), 1), row, 1);
}

/* A black cliff fills the view above the horizon, with a black hedge before it. */
static void no_sky_shows_in_the_image_of_one_shore_before_another(void **state) {
    calm(1);
    params.waves = 1;
    params.radius = 95;
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 0.8f);
    target_clear(1, 1, 1);
    floor_at(&view, -2, 0);
    host_box(&view, (vec3){0, 0, -400}, (vec3){400, 400, 1}, (vec3){0, 0, 0});
    host_box(&view, (vec3){0, 0, -100}, (vec3){400, 6, 1}, (vec3){0, 0, 0});
    image far_water = image_crop(finish(&view), 4, SIDE / 2 - 8, SIDE - 8, 8);
    assert_below(image_max_difference(far_water, image_make(SIDE - 8, 8)), 0.005);
}

/* Water that ends along a diagonal, on level ground. Each row of pixels is wet for some way, and
 * that must change evenly from row to row. */
static void a_wet_edge_does_not_show_the_grid(void **state) {
    static float bed[16 * 16], depths[16 * 16];
    elem_terrain_desc desc = {bed, 16, 16, {-8, 0, -8}, {16, 16}, .no_draw = 1};
    double least = INFINITY, most = -INFINITY;
    assert_non_null(elem_terrain_create(el, &desc));
    calm(0);
    for (int i = 0; i < 16 * 16; i++)
        depths[i] = i % 16 + i / 16 < 15 ? 0.02f : 0;
    assert_ok(elem_water_set_depths(water, depths));
    elem_view view = view_from_above((vec3){0, 0, 0}, 4); /* 6 pixels a cell */
    image picture = over_floor(&view, 0, 1, 0);
    double soaked = pixel(picture, 0, SIDE - 1)[2];
    assert_between(soaked, 0.4, 0.7);
    for (int y = 12; y < 30; y++) {
        double wet = -y;
        for (int x = 0; x < SIDE; x++)
            wet += (1 - pixel(picture, x, y)[2]) / (1 - soaked);
        least = fmin(least, wet / 6);
        most = fmax(most, wet / 6);
    }
    assert_below(most - least, 0.35); /* in cells */
}

static void shores_are_wet_and_dry_land_is_untouched(void **state) {
    calm(0);
    elem_view view = view_from_above((vec3){0, 0, 0}, 2);
    assert_near(image_mean(over_floor(&view, 0.5f, 0.5f, 0)), 0.5, 0);
    assert_between(image_mean(over_floor(&view, 0.005f, 0.5f, 0)), 0.2, 0.35);
    double last = image_mean(over_floor(&view, 0.003f, 0.5f, 0));
    for (int mm = 0; mm < 30; mm += 3) { /* no step at the waterline */
        double now = image_mean(over_floor(&view, -0.001f * mm, 0.5f, 0));
        assert_near(now, last, 0.004);
        last = now;
    }
    params.radius = 1;
    image pond = over_floor(&view, -1, 0.5f, 0);
    assert_below(pixel(pond, 24, 24)[0], 0.2);
    assert_near(pixel(pond, 2, 24)[0], 0.5, 0);
}

static void from_below_the_sky_fills_snells_window(void **state) {
    calm(1);
    elem_view view = view_look((vec3){0, -1, 0}, (vec3){0, 0, -1e-3f}, 2.2f);
    image picture = over_floor(&view, -5, 0, 1);
    const int rim = (int)(24 + 24 * tan(asin(1 / 1.333)) / tan(1.1));
    assert_above(pixel(picture, 24, 24)[2], 0.9);
    assert_above(pixel(picture, rim - 2, 24)[2], 0.6);
    assert_below(pixel(picture, rim + 1, 24)[2], 0.01);
}

/* Reeds thinner than a pixel stand above the water, outside Snell's window. */
static void what_the_surface_hides_leaves_no_outline(void **state) {
    calm(1);
    params.color[0] = params.color[1] = params.color[2] = 0.1f;
    target = target_make(SIDE, SIDE, GL_RGBA16F, GL_DEPTH_COMPONENT32F, 4);
    elem_view view = view_look((vec3){0, -1, 0}, (vec3){0, 1, -10}, 0.3f);
    image bare = over_floor(&view, -5, 0, 1);
    target_clear(1, 1, 1);
    for (int i = -60; i <= 60; i++) {
        float grey = (float)test_random(0, 1);
        host_box(&view, (vec3){0.025f * i, 3, (float)test_random(-12, -10)},
                 (vec3){0.01f, 2.9f, 0.01f}, (vec3){grey, grey, grey});
    }
    assert_above(image_mean(bare), 0.02);
    assert_below(image_max_difference(finish(&view), bare), 0.01 * image_mean(bare));
}

static void wind_rain_drops_and_ice_show(void **state) {
    calm(1);
    elem_view view = view_look((vec3){0, 1, 2}, (vec3){0, 0, 0}, 0.3f);
    image flat = over_floor(&view, -2, 0, 1);
    for (int what = 0; what < 4; what++) {
        params.waves = what == 0 ? 4 : 0;
        params.rain = what == 1 ? 20 : 0;
        params.ice = what == 2;
        if (what == 3)
            assert_ok(elem_water_drop(water, (vec3){0, 0, 0}, 0.1f));
        assert_ok(elem_set_time(el, 0.3 * what + 0.4));
        assert_above(image_rms_difference(over_floor(&view, -2, 0, 1), flat), 0.003);
    }
    assert_ok(elem_set_time(el, 10));
    assert_below(image_max_difference(over_floor(&view, -2, 0, 1), flat), 1e-6);
    assert_refused(elem_water_drop(water, (vec3){0, NAN, 0}, 1), "position");
    elem_weather rain = elem_weather_preset(ELEM_WEATHER_RAIN);
    assert_ok(elem_weather_apply(el, &rain));
    assert_near(elem_water_get_params(water).rain, rain.rain, 0);
}

static void a_fire_under_water_does_not_show(void **state) {
    calm(0);
    elem_flame flame;
    elem_view view = view_look((vec3){0, 3, 2}, (vec3){0, 0.3f, 0}, 0.5f);
    assert_ok(elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, (vec3){0, 0, 0}, NULL, &flame));
    assert_ok(elem_fire_update(elem_fire_create(el, NULL), &flame, 1));
    params.level = -5;
    double dry = image_mean(over_floor(&view, 0, 0, 0));
    params.level = 2.5f;
    assert_above(dry, 0.01);
    assert_below(image_mean(over_floor(&view, 0, 0, 0)), 0.02 * dry);
}

/* The march over the grid must find the plane that still water is. */
static void a_level_grid_looks_like_still_water(void **state) {
    static float bed[300 * 70];
    elem_terrain_desc desc = {bed, 300, 70, {-150, -2, -60}, {300, 70}, .no_draw = 1};
    calm(1);
    params.sea = 1;
    elem_view views[3] = {view_look((vec3){3, 2, 5}, (vec3){-20, 0, -9}, 1),
                          view_look((vec3){-170, 30, -80}, (vec3){0, 0, 0}, 1),
                          view_from_above((vec3){0, 0, 0}, 30)};
    image still[3];
    for (int i = 0; i < 3; i++)
        still[i] = over_floor(&views[i], -2, 0.5f, 1);
    elem_water_destroy(water);
    elem_terrain *terrain = elem_terrain_create(el, &desc);
    assert_non_null(water = elem_water_create(el, NULL));
    for (int i = 0; i < 3; i++)
        assert_below(image_max_difference(over_floor(&views[i], -2, 0.5f, 1), still[i]), 0.01);
    elem_terrain_destroy(terrain);
    assert_refused(elem_draw(el, &views[0]), "terrain has been destroyed");
}

/* A spring on a slope, under a host that is calm or that scrambles GL's state before each call. */
static image run_a_spring(int hostile, float *depths) {
    float bed[9 * 7];
    char saved[2000];
    const elem_water_source spring = {{-2, 0, 0}, 1, 5};
    elem_water_sample sample;
    stage s = stage_on(el);
    for (int i = 0; i < 9 * 7; i++)
        bed[i] = -0.1f * (float)(i % 9);
    elem_terrain_desc desc = {bed, 9, 7, {-4.5f, 0, -3.5f}, {9, 7}, .no_draw = 1};
    elem_terrain *terrain = elem_terrain_create(el, &desc);
    elem_view view = view_look((vec3){0, 4, 5}, (vec3){0, 0, 0}, 1);
    target_clear(0.5f, 0.5f, 0.5f);
    floor_at(&view, -1, 0.2f);
    params.wear = 1;
    s.hostile = hostile;
    STAGE_CALL(&s, !(water = elem_water_create(el, NULL)));
    STAGE_CALL(&s, elem_water_update(water, &params));
    STAGE_CALL(&s, elem_water_fill(water, -0.5f));
    STAGE_CALL(&s, elem_water_set_sources(water, &spring, 1));
    STAGE_CALL(&s, elem_water_step(water, 0.5f));
    STAGE_CALL(&s, elem_water_save(water, saved, sizeof saved));
    STAGE_CALL(&s, elem_water_load(water, saved, sizeof saved));
    STAGE_CALL(&s, elem_water_step(water, 0.5f));
    STAGE_CALL(&s, elem_water_at(water, spring.position, &sample));
    STAGE_CALL(&s, elem_water_read(water, depths));
    STAGE_CALL(&s, elem_draw(el, &view));
    assert_int_equal(s.failures, 0);
    elem_water_destroy(water);
    elem_terrain_destroy(terrain);
    return image_read(&target);
}

static void flowing_water_is_a_good_guest(void **state) {
    float depths[2][9 * 7];
    calm(1);
    elem_water_destroy(water);
    image first = run_a_spring(0, depths[0]), second = run_a_spring(1, depths[1]);
    assert_above(depths[0][3 * 9 + 2], 0.05);
    assert_memory_equal(depths[0], depths[1], sizeof *depths);
    assert_near(image_max_difference(first, second), 0, 0);
}

RUN_TESTS(SLOW_TEST(flowing_water_is_a_good_guest), TEST(it_absorbs_as_pope_and_fry_measured),
          TEST(it_mirrors_the_sky_by_fresnel),
          TEST(it_mirrors_the_scene_and_lamps_where_a_mirror_would),
          TEST(no_sky_shows_in_the_image_of_one_shore_before_another),
          SLOW_TEST(a_wet_edge_does_not_show_the_grid),
          TEST(shores_are_wet_and_dry_land_is_untouched),
          TEST(from_below_the_sky_fills_snells_window), TEST(wind_rain_drops_and_ice_show),
          SLOW_TEST(what_the_surface_hides_leaves_no_outline),
          SLOW_TEST(a_fire_under_water_does_not_show),
          SLOW_TEST(a_level_grid_looks_like_still_water))
