#include "support/support.h"

static const double month = 30 * 86400.0;
static elem_precipitation *precipitation;
static elem_precipitation_params params;
static framebuffer target;
static elem_view view;

static void blow(float east, float south) {
    elem_wind wind = {{east, 0, south}, 0};
    assert_ok(elem_set_wind(el, &wind));
}

/* Looks north over level ground, under an even light. */
static void begin(int width, int height, float rain, float snow) {
    elem_light light = {{0, 1, 0}, {0, 0, 0}, {1, 1, 1}, {1, 1, 1}};
    assert_ok(elem_set_light(el, &light));
    precipitation = elem_precipitation_create(el, NULL);
    params = elem_precipitation_defaults();
    params.rain = rain;
    params.snow = snow;
    params.splashes = 0;
    target = target_float(width, height);
    view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 0.9f);
}

static image frame(double time) {
    assert_ok(elem_set_time(el, time));
    assert_ok(elem_precipitation_update(precipitation, &params));
    framebuffer_bind(&target);
    target_clear(0, 0, 0);
    assert_ok(elem_precipitation_draw(precipitation, &view));
    return image_read(&target);
}

static double contrast(image picture) {
    return image_rms_difference(picture, image_make(picture.width, picture.height));
}

/* The direction in which the picture varies least, in degrees right of the vertical. */
static double streak_angle(image picture) {
    double xx = 0, xy = 0, yy = 0;
    for (int y = 1; y < picture.height - 1; y++)
        for (int x = 1; x < picture.width - 1; x++) {
            double dx = 0, dy = 0;
            for (int i = -1; i <= 1; i++) { /* Scharr's weights favour no direction */
                dx +=
                    (i ? 3 : 10) * (*pixel(picture, x + 1, y + i) - *pixel(picture, x - 1, y + i));
                dy +=
                    (i ? 3 : 10) * (*pixel(picture, x + i, y + 1) - *pixel(picture, x + i, y - 1));
            }
            xx += dx * dx;
            xy += dx * dy;
            yy += dy * dy;
        }
    return atan2(2 * xy, xx - yy) / 2 * 180 / GLM_PI;
}

/* The same angle for the edge of a shaft, from how much of two rows of the fog's density it fills.
 */
static double shaft_angle(elem_fog *fog) {
    enum { COLUMNS = 128, ROWS = 8, EXTENT = 640, HEIGHT = 80 };
    static float density[8][ROWS][COLUMNS];
    unsigned char pixels[2][2] = {{255, 0}, {255, 255}};
    elem_weather_map map = {pixels[0], 2, 1, 2, {-40, 0, 0}, {80, 1}, 0, 0};
    elem_fog_params shafts = elem_fog_defaults();
    shafts.rain = params.rain;
    shafts.patchiness = 0;
    shafts.fixed = 1;
    shafts.center[1] = 60;
    assert_ok(elem_fog_update(fog, &shafts));
    assert_ok(elem_set_weather_map(el, &map));
    assert_ok(elem_prepare(el, &view));
    glGetTextureImage(elem_fog_density(fog), 0, GL_RED, GL_FLOAT, sizeof density, density);
    assert_ok(elem_set_weather_map(el, NULL));
    double filled[2] = {0, 0};
    for (int i = 0; i < 2 * COLUMNS; i++) {
        const float *row = density[0][i / COLUMNS * (ROWS - 1)];
        filled[i / COLUMNS] += (row[i % COLUMNS] - row[0]) / (row[COLUMNS - 1] - row[0]) / COLUMNS;
    }
    return atan2((filled[1] - filled[0]) * EXTENT, HEIGHT * (ROWS - 1.0) / ROWS) * 180 / GLM_PI;
}

static void streaks_slant_as_the_fogs_shafts_do(void **state) {
    static const float cases[][2] = {{0.5f, 4}, {4, 0}, {4, -7}, {25, 14}};
    elem_fog *fog = elem_fog_create(el, &(elem_fog_desc){.grid = {4, 4, 4},
                                                         .density_size = {128, 8, 8},
                                                         .density_extent = {640, 80, 8}});
    begin(192, 192, 0, 0);
    params.shutter = 0.06f;
    for (int i = 0; i < 4; i++) {
        params.rain = cases[i][0];
        blow(cases[i][1], 0);
        double expected = atan(cases[i][1] / (3.62 * pow(params.rain, 0.137))) * 180 / GLM_PI;
        double streaks = streak_angle(frame(i));
        assert_near(streaks, expected, 1.5);
        assert_near(streaks, shaft_angle(fog), 1.5);
    }
}

/* A camera that travels with the particles sees them stand still. */
static double change_when_followed(double east, double down) {
    const double step = 0.02;
    view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 0.9f);
    image first = frame(5);
    vec3 eye = {(float)(east * step), (float)(2 - down * step), 0};
    view = view_look(eye, (vec3){eye[0], eye[1], -1}, 0.9f);
    return image_rms_difference(first, frame(5 + step));
}

static void particles_move_with_the_wind_at_their_fall_speed(void **state) {
    begin(128, 128, 25, 0);
    params.shutter = 0;
    blow(6, 0);
    for (int snow = 0; snow < 2; snow++) {
        double speed = snow ? 1 : 3.62 * pow(25, 0.137), followed = change_when_followed(6, speed);
        assert_below(followed, change_when_followed(6, speed * 0.7));
        assert_below(followed, change_when_followed(6, speed * 1.3));
        assert_below(followed, change_when_followed(5.5, speed));
        assert_below(followed, change_when_followed(6.5, speed));
        params.rain = 0;
        params.snow = 2;
    }
}

static void particles_stay_in_the_world_as_the_camera_moves(void **state) {
    begin(128, 128, 4, 2);
    mat4 eye, projection;
    image shots[2];
    glm_ortho(-2, 2, -2, 2, 18, 24, projection);
    for (int i = 0; i < 2; i++) { /* a metre is 32 pixels */
        glm_look((vec3){(float)i, 5, 0}, (vec3){0, 0, -1}, GLM_YUP, eye);
        view = elem_view_make(eye[0], projection[0]);
        shots[i] = image_crop(frame(3), 32 - 32 * i, 0, 96, 128);
    }
    assert_below(image_rms_difference(shots[0], shots[1]) / contrast(shots[0]), 0.02);
}

static void a_change_of_rate_or_wind_moves_nothing(void **state) {
    begin(96, 96, 0, 0);
    assert_ok(elem_set_time(el, month));
    double worst = 0;
    for (int i = 0; i < 24; i++) { /* over five rungs of speed */
        params.rain = 0.5f * powf(1.18f, i);
        params.snow = 0.05f * params.rain;
        blow(1 + 0.5f * i, 0);
        image before = frame(month);
        params.rain *= 1.002f;
        params.snow *= 1.002f;
        blow(1.002f + 0.5f * i, 0);
        worst = fmax(worst, image_rms_difference(before, frame(month)) / contrast(before));
    }
    assert_below(worst, 0.05); /* unrelated pictures give 1.3 */
}

static void motion_is_even_after_a_month_and_across_wraps(void **state) {
    const double times[] = {0, 256 / 4.5, 256, 3600, month}, step = 2e-4;
    begin(96, 96, 10, 1);
    params.splashes = 1;
    params.dust = 0.5f;
    blow(8, 3);
    view = view_look((vec3){0, 1, 0}, (vec3){0, 0, -3}, 0.9f);
    for (int i = 0; i < 5; i++) {
        image before = frame(times[i] - step), now = frame(times[i]);
        double into = image_rms_difference(before, now);
        assert_between(into / contrast(now), 1e-3, 0.1);
        assert_near(image_rms_difference(now, frame(times[i] + step)) / into, 1, 0.2);
        assert_true(image_max_difference(before, frame(times[i] - step)) == 0);
    }
}

static void brightness_does_not_depend_on_resolution(void **state) {
    begin(360, 360, 10, 1);
    double fine = image_mean(frame(1));
    target = target_float(90, 90);
    assert_near(image_mean(frame(1)) / fine, 1, 0.05);
}

/* The light in a square of 7 pixels about (x, y), or 0 if some lies on its border. */
static double lone_dot(image picture, int x, int y) {
    double all = 0, border = 0;
    for (int i = 0; i < 49; i++) {
        int across = i % 7 - 3, up = i / 7 - 3;
        all += *pixel(picture, x + across, y + up);
        border += abs(across) == 3 || abs(up) == 3 ? *pixel(picture, x + across, y + up) : 0;
    }
    return border == 0 ? all : 0;
}

/* From above, a drop is a dot that is smaller than a pixel. */
static void a_small_drop_keeps_its_brightness_between_pixels(void **state) {
    begin(64, 64, 3e-4f, 0);
    blow(0, 0);
    view = view_from_above((vec3){0, 0, 0}, 4);
    image first = frame(1);
    int dots = 0;
    for (int step = 1; step < 4; step++) {
        view.projection[12] = view.projection[13] = step / 4.0f / 32;
        image moved = frame(1);
        for (int i = 0; i < 56 * 56; i++) {
            int x = 4 + i % 56, y = 4 + i / 56;
            double before = lone_dot(first, x, y), after = lone_dot(moved, x, y);
            if (*pixel(first, x, y) > 0 && *pixel(moved, x, y) > 0 && before > 1e-3 && after > 0) {
                assert_near(after / before, 1, 0.005);
                dots++;
            }
        }
    }
    assert_above(dots, 30);
}

/* The brightest of 4 x 2 parts of the picture over the dimmest, in a sum of frames. */
static double unevenness(int frames) {
    double parts[8] = {0}, least = INFINITY, most = 0;
    for (int i = 0; i < frames; i++) {
        image picture = frame(3 + 37.1 * i);
        int width = picture.width / 4, height = picture.height / 2;
        for (int part = 0; part < 8; part++)
            parts[part] +=
                image_mean(image_crop(picture, part % 4 * width, part / 4 * height, width, height));
    }
    for (int part = 0; part < 8; part++) {
        least = fmin(least, parts[part]);
        most = fmax(most, parts[part]);
    }
    return most / least;
}

/* From 200 m off, at the origin. */
static void look_down(float pitch_degrees, float yaw, float half_width) {
    float pitch = glm_rad(pitch_degrees);
    vec3 from = {200 * cosf(pitch) * sinf(yaw), 200 * sinf(pitch), 200 * cosf(pitch) * cosf(yaw)};
    mat4 eye, projection;
    glm_ortho(-half_width, half_width, -half_width / 2, half_width / 2, -1000, 2000, projection);
    glm_lookat(from, GLM_VEC3_ZERO, GLM_YUP, eye);
    view = elem_view_make(eye[0], projection[0]);
}

static void fills_an_orthographic_view_evenly_at_any_size(void **state) {
    static const float views[][2] = {{45, 15}, {30, 60}, {89, 200}, {12, 30}, {0, 40}};
    begin(128, 64, 0, 0);
    params.shutter = 0; /* or streaks would be shorter from above */
    for (int snow = 0; snow < 2; snow++) {
        double usual = 0;
        params.rain = snow ? 0 : 10;
        params.snow = snow ? 1.5f : 0;
        for (int i = 0; i < 5; i++) {
            look_down(views[i][0], (float)i, views[i][1]);
            assert_below(unevenness(1), 1.35);
            usual = i ? usual : image_mean(frame(1));
            assert_between(image_mean(frame(1)) / usual, 0.6, 1.6);
        }
    }
}

/* Each rung of speed has places of its own, which must not follow from who falls at it. */
static void has_no_bands_at_any_speed(void **state) {
    static const float rates[][3] = {{0, 1.5f, 0}, {0, 0, 1}, {1e-4f, 0, 0}, {0.5f, 0, 0}};
    begin(128, 64, 0, 0);
    look_down(89, 0, 15);
    for (int i = 0; i < 4; i++) {
        params.rain = rates[i][0];
        params.snow = rates[i][1];
        params.dust = rates[i][2];
        assert_below(unevenness(3), i == 2 ? 3 : 1.5); /* the third has few drops */
    }
}

static void shows_through_a_long_lens_with_a_far_near_plane(void **state) {
    mat4 eye, projection;
    begin(128, 64, 10, 1);
    double usual = image_mean(frame(1));
    glm_look((vec3){0, 2, 0}, (vec3){0, 0, -1}, GLM_YUP, eye);
    for (int i = 0; i < 3; i++) {
        glm_perspective(glm_rad(i == 2 ? 40 : 6), 2, i ? 400 : 100, 5000, projection);
        view = elem_view_make(eye[0], projection[0]);
        assert_between(image_mean(frame(1)) / usual, 0.3, 3);
        assert_below(unevenness(2), 1.5);
    }
}

/* Over a whole step of the ladder of box sizes. */
static void a_zoom_makes_nothing_pop(void **state) {
    begin(64, 32, 0, 1);
    double worst = 0;
    look_down(45, 0, 30);
    image last = frame(1);
    for (int i = 1; i < 100; i++) {
        look_down(45, 0, 30 * powf(1.0015f, (float)i));
        image now = frame(1);
        worst = fmax(worst, image_rms_difference(last, now) / image_rms_difference(now, frame(9)));
        last = now;
    }
    assert_below(worst, 0.3); /* unrelated pictures give 1 */
}

static void ends_at_the_worlds_cloud_base_unless_it_has_its_own(void **state) {
    begin(32, 32, 25, 0);
    view = view_look((vec3){0, 700, 0}, (vec3){0, 700, -1}, 0.9f);
    assert_above(image_mean(frame(1)), 1e-4);
    elem_weather storm = elem_weather_preset(ELEM_WEATHER_THUNDERSTORM); /* its base is at 350 m */
    assert_ok(elem_weather_apply(el, &storm));
    assert_true(image_mean(frame(1)) == 0);
    params.cloud_base = 900;
    assert_above(image_mean(frame(1)), 1e-4);
}

static void falls_only_where_the_slanted_map_has_it(void **state) {
    unsigned char pixels[2][2] = {{255, 0}, {255, 255}}; /* wet east of x = 0 */
    elem_weather_map map = {pixels[0], 2, 1, 2, {-0.1f, 0, 0}, {0.2f, 1}, 0, 0};
    begin(128, 128, 25, 0);
    blow(2, 0);
    params.shutter = 0;
    assert_ok(elem_set_weather_map(el, &map));
    /* Looking north at a slice 16 m square, where the edge is x = slant * (60 m - height). */
    const double slant = 2 / (3.62 * pow(25, 0.137)), middle = slant * 50;
    mat4 eye, projection;
    glm_ortho(-8, 8, -8, 8, 0, 50, projection);
    glm_look((vec3){(float)middle, 10, 0}, (vec3){0, 0, -1}, GLM_YUP, eye);
    view = elem_view_make(eye[0], projection[0]);
    image picture = frame(2);
    double dry = 0, wet[2] = {0, 0};
    for (int i = 0; i < 128 * 128; i++) {
        int row = i / 128;
        double east = (i % 128 - 63.5) / 8 + slant * (row - 63.5) / 8;
        dry += east < -0.3 ? picture.rgba[i * 4] : 0;
        wet[row / 64] += east > 0 && east < 0.6 ? picture.rgba[i * 4] : 0;
    }
    assert_true(dry == 0);
    assert_above(fmin(wet[0], wet[1]), 0.01);
}

/* 8 m square and 4 m up, over the origin. Its map leaves the ground at height 1. */
static void put_up_a_roof(void) {
    static float heights[64][64];
    for (int row = 0; row < 64; row++)
        for (int column = 0; column < 64; column++)
            heights[row][column] = fabs(row - 31.5) < 16 && fabs(column - 31.5) < 16 ? 4 : 1;
    elem_height_map map = {{-8, 0, -8}, {16, 16}, heights[0], 64, 64, 0, 0};
    assert_ok(elem_ground_set_heights(elem_ground_create(el, NULL), &map));
}

/* Looks north at 16 m by 8 m of the slice from z = 3 to -3, with 16 pixels to a metre. */
static void look_at_a_slice(void) {
    mat4 eye, projection;
    glm_ortho(-8, 8, 0, 8, 18, 24, projection);
    glm_look((vec3){0, 0, 21}, (vec3){0, 0, -1}, GLM_YUP, eye);
    view = elem_view_make(eye[0], projection[0]);
}

static void nothing_falls_under_a_roof(void **state) {
    begin(256, 128, 25, 2);
    params.splashes = 1;
    blow(10, 0);
    put_up_a_roof();
    look_at_a_slice();
    for (int i = 0; i < 4; i++) {
        image picture = frame(i);
        assert_true(image_mean(image_crop(picture, 68, 0, 120, 62)) == 0); /* but for a texel */
        assert_above(image_mean(image_crop(picture, 66, 66, 124, 62)), 1e-4);
        assert_above(image_mean(image_crop(picture, 0, 18, 62, 44)), 1e-4);
    }
}

static void drops_splash_on_the_topmost_surface(void **state) {
    begin(256, 128, 25, 0);
    put_up_a_roof();
    look_at_a_slice();
    image without = frame(1);
    params.splashes = 1;
    image with = frame(1);
    double on[2] = {0, 0}, elsewhere = 0;
    for (int i = 0; i < 256 * 128; i++) {
        int row = i / 256;
        double across = fabs(i % 256 - 127.5) / 16, height = (row + 0.5) / 16;
        double gain = fabs(with.rgba[i * 4] - without.rgba[i * 4]);
        if (across < 4.2 && height > 3.9 && height < 4.25)
            on[0] += gain;
        else if (across > 3.8 && height > 0.9 && height < 1.25)
            on[1] += gain;
        else if (across < 7.8)
            elsewhere += gain;
    }
    assert_above(fmin(on[0], on[1]), 0.05);
    assert_true(elsewhere == 0);
}

static void takes_the_shared_light_and_lamps(void **state) {
    begin(96, 96, 25, 1);
    double white = image_mean(frame(1));
    elem_light half = {{0, 1, 0}, {0, 0, 0}, {0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f}};
    assert_ok(elem_set_light(el, &half));
    assert_near(image_mean(frame(1)) / white, 0.5, 0.01);
    elem_light dark = {{0, 1, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    elem_lamp lamp = elem_lamp_defaults();
    glm_vec3_copy((vec3){-2.2f, 2, -5}, lamp.position);
    lamp.range = 2;
    assert_ok(elem_set_light(el, &dark));
    assert_ok(elem_set_lamps(el, &lamp, 1));
    image lit = frame(1);
    assert_above(image_mean(image_crop(lit, 0, 0, 46, 96)), 1e-4);
    assert_true(image_mean(image_crop(lit, 50, 0, 46, 96)) == 0);
}

static void a_wall_hides_it(void **state) {
    begin(64, 64, 25, 2);
    host_box(&view, (vec3){-5, 2, -0.3f}, (vec3){5, 5, 0.1f}, (vec3){0, 0, 0});
    assert_ok(elem_precipitation_draw(precipitation, &view));
    image picture = image_read(&target);
    assert_true(image_mean(image_crop(picture, 0, 0, 31, 64)) == 0);
    assert_above(image_mean(picture), 1e-4);
}

static void is_one_draw_and_free_when_dry(void **state) {
    begin(32, 32, 1000, 1000);
    params.dust = params.splashes = 1;
    blow(200, 0);
    assert_true(image_is_sane(frame(1)));
    memset(&spy, 0, sizeof spy);
    frame(2);
    assert_int_equal(spy.draws, 1);
    assert_int_equal(spy.allocations + spy.gl_allocations + spy.compiles, 0);
    params.rain = params.snow = params.dust = 0;
    memset(&spy, 0, sizeof spy);
    frame(3);
    assert_int_equal(spy.draws + spy.dispatches + spy.buffer_uploads, 0);
}

static void refuses_bad_input(void **state) {
    elem_precipitation_desc desc = {(elem_quality)3};
    assert_refused(!elem_precipitation_create(el, &desc), "desc.quality");
    begin(8, 8, -1, 0);
    assert_refused(elem_precipitation_update(precipitation, &params), "params.rain is -1");
    assert_refused(elem_precipitation_update(precipitation, NULL), "params is NULL");
    assert_true(elem_precipitation_get_params(precipitation).rain == 4);
}

static void streaks_slant_against_a_moving_camera(void **state) {
    begin(160, 160, 4, 0);
    double fall = 3.62 * pow(4, 0.137);
    blow(-5, 0);
    double in_wind = streak_angle(frame(1));
    view.velocity[0] = -5; /* with the wind */
    assert_near(streak_angle(frame(1)), 0, 1.5);
    blow(0, 0);
    view.velocity[0] = 5;
    assert_near(streak_angle(frame(1)), in_wind, 1.5);
    assert_near(fabs(in_wind), atan(5 / fall) * 180 / GLM_PI, 1.5);
    view.velocity[0] = NAN;
    assert_refused(elem_precipitation_draw(precipitation, &view), "view.velocity");
}

static void falls_on_high_land_in_an_orthographic_view(void **state) {
    begin(96, 96, 10, 0);
    mat4 look, box;
    glm_lookat((vec3){0, 900, 0}, GLM_VEC3_ZERO, (vec3){0, 0, -1}, look);
    glm_ortho(-20, 20, -20, 20, 1, 1000, box);
    view = elem_view_make(look[0], box[0]);
    frame(1);
    target_clear(0, 0, 0);
    host_box(&view, (vec3){-50, -1, 0}, (vec3){50, 1, 50}, GLM_VEC3_ZERO);
    host_box(&view, (vec3){50, 0, 0}, (vec3){50, 300, 50}, GLM_VEC3_ZERO);
    assert_ok(elem_precipitation_draw(precipitation, &view));
    image picture = image_read(&target);
    assert_near(image_mean(image_crop(picture, 50, 0, 46, 96)) /
                    image_mean(image_crop(picture, 0, 0, 46, 96)),
                1, 0.3);
}

/* Descartes' ray after so many reflections in a drop: its degrees from the point opposite the sun.
 */
static double bow_angle(double index, int reflections) {
    double in = acos(sqrt((index * index - 1) / (reflections * (reflections + 2))));
    double turned = reflections * GLM_PI + 2 * in - 2 * (reflections + 1) * asin(sin(in) / index);
    return fabs(turned - GLM_PI) * 180 / GLM_PI;
}

static double brightest_elevation(image column, int channel, int first, int last) {
    int best = first;
    for (int y = first; y < last; y++)
        best = pixel(column, 0, y)[channel] > pixel(column, 0, best)[channel] ? y : best;
    return 40 + atan((2 * (best + 0.5) / column.height - 1) * tan(0.2)) * 180 / GLM_PI;
}

static void sunlit_rain_has_two_bows(void **state) {
    begin(1, 400, 4, 0);
    elem_light light = {{0, sinf(glm_rad(6)), cosf(glm_rad(6))}, {2, 2, 2}, {0, 0, 0}, {0, 0, 0}};
    assert_ok(elem_set_light(el, &light));
    params.opacity = 1e-6f;
    view = view_look((vec3){0, 2, 0}, (vec3){0, 2 + tanf(glm_rad(40)), -1}, 0.4f);
    image bows = frame(1);
    static const double indices[3] = {1.331, 1.335, 1.340};
    for (int c = 0; c < 3; c++) {
        assert_near(brightest_elevation(bows, c, 0, 200) + 6, bow_angle(indices[c], 1), 0.35);
        assert_near(brightest_elevation(bows, c, 200, 400) + 6, bow_angle(indices[c], 2), 0.5);
    }
    assert_above(pixel(bows, 0, 40)[1], 20 * pixel(bows, 0, 200)[1]); /* the dark band */
    target_clear(0, 0, 0);
    host_box(&view, (vec3){0, 0, -20}, (vec3){99, 99, 1}, GLM_VEC3_ZERO);
    assert_ok(elem_precipitation_draw(precipitation, &view));
    assert_below(image_mean(image_read(&target)), 0.04 * image_mean(bows));
    params.snow = 4;
    params.rain = 0;
    assert_below(image_mean(frame(1)), 1e-3 * image_mean(bows));
}

RUN_TESTS(TEST(streaks_slant_against_a_moving_camera),
          TEST(falls_on_high_land_in_an_orthographic_view), TEST(sunlit_rain_has_two_bows),
          TEST(streaks_slant_as_the_fogs_shafts_do),
          TEST(particles_move_with_the_wind_at_their_fall_speed),
          TEST(particles_stay_in_the_world_as_the_camera_moves),
          TEST(a_change_of_rate_or_wind_moves_nothing),
          TEST(motion_is_even_after_a_month_and_across_wraps),
          TEST(brightness_does_not_depend_on_resolution),
          TEST(a_small_drop_keeps_its_brightness_between_pixels),
          TEST(fills_an_orthographic_view_evenly_at_any_size), TEST(has_no_bands_at_any_speed),
          TEST(shows_through_a_long_lens_with_a_far_near_plane),
          SLOW_TEST(a_zoom_makes_nothing_pop),
          TEST(ends_at_the_worlds_cloud_base_unless_it_has_its_own),
          TEST(falls_only_where_the_slanted_map_has_it), TEST(nothing_falls_under_a_roof),
          TEST(drops_splash_on_the_topmost_surface), TEST(takes_the_shared_light_and_lamps),
          TEST(a_wall_hides_it), TEST(is_one_draw_and_free_when_dry), TEST(refuses_bad_input))
