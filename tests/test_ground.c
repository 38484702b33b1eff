#include "support/support.h"

enum { SIDE = 128, ALBEDO = 0, ROUGHNESS = 1, TILT = 2 };

static elem_ground *ground;
static elem_ground_params params;

/* A level plane that fills a view from above, with a normal of the test's choosing. */
static const char vertex_source[] =
    "uniform vec4 square;\n"
    "out vec3 position;\n"
    "void main() {\n"
    "    vec2 ndc = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;\n"
    "    position = square.xyz + vec3(ndc.x, 0.0, -ndc.y) * square.w;\n"
    "    gl_Position = vec4(ndc, 0.0, 1.0);\n"
    "}\n";

static const char fragment_source[] =
    "uniform vec4 normal_and_heat;\n"
    "in vec3 position;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 n = normal_and_heat.xyz, albedo = vec3(0.4);\n"
    "    float roughness = 0.8;\n"
    "    if (normal_and_heat.w == 0.0)\n"
    "        elem_weathered(position, n, albedo, roughness);\n"
    "    else\n"
    "        elem_weather_surface(elem_host_point(position), 0.3, normal_and_heat.w, 0.01, n,\n"
    "                             albedo, roughness);\n"
    "    color = vec4(albedo.r, roughness, length(n.xz), 1.0);\n"
    "}\n";

static GLuint program, array;
static vec4 normal_and_heat;

static void begin(void) {
    ground = elem_ground_create(el, NULL);
    params = elem_ground_defaults();
    program = program_make(vertex_source, elem_glsl(el), fragment_source);
    glCreateVertexArrays(1, &array);
    glm_vec4_copy((vec4){0, 1, 0, 0}, normal_and_heat);
}

/* Each pixel has the plane's albedo, roughness and tilt. */
static image survey(float x, float y, float z, float half_width) {
    framebuffer target = target_make(SIDE, SIDE, GL_RGBA32F, 0, 0);
    elem_view view = view_from_above((vec3){x, y, z}, half_width);
    assert_ok(elem_ground_update(ground, &params));
    assert_ok(elem_bind(el, &view, program, 0, 0));
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "square"), x, y, z, half_width);
    glUniform4fv(glGetUniformLocation(program, "normal_and_heat"), 1, normal_and_heat);
    glBindVertexArray(array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glUseProgram(0);
    return image_read(&target);
}

static double mean_of(image picture, int channel) {
    double sum = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        sum += picture.rgba[i * 4 + channel];
    return sum / (picture.width * picture.height);
}

static double share_below(image picture, int channel, double limit) {
    double count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += picture.rgba[i * 4 + channel] < limit;
    return count / (picture.width * picture.height);
}

static int untouched(image picture) {
    return share_below(picture, ALBEDO, 0.4 - 1e-5) == 0 &&
           share_below(picture, ALBEDO, 0.4 + 1e-5) == 1 &&
           share_below(picture, ROUGHNESS, 0.8 - 1e-5) == 0;
}

static void dry_or_disabled_ground_changes_nothing(void **state) {
    begin();
    assert_true(untouched(survey(0, 0, 0, 4)));
    params.wetness = params.snow = 1;
    assert_false(untouched(survey(0, 0, 0, 4)));
    assert_ok(elem_enable(el, ground, 0));
    assert_true(untouched(survey(0, 0, 0, 4)));
}

static void wetness_darkens_and_smooths(void **state) {
    begin();
    double albedo = 0.4, roughness = 0.8;
    for (int i = 1; i <= 4; i++) {
        params.wetness = i / 4.0f;
        image picture = survey(0, 0, 0, 10);
        assert_below(mean_of(picture, ALBEDO), albedo - 0.005);
        assert_below(mean_of(picture, ROUGHNESS), roughness - 0.01);
        albedo = mean_of(picture, ALBEDO);
        roughness = mean_of(picture, ROUGHNESS);
    }
    assert_between(albedo / 0.4, 0.3, 0.7);
}

static void puddles_cover_their_share_of_level_ground_only(void **state) {
    begin();
    for (int i = 1; i < 10; i += 2) {
        double share = 0;
        params.puddles = i / 10.0f;
        for (int tile = 0; tile < 9; tile++)
            share += share_below(survey(tile % 3 * 10, 0, floorf(tile / 3.0f) * 10, 5), ROUGHNESS,
                                 0.415) /
                     9;
        assert_near(share, params.puddles, 0.06);
    }
    glm_vec4_copy((vec4){0.6f, 0.8f, 0, 0}, normal_and_heat);
    assert_true(untouched(survey(0, 0, 0, 5)));
}

static void snow_and_dust_lie_on_tops_and_keep_their_cover_far_off(void **state) {
    begin();
    params.snow = 1;
    assert_true(share_below(survey(0, 0, 0, 10), ALBEDO, 0.75) == 0);
    params.snow = 0.5f;
    image near_by = survey(0, 0, 0, 14);
    assert_near(share_below(near_by, ALBEDO, 0.5), 0.5, 0.1);
    assert_near(mean_of(survey(0, 0, 0, 2000), ALBEDO), mean_of(near_by, ALBEDO), 0.03);
    params.snow = 0;
    params.dust = params.dust_color[0] = 1;
    assert_near(mean_of(survey(0, 0, 0, 10), ALBEDO), 1, 0.03);
    params.snow = 1;
    glm_vec4_copy((vec4){1, 0, 0, 0}, normal_and_heat);
    assert_true(untouched(survey(0, 0, 0, 10)));
}

static image ripples(double time) {
    assert_ok(elem_set_time(el, time));
    return survey(0, 0, 0, 0.6f);
}

static void rain_rings_the_puddles_evenly_at_any_time(void **state) {
    const double times[] = {0, 256 / 1.7, 30 * 86400.0};
    begin();
    params.puddles = 1;
    assert_below(mean_of(ripples(1), TILT), 1e-6);
    params.rain = 25;
    for (int i = 0; i < 3; i++) {
        image now = ripples(times[i]);
        double into = image_rms_difference(ripples(times[i] - 1e-3), now);
        assert_above(mean_of(now, TILT), 0.005);
        assert_between(into / image_rms_difference(now, ripples(times[i] + 0.3)), 1e-3, 0.1);
        assert_near(image_rms_difference(now, ripples(times[i] + 1e-3)) / into, 1, 0.2);
    }
    unsigned char dry[2] = {255, 0};
    elem_weather_map map = {dry, 1, 1, 2, {0, 0, 0}, {1, 1}, 0, 0};
    assert_ok(elem_set_weather_map(el, &map));
    assert_below(mean_of(ripples(1), TILT), 1e-6);
}

static void patterns_stay_in_the_world(void **state) {
    begin();
    params.wetness = params.puddles = params.snow = params.dust = 0.4f;
    params.rain = 10;
    assert_ok(elem_set_origin(el, 1e6, 0, -1e6));
    image here = survey(0, 0, 0, 1), moved = survey(0.5f, 0, 0, 1);
    assert_below(
        image_rms_difference(image_crop(here, 32, 0, 96, SIDE), image_crop(moved, 0, 0, 96, SIDE)),
        2e-3);
    assert_ok(elem_set_origin(el, 1e6 + 100, 0, -1e6 - 50));
    assert_below(image_rms_difference(here, survey(-100, 0, 50, 1)), 2e-3);
}

/* The roof is 3 m up, from x = 0 to 6 and z = -6 to -2, beside a tower. 8 pixels are a metre. */
static void check_roof(void) {
    params.snow = 1;
    image floor = survey(0, 0, 0, 8), roof = image_crop(survey(0, 3, 0, 8), 64, 80, 47, 32);
    assert_true(untouched(image_crop(floor, 64 + 6, 80 + 6, 48 - 6, 32 - 12)));
    assert_true(share_below(image_crop(floor, 0, 0, 63, SIDE), ALBEDO, 0.75) == 0);
    assert_true(share_below(image_crop(floor, 0, 0, SIDE, 79), ALBEDO, 0.75) == 0);
    assert_true(share_below(roof, ALBEDO, 0.75) == 0);
    for (int i = 0; i < 3; i++) { /* under it, on it, and beside it */
        elem_conditions here;
        assert_ok(elem_conditions_at(el, (vec3){3, i == 1 ? 3 : 0, i == 2 ? 4 : -4}, &here));
        assert_true(here.shelter == (i == 0) && (here.snow_depth > 0) == (i > 0));
    }
    assert_true(share_below(survey(0, -5, 20, 8), ALBEDO, 0.75) == 0); /* beyond the map */
}

static void stays_dry_under_a_roof_given_as_heights(void **state) {
    static float heights[128][160];
    for (int row = 16; row < 48; row++)
        for (int column = 80; column < 144; column++)
            heights[row][column] = column < 128 ? 3 : 9;
    elem_height_map map = {{-10, 0, -8}, {20, 16}, heights[0], 160, 128, 0, 0};
    begin();
    params.snow = 0.5f;
    image open = survey(0, 0, 20, 8);
    assert_ok(elem_ground_set_heights(ground, &map));
    assert_below(image_max_difference(open, survey(0, 0, 20, 8)), 0.01);
    check_roof();
    memset(&spy, 0, sizeof spy);
    assert_ok(elem_ground_set_heights(ground, &map));
    assert_int_equal(spy.allocations + spy.gl_allocations, 0);
    heights[5][5] = NAN;
    assert_refused(elem_ground_set_heights(ground, &map), "map.heights[805] is NaN");
    check_roof();
    assert_ok(elem_ground_set_heights(ground, NULL));
    assert_true(share_below(survey(0, 0, 0, 8), ALBEDO, 0.75) == 0);
}

static void stays_dry_under_a_roof_drawn_as_depth(void **state) {
    elem_height_map map = {{-10, -1, -8}, {20, 16}, NULL, 0, 0, 0, 12};
    begin();
    glCreateTextures(GL_TEXTURE_2D, 1, &map.depth_texture);
    glTextureStorage2D(map.depth_texture, 1, GL_DEPTH_COMPONENT16, 600, 128);
    for (int modern = 0; modern < 2; modern++) {
        framebuffer target = target_make(600, 128, GL_RGBA8, 0, 0);
        elem_view view = elem_view_make(GLM_MAT4_IDENTITY[0], NULL);
        glNamedFramebufferTexture(target.name, GL_DEPTH_ATTACHMENT, map.depth_texture, 0);
        glClipControl(modern ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                      modern ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        target_clear(0, 0, 0);
        assert_ok(elem_height_map_matrix(el, &map, view.projection));
        host_box(&view, (vec3){3, 2.9f, -4}, (vec3){3, 0.1f, 2}, GLM_VEC3_ONE);
        host_box(&view, (vec3){7, 0, -4}, (vec3){1, 9, 2}, GLM_VEC3_ONE);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        assert_ok(elem_ground_set_heights(ground, &map));
        check_roof();
    }
    glDeleteTextures(1, &map.depth_texture);
}

static void heat_melts_and_then_dries(void **state) {
    begin();
    params.snow = 1;
    normal_and_heat[3] = 0.75f;
    assert_below(mean_of(survey(0, 0, 0, 4), ALBEDO), 0.35);
    params.wetness = params.puddles = normal_and_heat[3] = 1;
    assert_true(untouched(survey(0, 0, 0, 4)));
}

static void a_fire_dries_a_circle_around_it(void **state) {
    elem_flame flame;
    begin();
    assert_ok(elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, (vec3){-4, 0, 0}, NULL, &flame));
    assert_ok(elem_fire_update(elem_fire_create(el, NULL), &flame, 1));
    params.snow = params.wetness = params.puddles = 1;
    image picture = survey(0, 0, 0, 8);
    assert_true(untouched(image_crop(picture, 30, 62, 4, 4)));
    assert_true(share_below(image_crop(picture, 64, 0, 64, SIDE), ALBEDO, 0.75) == 0);
}

static const elem_track rut = {{-1, 0, 0}, {1, 0, 0}, 0.3f, 0.06f, ELEM_TRACK_WHEEL, 0};

/* In a survey of 2 m, 64 pixels are a metre. */
static void tracks_press_into_snow_with_a_rim_and_leave_hard_ground(void **state) {
    begin();
    params.snow = 1;
    image fresh = survey(0, 0, 0, 1);
    assert_ok(elem_ground_press(ground, &rut, 1));
    image pressed = survey(0, 0, 0, 1);
    assert_below(pixel(pressed, 64, 64)[ALBEDO], 0.7 * pixel(fresh, 64, 64)[ALBEDO]);
    assert_above(pixel(pressed, 64, 64 + 9)[TILT], 0.5); /* its wall, 15 cm aside */
    assert_above(pixel(pressed, 64, 64 + 13)[ALBEDO], 1.02 * pixel(fresh, 64, 64 + 13)[ALBEDO]);
    assert_below(image_max_difference(image_crop(fresh, 0, 0, SIDE, 40),
                                      image_crop(pressed, 0, 0, SIDE, 40)),
                 1e-3);
    assert_true(share_below(survey(0, -1, 0, 1), ALBEDO, 0.75) == 0); /* a floor under it */

    params.snow = 0;
    assert_true(untouched(survey(0, 0, 0, 1)));
    elem_track in_mud = {{0.5f, 0, -0.4f}, {0.5f, 0, -0.7f}, 0, 0, ELEM_TRACK_FOOT, 1};
    assert_ok(elem_ground_press(ground, &in_mud, 1));
    assert_below(pixel(survey(0, 0, 0, 1), 96, 64 + 39)[ALBEDO], 0.3);
    in_mud.depth = -1;
    assert_refused(elem_ground_press(ground, &in_mud, 1), "tracks[0].depth is -1");
}

static void tracks_are_saved_stay_in_the_world_and_fill_in(void **state) {
    elem_track saved[2];
    begin();
    params.snow = 1;
    params.snowfall = 2; /* 2 cm of snow an hour */
    image fresh = survey(0, 0, 0, 1);
    assert_ok(elem_ground_press(ground, &rut, 1));
    assert_ok(elem_ground_age_tracks(ground, 3600));
    image aged = survey(0, 0, 0, 1);
    assert_int_equal(elem_ground_get_tracks(ground, saved, 2), 1);
    assert_near(saved[0].depth, 0.04, 1e-6);
    assert_below(pixel(survey(4, 0, 0, 8), 32, 64)[ALBEDO], 0.7); /* the map has moved */
    assert_ok(elem_set_wind(el, &(elem_wind){{20, 0, 0}, 0}));
    assert_ok(elem_ground_age_tracks(ground, 600));
    assert_int_equal(elem_ground_get_tracks(ground, NULL, 0), 0);
    assert_below(image_max_difference(fresh, survey(0, 0, 0, 1)), 1e-6);
    assert_ok(elem_ground_set_tracks(ground, saved, 1));
    assert_ok(elem_set_origin(el, 100, 0, 0));
    assert_below(image_rms_difference(aged, survey(-100, 0, 0, 1)), 2e-3);
    assert_above(image_rms_difference(aged, fresh), 0.03);
}

static void the_answer_about_cover_is_what_is_drawn(void **state) {
    static float heights[64][64]; /* a cone, 600 m high with slopes of 0.5 */
    for (int i = 0; i < 64 * 64; i++)
        heights[i / 64][i % 64] = 600 - 20 * hypotf(i % 64 - 31.5f, floorf(i / 64.0f) - 31.5f);
    elem_terrain_desc desc = {heights[0], 64, 64, {-1280, 0, -1280}, {2560, 2560}, .no_draw = 1};
    elem_terrain *terrain = elem_terrain_create(el, &desc);
    begin();
    assert_ok(elem_set_ground(el, 0));
    params.snow_line = 300;
    params.drift_toward[0] = 1;
    double white[2][4][3]; /* by hemisphere, by side from the north clockwise, and by height */
    for (int i = 0; i < 24; i++) {
        int side = i / 3 % 4;
        float east = (float)(side == 1) - (float)(side == 3),
              south = (float)(side == 2) - (float)(side == 0);
        float away = 1160 - 560 * (float)(i % 3);
        vec3 at = {east * away, 0, south * away};
        elem_ground_cover cover;
        at[1] = elem_terrain_height(terrain, at);
        assert_ok(elem_terrain_normal(terrain, at, normal_and_heat));
        params.shady_side = i < 12 ? 1 : -1;
        white[i / 12][side][i % 3] = 1 - share_below(survey(at[0], at[1], at[2], 8), ALBEDO, 0.55);
        assert_ok(elem_ground_cover_at(ground, at, &cover));
        assert_near(cover.snow, white[i / 12][side][i % 3], 0.2);
        assert_true(cover.snow > 0.5 ? cover.snow_depth > 0.02 : cover.snow_depth < 0.05);
    }
    assert_true(white[0][0][0] < 0.01 && white[0][2][2] > 0.95);
    assert_above(white[0][0][1], white[0][2][1] + 0.4);
    assert_above(white[1][2][1], white[1][0][1] + 0.4);
    assert_above(white[0][1][1], white[0][3][1] + 0.3); /* the lee of a west wind */
    glm_vec4_copy((vec4){0.906f, 0.423f, 0, 0}, normal_and_heat);
    assert_true(share_below(survey(0, 590, 0, 8), ALBEDO, 0.55) == 1);
}

static void a_steady_frame_does_no_gpu_work(void **state) {
    begin();
    params.wetness = 1;
    survey(0, 0, 0, 4);
    memset(&spy, 0, sizeof spy);
    survey(0, 0, 0, 4);
    assert_int_equal(spy.draws + spy.dispatches + spy.buffer_uploads + spy.allocations, 0);
}

static void refuses_bad_input(void **state) {
    const float level = 0;
    elem_height_map map = {{0, 0, 0}, {1, 0}, NULL, ELEM_MAX_HEIGHT_MAP_SIZE + 1, 1, 0, 0};
    begin();
    params.snow = 2;
    assert_refused(elem_ground_update(ground, &params), "params.snow is 2");
    assert_refused(elem_ground_set_heights(ground, &map), "either map.heights or");
    map.heights = &level;
    assert_refused(elem_ground_set_heights(ground, &map), "map.extent[1] is 0");
    map.extent[1] = 1;
    assert_refused(elem_ground_set_heights(ground, &map), "past the limit");
    map.width = 1;
    for (int i = 1; i <= 2; i++) { /* the staging texture, then the map's own */
        faults.gl_allocation = i;
        assert_refused(elem_ground_set_heights(ground, &map), "out of GPU memory");
    }
    assert_ok(elem_ground_set_heights(ground, &map));
    map.heights = NULL;
    map.depth_texture = 12345;
    assert_refused(elem_ground_set_heights(ground, &map), "map.top is 0");
    map.top = 1;
    assert_refused(elem_ground_set_heights(ground, &map), "not a 2D depth texture");
    assert_refused(elem_height_map_matrix(el, &map, NULL), "matrix is NULL");
}

RUN_TESTS(TEST(dry_or_disabled_ground_changes_nothing), TEST(wetness_darkens_and_smooths),
          TEST(puddles_cover_their_share_of_level_ground_only),
          TEST(snow_and_dust_lie_on_tops_and_keep_their_cover_far_off),
          TEST(rain_rings_the_puddles_evenly_at_any_time), TEST(patterns_stay_in_the_world),
          TEST(stays_dry_under_a_roof_given_as_heights),
          TEST(stays_dry_under_a_roof_drawn_as_depth), TEST(heat_melts_and_then_dries),
          TEST(a_fire_dries_a_circle_around_it),
          TEST(tracks_press_into_snow_with_a_rim_and_leave_hard_ground),
          TEST(tracks_are_saved_stay_in_the_world_and_fill_in),
          TEST(the_answer_about_cover_is_what_is_drawn), TEST(a_steady_frame_does_no_gpu_work),
          TEST(refuses_bad_input))
