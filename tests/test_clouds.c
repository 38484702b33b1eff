#include "support/cloud_stage.h"

static void area_follows_the_cover(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    framebuffer target = target_float(128, 128);
    const float covers[] = {0, 0.05f, 0.2f, 0.4f, 0.6f, 0.8f, 0.95f, 1};
    for (int i = 0; i < 8; i++) {
        set_cover(covers[i]);
        image seen = transmittance(&target, view_from_below(0, 0, 16000));
        assert_near(share_below(seen, 0.5), covers[i], i == 0 || i == 7 ? 0 : 0.05);
    }
    const float thicknesses[] = {100, 300, 3000, 10000};
    for (int i = 0; i < 4; i++) {
        elem_clouds_params params = {0.5f, 0, 0, 1200, thicknesses[i], 0.05f, 0, .stratus = 0};
        assert_ok(elem_clouds_update(clouds, &params));
        image seen = transmittance(&target, view_from_below(0, 0, 16000));
        assert_near(share_below(seen, 0.5), 0.5, 0.1);
    }
}

/* A camera also sees the heaps' sides, so its view must be fairly narrow. */
static void area_overhead_follows_the_cover(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    framebuffer target = target_float(16, 16);
    for (int tenths = 1; tenths < 10; tenths += 4) {
        set_cover(tenths / 10.0f);
        double sum = 0;
        for (int i = 0; i < 225; i++) {
            vec3 eye = {i % 15 * 2185.0f, 2, floorf(i / 15.0f) * 2185};
            elem_view view = view_look(eye, (vec3){eye[0], 1000, eye[2] + 10}, 1.05f);
            sum += share_below(transmittance(&target, view), 0.5) / 225;
        }
        assert_near(sum, tenths / 10.0, 0.1);
    }
}

static void a_hosts_map_places_the_clouds(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    const unsigned char pixels[] = {0, 0, 0, 0, 128, 0, 128, 0, 255, 0, 255, 0};
    elem_weather_map map = {pixels, 6, 1, 2, {-60000, 0, 0}, {120000, 1}, 0, 0};
    assert_ok(elem_set_weather_map(el, &map));
    framebuffer target = target_float(96, 96);
    for (int i = 0; i < 3; i++) {
        image seen = transmittance(&target, view_from_below((i - 1) * 40000.0f, 0, 10000));
        assert_near(share_below(seen, 0.5), i / 2.0, i == 1 ? 0.1 : 0);
    }
}

static void hides_the_sun_but_not_the_scene(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    set_cover(0.6f);
    set_sun(0, 1, 0, 0, 0);
    framebuffer wide = target_float(256, 256), target = target_float(64, 64);
    assert_above(share_below(drawn(&wide, view_from_below(0, 0, 6000), 16000), 1e-3), 0.4);
    framebuffer_bind(&target);
    set_cover(1);
    elem_view view = view_of_the_sky(0);
    target_clear(16000, 16000, 16000);
    host_box(&view, (vec3){0, 52, -100}, (vec3){5, 5, 5}, (vec3){0.25f, 0.25f, 0.25f});
    assert_ok(elem_draw(el, &view));
    image seen = image_read(&target);
    assert_near(pixel(seen, 32, 32)[0], 0.25, 0);
    assert_near(image_mean(image_crop(seen, 0, 0, 20, 64)), 0, 0);
}

static void an_orthographic_view_gets_the_clouds_of_the_skys_lens(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    framebuffer target = target_float(64, 64);
    mat4 look, projection;
    glm_look((vec3){0, 2, 0}, (vec3){0, 0.3f, -1}, GLM_YUP, look);
    glm_perspective(2 * atanf(0.5f), 1, 0.1f, 100, projection);
    image lens = transmittance(&target, elem_view_make(look[0], projection[0]));
    glm_ortho(-9, 9, -9, 9, 0.1f, 100, projection);
    image flat = transmittance(&target, elem_view_make(look[0], projection[0]));
    assert_between(share_below(lens, 0.5), 0.2, 0.8);
    assert_below(image_rms_difference(lens, flat), 0.005);
}

static void stand_on_the_ground_through_an_origin_shift(void **state) {
    assert_null(elem_get_clouds(el));
    make_clouds(ELEM_QUALITY_LOW);
    assert_ptr_equal(elem_get_clouds(el), clouds);
    framebuffer target = target_float(32, 32);
    image first = transmittance(&target, view_of_the_sky(0));
    assert_ok(elem_set_origin(el, 0, 1500, 0));
    elem_clouds_params params = elem_clouds_get_params(clouds);
    assert_near(params.ground_height, -1500, 0);
    assert_ok(elem_clouds_update(clouds, &params));
    elem_view low = view_look((vec3){0, -1498, 0}, (vec3){0, -1448, -100}, 0.8f);
    assert_below(image_rms_difference(first, transmittance(&target, low)), 0.005);
    assert_ok(elem_set_ground(el, 0));
    assert_below(image_rms_difference(first, transmittance(&target, view_of_the_sky(0))), 0.005);
}

static void drifts_with_the_wind(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    framebuffer target = target_float(64, 64);
    set_sun(1, 1, 0, 1.5f, 0.2f);
    image before = drawn(&target, view_of_the_sky(0), 0.3f);
    assert_ok(elem_set_drift(el, (double[3]){700, 0, 0}));
    assert_above(image_rms_difference(before, drawn(&target, view_of_the_sky(0), 0.3f)), 0.05);
    assert_below(image_rms_difference(before, drawn(&target, view_of_the_sky(700), 0.3f)), 1e-3);
}

static void motion_is_even_at_any_clock(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    framebuffer target = target_float(64, 64);
    set_sun(1, 1, 0, 1.5f, 0.2f);
    const double times[] = {-0.25, 3600, 32767.75, 30 * 86400.0};
    for (int i = 0; i < 4; i++) {
        assert_ok(elem_set_time(el, times[i]));
        image before = drawn(&target, view_of_the_sky(0), 0.3f);
        assert_ok(elem_set_time(el, times[i] + 0.5));
        assert_between(image_rms_difference(before, drawn(&target, view_of_the_sky(0), 0.3f)), 1e-4,
                       0.01);
    }
}

/* So far zoomed in that a cloud is smooth, what a pixel's neighbours do not predict is grain or the
 * edge of a slice. Thin cloud over a bright sky shows both best. */
static void there_is_no_grain_and_no_slice(void **state) {
    make_clouds(ELEM_QUALITY_HIGH);
    set_sun(1, 1, 0, 1.5f, 0.2f);
    framebuffer target = target_float(96, 96);
    for (int i = 0; i < 4; i++) {
        elem_clouds_params params = {i < 2 ? 0.8f : 1,       0, 0,           1200, 1200,
                                     i < 2 ? 0.003f : 0.05f, 0, .stratus = 0};
        assert_ok(elem_clouds_update(clouds, &params));
        vec3 at = {20, i % 2 ? 50 : 120, -100};
        image seen = drawn(&target, view_look((vec3){0, 2, 0}, at, 0.02f), 3);
        double squares = 0;
        for (int y = 1; y < 95; y++)
            for (int x = 1; x < 95; x++) {
                double around = *pixel(seen, x - 1, y) + *pixel(seen, x + 1, y) +
                                *pixel(seen, x, y - 1) + *pixel(seen, x, y + 1);
                squares += pow(around / 4 / *pixel(seen, x, y) - 1, 2);
            }
        assert_between(sqrt(squares) / 94, 1e-5, 0.001);
    }
}

/* The autocorrelation of its brightness, for shifts from 1.5 to 31 km. */
static void the_deck_does_not_repeat(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    set_cover(1);
    framebuffer target = target_float(1024, 64);
    mat4 look, projection;
    glm_look(GLM_VEC3_ZERO, GLM_YUP, GLM_ZUP, look);
    glm_ortho(-32768, 32768, -8000, 8000, 0.1f, 100, projection);
    image seen = drawn(&target, elem_view_make(look[0], projection[0]), 0);
    double mean = image_mean(seen), variance = 0, most = 0;
    for (int lag = 0; lag < 488; lag = lag ? lag + 1 : 24) {
        double sum = 0;
        for (int y = 0; y < 64; y += 2)
            for (int x = 0; x < 512; x += 2)
                sum += (pixel(seen, x, y)[1] - mean) * (pixel(seen, x + lag, y)[1] - mean);
        variance = lag ? variance : sum;
        most = lag ? fmax(most, sum / variance) : most;
    }
    assert_below(most, 0.3);
}

/* Returns the greatest change in any of 32 steps of a blend to storm, and where that step starts.
 */
static double steepest_step(const framebuffer *target, double *from, double span) {
    image before = {0};
    double worst = 0, start = *from;
    for (int i = 0; i <= 32; i++) {
        float t = (float)(start + span * i / 32);
        elem_clouds_params params = {t,     25 * t, 0,           1200 - 300 * t, 1200 + 1800 * t,
                                     0.05f, t,      .stratus = 0};
        assert_ok(elem_clouds_update(clouds, &params));
        image now = drawn(target, view_of_the_sky(0), 0.3f);
        if (i > 0 && image_rms_difference(before, now) > worst) {
            worst = image_rms_difference(before, now);
            *from = start + span * (i - 1) / 32;
        }
        before = now;
    }
    return worst;
}

/* A pop would keep its size however finely the blend is cut. */
static void a_blend_to_storm_has_no_pop(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    framebuffer target = target_float(32, 24);
    set_sun(1, 1, 0, 1.5f, 0.2f);
    for (int eighth = 0; eighth < 8; eighth++) {
        double from = eighth / 8.0, coarse = steepest_step(&target, &from, 1 / 8.0);
        assert_below(steepest_step(&target, &from, 1 / 256.0), 0.1 * coarse + 1e-3);
    }
}

/* The reference is what an orthographic camera on the ground sees when it looks at the sun. */
static void shadows_lie_where_the_sun_is_hidden(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    assert_ok(elem_set_time(el, 500));
    framebuffer target = target_float(96, 96);
    mat4 look, projection;
    glm_look((vec3){300, 0, 0}, (vec3){0.6f, 0.8f, 0}, GLM_ZUP, look);
    glm_ortho(-1000, 1000, -4000, 4000, 0.1f, 100, projection);
    elem_view view = elem_view_make(look[0], projection[0]);
    image seen = transmittance(&target, view);
    set_sun(0.6f, 0.8f, 0, 1, 0);
    view = view_look((vec3){-500, 700, 200}, GLM_VEC3_ZERO, 1);
    image lit = host_shows(&target, &view,
                           "elem_sun(vec3(300 + 1250 * at.x, 0, 4000 * at.y), vec3(0, 1, 0))");
    int agree = 0;
    for (int i = 0; i < 96 * 96; i++)
        agree += (seen.rgba[i * 4] < 0.5) == (lit.rgba[i * 4] < 0.5);
    assert_between(share_below(lit, 0.5), 0.2, 0.8);
    assert_above(agree / (96.0 * 96), 0.9);
    double apart = 0;
    for (int y = 0; y < 96; y += 4)
        for (int x = 0; x < 96; x += 4) {
            vec3 p = {300 + 1250 * ((x + 0.5f) / 48 - 1), 0, 4000 * ((y + 0.5f) / 48 - 1)};
            apart += fabs(elem_clouds_shadow(clouds, p) - *pixel(lit, x, y)) / (24 * 24);
        }
    assert_below(apart, 0.02);
    image aloft = host_shows(&target, &view, "elem_sun(vec3(at * 400 + 3000, 0), vec3(0, 1, 0))");
    assert_near(image_mean(aloft), 1, 1e-3);
}

static void the_weather_map_rains_under_the_clouds(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    assert_ok(elem_set_time(el, 5000));
    framebuffer target = target_float(128, 128);
    const elem_view view = view_from_below(900, -400, 4000);
    const float covers[] = {0.5f, 1, 1}, rates[] = {10, 0.15f, 100};
    for (int i = 0; i < 3; i++) {
        elem_clouds_params params = {covers[i], rates[i], 0, 1200, 1200, 0.05f, 0, .stratus = 0};
        assert_ok(elem_clouds_update(clouds, &params));
        image seen = transmittance(&target, view);
        image map =
            host_shows(&target, &view,
                       "texture(elem_weather_map, at * 4000 * elem_frame.weather.map_per_meter + "
                       "elem_frame.weather.map_at_eye).rgb");
        double nominal = fmin(rates[i] / 25, 1), raining = 0, in_gaps = 0, agree = 0,
               share = 1 / 16384.0;
        for (int k = 0; k < 128 * 128; k++) {
            int rains = map.rgba[k * 4 + 1] > 0.95 * nominal, gap = seen.rgba[k * 4] > 0.5;
            raining += rains * share;
            in_gaps += (rains && gap) * share;
            agree += (gap == (map.rgba[k * 4] < 0.5)) * share;
        }
        assert_above(agree, 0.9);
        assert_below(in_gaps, 0.002);
        assert_between(raining, i ? 1 : 0.05, covers[i]);
    }
}

static void reflections_show_the_same_clouds(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    elem_light light = {{1, 1, 0}, {1.5f, 1.5f, 1.5f}, {0.2f, 0.2f, 0.2f}, {0.2f, 0.2f, 0.2f}};
    assert_ok(elem_set_light(el, &light));
    framebuffer target = target_float(96, 96);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 102, -100}, 2 * atanf(0.5f));
    image seen = image_shrink(drawn(&target, view, 0.2f), 8);
    image mirrored = image_shrink(
        host_shows(&target, &view,
                   "elem_reflection(vec3(0.7071 * at.x, 1 + at.y / 2, at.y / 2 - 1), 0.0)"),
        8);
    assert_above(image_mean(seen), 0.25);
    assert_below(image_rms_difference(seen, mirrored) / image_mean(seen), 0.1);
}

/* With no sky the ambient is 0.1, and a closed deck must show what it lets through. */
static void a_deck_is_as_bright_as_its_light(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    framebuffer target = target_float(64, 64);
    /* From trace_slab -s -1 -r 0.5 -n 1e5, with -t 20 and -t 100: the mean, and the highest band.
     */
    const double traced[] = {0.4631, 0.149}, zenith[] = {0.522, 0.167};
    for (int i = 0; i < 2; i++) {
        elem_clouds_params params = {1, 0, 0, 1200, i ? 2000 : 400, 0.05f, 0, .stratus = 0};
        assert_ok(elem_clouds_update(clouds, &params));
        double ambient = elem_get_light(el).ambient_up[1];
        assert_near(ambient / (0.1 * traced[i]), 1, 0.03);
        image seen = drawn(&target, view_from_below(0, 0, 16000), 1);
        assert_near(image_mean(seen) / (0.1 * zenith[i]), 1, 0.15);
    }
    assert_ok(elem_enable(el, clouds, 0));
    assert_near(elem_get_light(el).ambient_up[1], 0.1, 1e-6);
}

static void steady_frames_upload_and_allocate_nothing(void **state) {
    make_clouds(ELEM_QUALITY_LOW);
    framebuffer target = target_float(32, 32);
    drawn(&target, view_of_the_sky(0), 0);
    spy = (spy_counts){0};
    set_cover(0.9f); /* as a host does before the weather's own update */
    set_cover(0.4f);
    assert_int_equal(spy.dispatches + spy.buffer_uploads, 0);
    drawn(&target, view_of_the_sky(0), 0);
    assert_int_equal(spy.dispatches, 2);
    assert_int_equal(spy.draws, 1);
    assert_int_equal(spy.texture_uploads, 0);
    set_cover(0.5f);
    drawn(&target, view_of_the_sky(0), 0);
    assert_int_equal(spy.texture_uploads, 1);
    set_cover(0);
    drawn(&target, view_of_the_sky(0), 0);
    assert_int_equal(spy.dispatches, 4);
    assert_int_equal(spy.allocations + spy.gl_allocations, 0);
}

static float any_of(float low, float usual, float high) {
    double lot = test_random(0, 4);
    return lot < 1 ? low : lot < 2 ? high : usual;
}

static void extremes_stay_finite(void **state) {
    make_clouds(ELEM_QUALITY_LOW);
    framebuffer target = target_float(24, 24);
    for (int i = 0; i < 150; i++) {
        elem_clouds_params params = {any_of(1e-6f, 0.5f, 1),
                                     any_of(0, 1, 1000),
                                     any_of(-1e9f, 0, 1e9f),
                                     any_of(0, 1200, 20000),
                                     any_of(100, 1200, 10000),
                                     any_of(1e-30f, 0.05f, 0.5f),
                                     any_of(0, 0.5f, 1),
                                     .stratus = any_of(0, 0.5f, 1),
                                     .towering = any_of(0, 0.5f, 1)};
        for (int k = 0; k < 2; k++)
            params.layers[k] = (elem_cloud_layer){(elem_cloud_kind)test_random(0, 3.99),
                                                  any_of(0, 0.5f, 1), any_of(0, 1, 20000),
                                                  any_of(0, 1, 10000), any_of(0, 1e-30f, 0.5f)};
        assert_ok(elem_clouds_update(clouds, &params));
        assert_ok(elem_set_time(el, any_of(-9e11f, 0, 9e11f)));
        set_sun(any_of(0, 1, -1), any_of(-1, 0, 1), 1e-9f, any_of(0, 1, 1e4f), any_of(0, 1, 1e4f));
        vec3 eye = {0, any_of(-500, 1500, any_of(3e4f, 4e5f, 1e8f)), 0};
        vec3 at = {0, eye[1] + any_of(-1000, 0, 1000), -100};
        assert_true(image_is_sane(drawn(&target, view_look(eye, at, any_of(0.001f, 1, 3)), 0.3f)));
    }
}

static void refuses_bad_input(void **state) {
    assert_refused(!elem_clouds_create(el, &(elem_clouds_desc){.quality = (elem_quality)3}),
                   "desc.quality");
    make_clouds(ELEM_QUALITY_LOW);
    elem_clouds_params params = elem_clouds_defaults();
    params.cover = 0.9f;
    params.thickness = 0;
    assert_refused(elem_clouds_update(clouds, &params), "params.thickness");
    params.thickness = 500;
    params.layers[1].kind = (elem_cloud_kind)4;
    assert_refused(elem_clouds_update(clouds, &params), "params.layers[1].kind");
    assert_refused(elem_clouds_update(clouds, NULL), "params");
    assert_refused(elem_clouds_transmittance(clouds, GLM_YUP, (vec3){0, NAN, 0}) == 1, "to");
    assert_refused(elem_clouds_shadow(clouds, NULL) == 1, "position");
    assert_near(elem_clouds_get_params(clouds).cover, 0.4, 1e-6);
}

RUN_TESTS(TEST(area_follows_the_cover), TEST(area_overhead_follows_the_cover),
          TEST(a_hosts_map_places_the_clouds), TEST(hides_the_sun_but_not_the_scene),
          TEST(an_orthographic_view_gets_the_clouds_of_the_skys_lens),
          TEST(stand_on_the_ground_through_an_origin_shift), TEST(drifts_with_the_wind),
          TEST(motion_is_even_at_any_clock), TEST(there_is_no_grain_and_no_slice),
          TEST(the_deck_does_not_repeat), TEST(a_blend_to_storm_has_no_pop),
          TEST(shadows_lie_where_the_sun_is_hidden), TEST(the_weather_map_rains_under_the_clouds),
          TEST(reflections_show_the_same_clouds), TEST(a_deck_is_as_bright_as_its_light),
          TEST(steady_frames_upload_and_allocate_nothing), TEST(extremes_stay_finite),
          TEST(refuses_bad_input))
