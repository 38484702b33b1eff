#include "support/probe.h"

static void a_weather_raises_the_hosts_ice_and_dryness_and_gives_them_back(void **state) {
    static const float level[4];
    elem_terrain_desc desc = {level, 2, 2, {0, 100, 0}, {10, 10}, .no_draw = 1};
    elem_terrain *terrain = elem_terrain_create(el, &desc);
    elem_water *water = elem_water_create(el, &(elem_water_desc){.still = 1});
    elem_water_params own = elem_water_defaults();
    elem_weather fair = elem_weather_preset(ELEM_WEATHER_CLEAR), thaw = fair;
    own.ice = 0.6f;
    thaw.ice = thaw.withering = 1;
    thaw.melt = 2;
    thaw.snow_line = 500;
    assert_ok(elem_water_update(water, &own));
    for (int i = 0; i < 5; i++) {
        int cold = i == 1 || i == 2;
        assert_ok(elem_weather_apply(el, cold ? &thaw : &fair));
        elem_water_params now = elem_water_get_params(water);
        assert_near(now.ice, cold ? 1 : 0.6, 1e-6);
        assert_near(now.melt, cold ? 2 : 0, 1e-6);
        assert_near(now.melt_height, cold ? 600 : 0, 1e-3);
        assert_near(elem_terrain_get_params(terrain).dryness, cold ? 1 : 0.2, 1e-6);
    }
}

static void the_ground_lags_alike_for_any_step(void **state) {
    const elem_weather_kind kinds[] = {ELEM_WEATHER_DUST_STORM, ELEM_WEATHER_RAIN,
                                       ELEM_WEATHER_BLIZZARD, ELEM_WEATHER_OVERCAST};
    elem_weather_memory coarse = {0}, fine = {0};
    elem_weather a, b;
    for (int i = 0; i < 4; i++) {
        a = b = elem_weather_preset(kinds[i]);
        assert_ok(elem_weather_settle(&a, &coarse, 6 * 3600));
        for (int second = 0; second < 6 * 3600; second++)
            assert_ok(elem_weather_settle(&b, &fine, 1));
        for (size_t k = 0; k < sizeof a / sizeof(float); k++)
            assert_near(((float *)&a)[k], ((float *)&b)[k], 1e-5);
    }
    assert_near(fine.snow, 4 * 6 - 4 * 14 / 4.0,
                1e-6); /* mm that fell, less a quarter day's melt */
    assert_between(b.puddles, 0.05, 0.3);
    assert_near(b.melt, 14 * 4 / 24.0, 0.1);
    assert_true(elem_weather_settle(&a, &fine, -1) != ELEM_OK);
}

static double rain_shown(float x, float y) {
    framebuffer target = target_float(48, 48);
    elem_view view = view_look((vec3){x, y, 0}, (vec3){x, y, -1}, 1);
    assert_ok(elem_precipitation_draw(elem_get_precipitation(el), &view));
    return image_mean(image_read(&target));
}

static void it_rains_and_snows_where_the_answer_says(void **state) {
    static const unsigned char west[] = {255, 255, 255, 0};
    elem_weather_map map = {west, 2, 1, 2, {-4000, 0, -1000}, {8000, 2000}, 0, 0};
    elem_precipitation *falling = elem_precipitation_create(el, NULL);
    elem_weather weather = elem_weather_preset(ELEM_WEATHER_RAIN);
    elem_conditions here;
    weather.temperature = 5;
    weather.cloud_base = 2000;
    assert_ok(elem_weather_apply(el, &weather));
    assert_ok(elem_set_weather_map(el, &map));
    const float places[][4] = {/* x, y, rain, snow */
                               {-3000, 2, 4, 0},
                               {3000, 2, 0, 0},
                               {-3000, 4.5f / 6.5e-3f, 2, 2},
                               {-9000, 1000, 0, 4},
                               {-9000, 2100, 0, 0}};
    for (int i = 0; i < 5; i++) {
        const float *p = places[i];
        assert_ok(elem_conditions_at(el, (vec3){p[0], p[1], 0}, &here));
        assert_near(here.temperature, 5 - 0.0065 * p[1], 1e-4);
        assert_near(here.rain, p[2], 1e-3);
        assert_near(here.snow, p[3], 1e-3);
        assert_true((rain_shown(p[0], p[1]) > 0) == (p[2] + p[3] > 0));
    }
    double as_rain = rain_shown(-9000, 1000);
    elem_precipitation_params snow = elem_precipitation_get_params(falling);
    snow.snow = 4;
    snow.rain = snow.snow_height = 0;
    assert_ok(elem_precipitation_update(falling, &snow));
    assert_near(as_rain / rain_shown(-9000, 1000), 1, 1e-4);
    assert_refused(elem_conditions_at(el, (vec3){NAN, 0, 0}, &here), "position is NaN");
}

static void a_canopy_keeps_off_the_rain_but_not_the_wind(void **state) {
    static const stage_box parts[] = {{{0, -1, 0}, {200, 1, 200}},
                                      {{0, 2.6f, -8}, {2, 0.1f, 2.5f}}};
    elem_conditions here;
    target_float(16, 16);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 1, -9}, 1);
    elem_precipitation_create(el, NULL);
    probe_cast(elem_casters_create(el, &(elem_casters_desc){.lamps = -1}), (stage){parts, 2},
               &view);
    for (int x = -4; x <= 4; x++) {
        assert_ok(elem_conditions_at(el, (vec3){(float)x, 1, -8}, &here));
        assert_near(here.wind[0], 1, 0.05);
        if (abs(x) != 2)
            assert_near(here.rain, abs(x) < 2 ? 0 : 4, 0);
    }
}

/* A spring fills a tank whose floor rises eastward by 1 in 10. A volume V lies as a wedge, whose
 * depth at the west wall is sqrt(2 V slope / width). */
static void the_water_is_as_deep_as_the_answer_says(void **state) {
    static float floor[4][40];
    for (int i = 0; i < 4 * 40; i++)
        floor[i / 40][i % 40] = 0.1f * ((float)(i % 40) + 0.5f);
    elem_terrain_desc desc = {floor[0], 40, 4, {100, 50, 0}, {40, 4}, .no_draw = 1};
    const elem_water_source spring = {{102, 0, 2}, 2, 2};
    const double deepest = sqrt(2 * (2 * 40) * 0.1 / 4);
    elem_conditions here;
    elem_ground_params snowy = elem_ground_defaults();
    snowy.snow = 1;
    snowy.snow_depth = 0.3f;
    snowy.drift_toward[0] = 0; /* so that the slope is not scoured */
    assert_ok(elem_ground_update(elem_ground_create(el, NULL), &snowy));
    assert_non_null(elem_terrain_create(el, &desc));
    elem_water *water = elem_water_create(el, NULL);
    elem_water_params rough = elem_water_defaults();
    rough.manning = 0.5f; /* so that it comes to rest */
    assert_ok(elem_water_update(water, &rough));
    assert_ok(elem_water_set_sources(water, &spring, 1));
    assert_ok(elem_water_step(water, 40));
    assert_ok(elem_water_set_sources(water, NULL, 0));
    assert_ok(elem_water_step(water, 100));
    for (int frame = 0; frame < 3; frame++) { /* the answer comes without a wait, so late */
        assert_ok(elem_conditions_at(el, (vec3){110, 50, 2}, &here));
        glFinish();
    }
    for (int i = 0; i < 6; i++) { /* the height that is asked about does not matter */
        const float east = 1.3f + 5.4f * (float)i;
        assert_ok(elem_conditions_at(el, (vec3){100 + east, 50 + (float)i, 1.7f}, &here));
        assert_near(here.water_depth, fmax(deepest - 0.1 * east, 0), 0.01);
        assert_near(here.snow_depth, 0.1 * east < deepest ? 0 : 0.3, 0.01);
    }
    assert_ok(elem_enable(el, water, 0));
    assert_ok(elem_conditions_at(el, (vec3){105, 50, 2}, &here));
    assert_near(here.water_depth, 0, 0);
}

/* Still water ends at the world's ground. Both are given in feet. */
static void a_pond_is_as_deep_as_the_answer_says_in_the_hosts_units(void **state) {
    elem_desc desc = test_desc();
    desc.meters_per_unit = 0.3048f;
    elem_context *feet = elem_create(&desc);
    elem_water *water = elem_water_create(feet, NULL);
    elem_water_params pond = elem_water_get_params(water);
    elem_conditions here;
    pond.level = 4;
    pond.radius = 30;
    assert_ok(elem_set_ground(feet, -6));
    assert_ok(elem_water_update(water, &pond));
    for (int x = 28; x <= 32; x += 4) {
        assert_ok(elem_conditions_at(feet, (vec3){(float)x, 0, 0}, &here));
        assert_near(here.water_depth, x < 30 ? 10 : 0, 1e-4);
    }
    elem_destroy(feet);
}

static const char corners[] =
    "void main() {\n"
    "    vec2 ndc = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;\n"
    "    gl_Position = vec4(ndc, 0.0, 1.0);\n"
    "}\n";
static const char sunlight[] = "out vec4 color;\n"
                               "void main() {\n"
                               "    vec2 at = (gl_FragCoord.xy - 8.0) * 200.0;\n"
                               "    color = elem_sun(vec3(at.x, 0.0, at.y), vec3(0, 1, 0)).rgbb;\n"
                               "}\n";

static void the_sun_shines_where_the_answer_says(void **state) {
    static float heights[64][64]; /* a wall 400 m high in the south-west */
    for (int i = 0; i < 32; i++)
        heights[60][i] = heights[61][i] = 400;
    elem_terrain_desc desc = {heights[0], 64, 64, {-2000, 0, -2000}, {4000, 4000}, .no_draw = 1};
    elem_terrain_create(el, &desc);
    elem_sky *sky = elem_sky_create(el, &(elem_sky_desc){.size = 8});
    elem_clouds_create(el, &(elem_clouds_desc){.quality = ELEM_QUALITY_LOW});
    elem_weather weather = elem_weather_preset(ELEM_WEATHER_PARTLY_CLOUDY);
    assert_ok(elem_weather_apply(el, &weather));
    framebuffer target = target_float(16, 16);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    GLuint program = program_make(corners, elem_glsl(el), sunlight), array;
    glCreateVertexArrays(1, &array);
    assert_ok(elem_bind(el, &view, program, 0, 0));
    glUseProgram(program);
    glBindVertexArray(array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glUseProgram(0);
    image lit = image_read(&target);
    double brightest = 0, error = 0, sunny = 0;
    elem_conditions here;
    for (int i = 0; i < 256; i++)
        brightest = fmax(brightest, lit.rgba[4 * i]);
    for (int i = 0; i < 256; i++) {
        vec3 at = {(i % 16 - 7.5f) * 200, 0, (floorf(i / 16.0f) - 7.5f) * 200};
        assert_ok(elem_conditions_at(el, at, &here));
        error += fabs(here.sun - lit.rgba[4 * i] / brightest) / 256;
        sunny += here.sun / 256;
    }
    assert_between(sunny, 0.2, 0.8);
    assert_below(error, 0.05);
    elem_sky_params night = elem_sky_get_params(sky);
    assert_ok(elem_sky_at_hour(&night, 0));
    assert_ok(elem_sky_update(sky, &night));
    assert_ok(elem_conditions_at(el, (vec3){0, 3000, 0}, &here));
    assert_true(here.sun == 0);
}

static void outdoors_follow_a_climate_in_either_hemisphere(void **state) {
    const double new_year_noon = 1767268800;
    elem_outdoors *outdoors = elem_outdoors_create(el, &(elem_outdoors_desc){ELEM_QUALITY_LOW});
    elem_climate climate = elem_climate_preset(ELEM_CLIMATE_CONTINENTAL);
    for (int south = 0; south < 2; south++, climate = elem_climate_mirror(&climate)) {
        assert_ok(elem_outdoors_update_climate(outdoors, &climate, new_year_noon));
        elem_sky_params sky = elem_sky_get_params(elem_get_sky(el));
        elem_ground_params ground = elem_ground_get_params(elem_get_ground_effect(el));
        assert_near(glm_deg(asinf(sky.sun_direction[1])), south ? 63 : 17, 0.3);
        assert_near(ground.shady_side, south ? -1 : 1, 1e-6);
        assert_near(ground.snow, south ? 0 : 1, 0.1);
    }
    climate.wet_days[3] = 40;
    assert_refused(elem_outdoors_update_climate(outdoors, &climate, 0), "wet_days[3] is 40");
}

RUN_TESTS(TEST(a_weather_raises_the_hosts_ice_and_dryness_and_gives_them_back),
          TEST(the_ground_lags_alike_for_any_step), TEST(it_rains_and_snows_where_the_answer_says),
          TEST(a_canopy_keeps_off_the_rain_but_not_the_wind),
          TEST(the_water_is_as_deep_as_the_answer_says),
          TEST(a_pond_is_as_deep_as_the_answer_says_in_the_hosts_units),
          TEST(the_sun_shines_where_the_answer_says),
          TEST(outdoors_follow_a_climate_in_either_hemisphere))
