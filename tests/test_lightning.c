#include "support/support.h"

enum { MOST = 2000 };
static elem_strike strikes[MOST];

static elem_lightning *make_lightning(uint32_t seed, float rate, float ground_share) {
    elem_lightning *lightning = elem_lightning_create(el, &(elem_lightning_desc){seed});
    elem_lightning_params params = elem_lightning_defaults();
    params.rate = rate;
    params.ground_share = ground_share;
    assert_ok(elem_lightning_update(lightning, &params));
    return lightning;
}

/* With no sky the ambient is 0.1. */
static double flash_at(double time) {
    assert_ok(elem_set_time(el, time));
    return elem_get_light(el).ambient_up[2] - 0.1f;
}

static void strikes_follow_the_parameters(void **state) {
    elem_lightning *lightning = make_lightning(1, 12, 0.25f);
    size_t count = elem_lightning_strikes(lightning, -3600, 3600, strikes, MOST);
    assert_near(count / 120.0, 12, 0.7);
    double grounded = 0;
    for (size_t i = 0; i < count; i++) {
        const float *p = strikes[i].position;
        assert_true(hypot(p[0], p[2]) > 599 && hypot(p[0], p[2]) < 3001);
        assert_true(strikes[i].grounded ? p[1] == 0 : p[1] > 1200);
        assert_true(i == 0 || strikes[i].time > strikes[i - 1].time);
        grounded += strikes[i].grounded;
    }
    assert_near(grounded / count, 0.25, 0.04);
}

static void frames_report_each_strike_once(void **state) {
    elem_lightning *lightning = make_lightning(2, 20, 0.6f);
    size_t count = elem_lightning_strikes(lightning, 0, 100, strikes, MOST), found = 0;
    for (int frame = 0; frame < 6000; frame++) {
        elem_strike strike;
        if (elem_lightning_strikes(lightning, frame / 60.0, (frame + 1) / 60.0, &strike, 1))
            assert_true(strike.time == strikes[found++].time);
    }
    assert_int_equal(found, count);
    assert_int_equal(elem_lightning_strikes(lightning, 0, 100, strikes, 3), 3);
    elem_lightning_destroy(lightning);
    elem_strike other;
    assert_int_equal(elem_lightning_strikes(make_lightning(3, 20, 0.6f), 0, 100, &other, 1), 1);
    assert_true(other.time != strikes[0].time);
}

static void light_flashes_when_the_query_says(void **state) {
    elem_lightning *lightning = make_lightning(4, 30, 0.6f);
    const double starts[] = {-50, 30 * 86400.0, 9e11};
    for (int i = 0; i < 3; i++) {
        size_t count = elem_lightning_strikes(lightning, starts[i], starts[i] + 100, strikes, MOST);
        assert_int_equal(count, 50);
        for (size_t k = 0; k < count; k++) {
            assert_true(flash_at(strikes[k].time - 0.001) == 0);
            assert_true(flash_at(strikes[k].time + 0.01) > 0.1 * strikes[k].strength);
        }
    }
}

/* A flash is any rise of the light, at the greatest rate. */
static void at_most_three_flashes_a_second(void **state) {
    make_lightning(5, 30, 0.6f);
    double rises[MOST], before = 0, shortest = INFINITY;
    int count = 0, rising = 0;
    for (int step = 0; step < 300000; step++) {
        double now = flash_at(step * 0.002);
        if (now > before && !rising)
            rises[count++] = step * 0.002;
        rising = now > before;
        before = now;
    }
    for (int i = 3; i < count; i++)
        shortest = fmin(shortest, rises[i] - rises[i - 3]);
    assert_above(count, 600);
    assert_above(shortest, 1);
}

static void a_changing_rate_fades_strikes_in(void **state) {
    elem_lightning *lightning = make_lightning(6, 30, 1);
    elem_lightning_strikes(lightning, 0, 20, strikes, MOST);
    elem_lightning_params params = elem_lightning_get_params(lightning);
    for (int k = 0; k < 10; k++) {
        double before = 0, worst = 0;
        for (int step = 0; step <= 10000; step++) {
            params.rate = step * 0.003f;
            assert_ok(elem_lightning_update(lightning, &params));
            double now = flash_at(strikes[k].time + 0.01);
            worst = fmax(worst, fabs(now - before));
            before = now;
        }
        assert_below(worst / before, 0.1);
    }
}

/* From 3 km south of the strike, with its foot at the middle of the bottom quarter's edge. */
static elem_view view_of(const elem_strike *strike) {
    const float *p = strike->position;
    return view_look((vec3){p[0], 750, p[2] + 3000}, (vec3){p[0], 750, p[2]}, 2 * atanf(0.5f));
}

static image drawn(const framebuffer *target, const elem_view *view, double time) {
    assert_ok(elem_set_time(el, time));
    target_clear(0, 0, 0);
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

static int lines_in_row(image picture, int y) {
    int lines = 0;
    for (int x = 1; x + 1 < picture.width; x++)
        lines += pixel(picture, x, y)[2] > fmax(0.3, pixel(picture, x - 1, y)[2]) &&
                 pixel(picture, x, y)[2] >= pixel(picture, x + 1, y)[2];
    return lines;
}

static void a_bolt_branches_and_reaches_its_place(void **state) {
    elem_lightning *lightning = make_lightning(7, 30, 1);
    size_t count = elem_lightning_strikes(lightning, 0, 12, strikes, MOST);
    framebuffer target = target_float(256, 256);
    for (size_t k = 0; k < count; k++) {
        elem_view view = view_of(&strikes[k]);
        image seen = drawn(&target, &view, strikes[k].time + 0.006);
        assert_above(image_mean(image_crop(seen, 126, 64, 4, 2)), 0.3 * strikes[k].strength);
        assert_near(image_mean(image_crop(seen, 0, 0, 256, 50)), 0, 0);
        int most = 0;
        for (int y = 65; y < 145; y++) {
            assert_true(lines_in_row(seen, y) > 0);
            most = (int)fmax(most, lines_in_row(seen, y));
        }
        assert_above(most, 3);
        spy.draws = 0;
        assert_near(image_mean(drawn(&target, &view, strikes[k].time - 0.01)), 0, 0);
        assert_int_equal(spy.draws, 0);
    }
}

static void the_scene_hides_a_bolt_and_the_far_plane_does_not(void **state) {
    elem_lightning_strikes(make_lightning(8, 30, 1), 0, 2, strikes, 1);
    framebuffer target = target_float(64, 64);
    elem_view view = view_of(strikes);
    image far = drawn(&target, &view, strikes->time + 0.01);
    mat4 projection;
    glm_perspective(2 * atanf(0.5f), 1, 0.1f, 100, projection);
    memcpy(view.projection, projection, sizeof projection);
    assert_above(image_mean(far), 0.003);
    assert_below(image_max_difference(far, drawn(&target, &view, strikes->time + 0.01)), 0.02);
    target_clear(0, 0, 0);
    host_box(&view, (vec3){strikes->position[0], 750, strikes->position[2] + 2950},
             (vec3){50, 50, 1}, GLM_VEC3_ZERO);
    assert_ok(elem_draw(el, &view));
    assert_near(image_mean(image_read(&target)), 0, 0);
}

/* The brightest pixel is the core's, which is dimmed as Beer and Lambert say. The fog's noise
 * leaves 0.6 to 1 of its density. */
static void fog_dims_a_bolt(void **state) {
    elem_lightning *lightning = make_lightning(8, 30, 1);
    elem_lightning_strikes(lightning, 0, 2, strikes, 1);
    framebuffer target = target_float(256, 256);
    const float *p = strikes->position;
    elem_view view = view_look((vec3){p[0], 20, p[2] + 1000}, (vec3){p[0], 20, p[2]}, 0.05f);
    image clear = drawn(&target, &view, strikes->time + 0.01), black = image_make(256, 256);
    elem_fog_params mist = elem_fog_defaults();
    mist.visibility = 3000;
    mist.scale_height = 5000;
    assert_ok(elem_fog_update(elem_fog_create(el, NULL), &mist));
    target_clear(0, 0, 0);
    assert_ok(elem_lightning_draw(lightning, &view));
    assert_between(image_max_difference(image_read(&target), black) /
                       image_max_difference(clear, black),
                   exp(-3.912 / 3), exp(-0.6 * 3.912 / 3));
}

static void clouds_glow_around_a_strike(void **state) {
    elem_lightning_strikes(make_lightning(9, 30, 0), 0, 2, strikes, 1);
    elem_clouds_params deck = elem_clouds_defaults();
    deck.cover = 1;
    assert_ok(elem_clouds_update(elem_clouds_create(el, NULL), &deck));
    framebuffer target = target_float(32, 32);
    double gains[2];
    for (int i = 0; i < 2; i++) {
        vec3 eye = {strikes->position[0] + i * 4000.0f, 2, strikes->position[2]};
        elem_view view = view_look(eye, (vec3){eye[0], 1000, eye[2] + 10}, 0.8f);
        gains[i] = image_mean(drawn(&target, &view, strikes->time + 0.01)) -
                   image_mean(drawn(&target, &view, strikes->time - 0.01));
    }
    assert_above(gains[1], 0.001);
    assert_above(gains[0] / gains[1], 10);
}

static void extremes_stay_finite(void **state) {
    elem_lightning *lightning = make_lightning(10, 30, 1);
    framebuffer target = target_float(32, 32);
    for (int i = 0; i < 60; i++) {
        float distance = i % 2 ? 0 : 1e5f, height = i % 3 ? 1 : 20000;
        elem_lightning_params params = {30, {0}, distance, distance, height, 1, 8, 100, {1, 1, 1}};
        assert_ok(elem_lightning_update(lightning, &params));
        elem_lightning_strikes(lightning, i * 2, i * 2 + 2, strikes, 1);
        vec3 eye = {0, (float)test_random(0, height) * (i % 5 > 0), 0};
        vec3 at = {strikes->position[0] + 1, (float)test_random(0, height), strikes->position[2]};
        elem_view view = i % 7 ? view_look(eye, at, 1.5f) : view_from_above(strikes->position, 1);
        assert_true(image_is_sane(drawn(&target, &view, strikes->time + 0.006)));
    }
}

static void refuses_bad_input(void **state) {
    elem_lightning *lightning = make_lightning(0, 10, 0.6f);
    elem_lightning_params params = elem_lightning_defaults();
    params.least_distance = 5000;
    assert_refused(elem_lightning_update(lightning, &params), "params.least_distance");
    params.rate = 31;
    assert_refused(elem_lightning_update(lightning, &params), "params.rate");
    assert_near(elem_lightning_get_params(lightning).least_distance, 600, 0);
    assert_refused(!elem_lightning_strikes(lightning, NAN, 1, strikes, 1), "from");
    assert_refused(!elem_lightning_strikes(lightning, 0, 1e6, strikes, 1), "limit");
    assert_refused(!elem_lightning_strikes(lightning, 0, 100, NULL, 1), "strikes");
    assert_int_equal(elem_lightning_strikes(lightning, 100, 0, strikes, MOST), 0);
}

RUN_TESTS(TEST(strikes_follow_the_parameters), TEST(frames_report_each_strike_once),
          TEST(light_flashes_when_the_query_says), TEST(at_most_three_flashes_a_second),
          TEST(a_changing_rate_fades_strikes_in), TEST(a_bolt_branches_and_reaches_its_place),
          TEST(the_scene_hides_a_bolt_and_the_far_plane_does_not), TEST(fog_dims_a_bolt),
          TEST(clouds_glow_around_a_strike), TEST(extremes_stay_finite), TEST(refuses_bad_input))
