/* The casters' answers on the CPU, through a copy of the implementation, since they are private. */
#define ELEMENTS_STATIC
#define ELEMENTS_ONLY_CASTERS
#define ELEMENTS_IMPLEMENTATION
#include "elements.h"

#undef ELEMENTS_IMPLEMENTATION
#include "support/probe.h"

static const stage_box parts[] = {{{0, -1, 0}, {200, 1, 200}}, {{0, 3, -12}, {4, 3, 4}}};
static const stage block = {parts, 2}, bare = {parts, 1};
static const double sun[3] = {0.48, 0.6, -0.64};

static double ask(double (*query)(elem_context *, elem__vec), double x, double y, double z) {
    assert_ok(elem__enter(el, __func__));
    double answer = query(el, elem__v(x, y, z));
    assert_ok(elem__leave(el, ELEM_OK));
    return answer;
}

static elem_view cast(stage boxes) {
    target_float(64, 64);
    stage_light((vec3){sun[0], sun[1], sun[2]}, 1, 0);
    elem_view view = view_look((vec3){0, 2, 5}, (vec3){0, 1, -9}, 1);
    probe_cast(elem_casters_create(el, &(elem_casters_desc){.lamps = -1}), boxes, &view);
    return view;
}

static void the_sun_is_blocked_where_traced_rays_are(void **state) {
    int shaded = 0;
    cast(block);
    for (int i = 0; i < 2000; i++) {
        double x = test_random(-15, 15), y = i % 2 * test_random(0, 8), z = test_random(-25, 5);
        int lit = 0;
        for (int k = 0; k < 8; k++) {
            double p[3] = {x + (k & 1) - 0.5, y + 1e-3 + (k >> 2) * 0.5, z + (k >> 1 & 1) - 0.5};
            lit += isinf(stage_hit(block, p, sun)) != 0;
        }
        int in_block = fabs(x) < 4.6 && fabs(z + 12) < 4.6 && y < 6.6;
        if (lit % 8 == 0 && !in_block)
            assert_int_equal(ask(elem__open_sun, x, y, z), lit / 8);
        shaded += lit == 0 && !in_block;
    }
    assert_above(shaded, 40);
}

/* After the first answer, an old one stands until a loop has brought the next. */
static void later_answers_come_from_copies_that_the_loop_sends_for(void **state) {
    elem_view view = cast(bare);
    assert_near(ask(elem__open_air, 0, 1, -12), 1, 0);
    for (int frame = 1; frame <= 3; frame++) {
        assert_ok(elem_set_time(el, 0.2 + 0.2 * frame));
        probe_cast(elem_get_casters(el), block, &view);
        spy.dispatches = 0;
        double open = ask(elem__open_sun, -5, 0, -6);
        assert_int_equal(spy.dispatches, 0);
        assert_near(open, frame == 1, 0);
        glFinish();
    }
}

static void the_air_is_shut_in_a_block_and_open_beside_it(void **state) {
    cast(block);
    assert_below(ask(elem__open_air, 1, 2, -14), 0.01);
    assert_near(ask(elem__open_air, 1, 2, -7), 1, 0);
    assert_near(ask(elem__open_air, 1, 7, -14), 1, 0);
    assert_near(ask(elem__open_air, 500, 2, 0), 1, 0);
}

RUN_TESTS(TEST(the_sun_is_blocked_where_traced_rays_are),
          TEST(later_answers_come_from_copies_that_the_loop_sends_for),
          TEST(the_air_is_shut_in_a_block_and_open_beside_it))
