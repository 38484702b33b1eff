#include "support/support.h"

static const double turn = 2 * GLM_PI;

static elem_sweep random_sweep(void) {
    elem_sweep sweep = elem_sweep_defaults();
    sweep.mouth[0] = test_random(-200, 200);
    sweep.mouth[2] = test_random(-200, 200);
    sweep.heading = test_random(-9, 9);
    sweep.amplitude = test_random(0.2, 3);
    sweep.period = test_random(2, 30);
    return sweep;
}

static void point_at(const elem_sweep *sweep, double angle, double reach, vec3 point) {
    point[0] = sweep->mouth[0] + reach * sin(sweep->heading + angle);
    point[1] = test_random(-3, 3);
    point[2] = sweep->mouth[2] + reach * cos(sweep->heading + angle);
}

static double axis_angle(const elem_sweep *sweep, double time) {
    return sweep->amplitude * sin(turn * time / sweep->period);
}

static void age_agrees_with_a_search_back_in_time(void **state) {
    for (int i = 0; i < 300; i++) {
        elem_sweep sweep = random_sweep();
        double now = test_random(-3e6, 3e6), angle = test_random(-0.99, 0.99) * sweep.amplitude;
        double step = sweep.period / 4000.0, age = 0;
        int side = axis_angle(&sweep, now) > angle;
        while ((axis_angle(&sweep, now - age) > angle) == side)
            age += step;
        vec3 point;
        point_at(&sweep, angle, test_random(3.1, 18.9), point);
        sweep.use_sync_time = i % 2;
        sweep.sync_time = i % 2 ? now : 1;
        assert_ok(elem_set_time(el, i % 2 ? 5 : now));
        assert_near(elem_sweep_age(el, &sweep, point), age, 2 * step);
    }
}

static void flame_lies_around_the_axis(void **state) {
    for (int i = 0; i < 100; i++) {
        elem_sweep sweep = random_sweep();
        double now = test_random(-100, 100), angle = axis_angle(&sweep, now);
        vec3 axis, point;
        assert_ok(elem_set_time(el, now));
        assert_ok(elem_sweep_axis(el, &sweep, axis));
        assert_near(axis[0], sin(sweep.heading + angle), 1e-5);
        assert_near(axis[2], cos(sweep.heading + angle), 1e-5);
        point_at(&sweep, angle, 10, point);
        assert_near(elem_sweep_flame(el, &sweep, point), 1, 1e-3);
        point_at(&sweep, angle + 0.1, 3.001, point);
        assert_near(elem_sweep_flame(el, &sweep, point), 0.5, 1e-3);
        point_at(&sweep, angle - 0.15, 18.999, point);
        assert_near(elem_sweep_flame(el, &sweep, point), 0.5, 1e-3);
        point_at(&sweep, angle + 0.31, 10, point);
        assert_near(elem_sweep_flame(el, &sweep, point), 0, 0);
    }
}

static void nothing_burns_out_of_reach(void **state) {
    elem_sweep sweep = elem_sweep_defaults();
    const float points[][3] = {{0, 0, 2.9f}, {0, 0, 19.1f}, {0, 0, -10}, {9, 0, 9}, {0, 2, 0}};
    for (int i = 0; i < 5; i++) {
        assert_near(elem_sweep_age(el, &sweep, points[i]), -1, 0);
        assert_near(elem_sweep_flame(el, &sweep, points[i]), 0, 0);
    }
    sweep.amplitude = 0;
    assert_near(elem_sweep_age(el, &sweep, (vec3){0, 0, 10}), 0, 0);
    sweep.enabled = 0;
    assert_near(elem_sweep_flame(el, &sweep, (vec3){0, 0, 10}), 0, 0);
}

static void queries_are_in_the_hosts_axes_and_units(void **state) {
    elem_desc desc = test_desc();
    desc.up[2] = 1;
    desc.meters_per_unit = 0.01f;
    elem_context *other = elem_create(&desc);
    elem_sweep metres = elem_sweep_defaults(), centimetres = metres;
    centimetres.mouth[1] = 0;
    centimetres.reach_near = 300;
    centimetres.reach_far = 1900;
    vec3 axis;
    assert_ok(elem_sweep_axis(other, &centimetres, axis));
    assert_near(axis[1], -1, 1e-6);
    assert_near(elem_sweep_age(other, &centimetres, (vec3){300, -1000, 0}),
                elem_sweep_age(el, &metres, (vec3){3, 0, 10}), 1e-4);
    elem_destroy(other);
}

static void refuses_bad_input(void **state) {
    elem_sweep sweep = elem_sweep_defaults();
    vec3 axis;
    assert_refused(elem_sweep_axis(el, NULL, axis), "sweep is NULL");
    assert_refused(elem_sweep_axis(el, &sweep, NULL), "direction is NULL");
    assert_refused(elem_sweep_age(el, &sweep, NULL) == -1, "point is NULL");
    assert_refused(elem_sweep_flame(el, &sweep, (vec3){0, NAN, 9}) == 0, "point is NaN");
    sweep.use_sync_time = 1;
    sweep.sync_time = NAN;
    assert_refused(elem_sweep_axis(el, &sweep, axis), "sweep.sync_time");
    sweep.reach_far = 3;
    assert_refused(elem_sweep_axis(el, &sweep, axis), "sweep.reach_far");
    sweep.period = 0;
    assert_refused(elem_sweep_axis(el, &sweep, axis), "sweep.period");
}

RUN_TESTS(TEST(age_agrees_with_a_search_back_in_time), TEST(flame_lies_around_the_axis),
          TEST(nothing_burns_out_of_reach), TEST(queries_are_in_the_hosts_axes_and_units),
          TEST(refuses_bad_input))
