/* Every effect under failing allocations and compiles. */
#include "support/stage.h"

static image draw_small(stage *s) {
    framebuffer target = target_bytes(24, 16);
    elem_view view = stage_view(s);
    stage_draw_host(s, &view);
    STAGE_CALL(s, elem_draw(s->el, &view));
    image picture = image_read(&target);
    framebuffer_free(&target);
    return picture;
}

/* Does whatever is still to do on the way to a picture of one part. */
static image bring_up(stage *s, part which) {
    elem_desc desc = test_desc();
    s->plain_sky = 1;
    if (!s->el)
        STAGE_CALL(s, !(s->el = elem_create(&desc)));
    if (s->el && !s->parts[which])
        stage_create(s, which);
    if (!s->parts[which])
        return image_make(24, 16);
    stage_update(s, which);
    return draw_small(s);
}

/* The core's own steps are tried with the first part; the later ones start on a context. */
static void fail_each_in_turn(long *countdown) {
    long tried = 0;
    for (int which = 0; which < PART_COUNT; which++) {
        stage clean = stage_on(NULL);
        image wanted = bring_up(&clean, which);
        assert_int_equal(clean.failures, 0);
        elem_destroy(clean.el);
        for (long nth = 1, fired = 1; fired; nth++, tried++) {
            long allocations = live_allocations, objects = live_gl_objects;
            elem_desc desc = test_desc();
            stage s = stage_on(which > 0 ? elem_create(&desc) : NULL);
            *countdown = nth;
            bring_up(&s, which);
            fired = *countdown == 0;
            *countdown = 0;
            if (fired != (s.failures > 0) || fired != (forgive_logged() > 0))
                fail_msg("fault %ld of %s went unreported", nth, part_names[which]);
            s.failures = 0;
            if (image_max_difference(bring_up(&s, which), wanted) != 0 || s.failures)
                fail_msg("%s did not recover from fault %ld", part_names[which], nth);
            elem_destroy(s.el);
            assert_true(live_allocations == allocations && live_gl_objects == objects);
        }
    }
    assert_above(tried, 2 * PART_COUNT);
}

static void each_allocation_may_fail(void **state) {
    fail_each_in_turn(&faults.allocation);
}

static void each_gl_allocation_may_fail(void **state) {
    fail_each_in_turn(&faults.gl_allocation);
}

static void each_compile_may_fail(void **state) {
    fail_each_in_turn(&faults.compile);
}

static void a_hundred_rounds_leak_nothing(void **state) {
    long allocations = live_allocations, objects = live_gl_objects;
    for (int round = 0; round < 100; round++) {
        elem_desc desc = test_desc();
        stage s = stage_on(elem_create(&desc));
        stage_create(&s, round % PART_COUNT);
        stage_update(&s, round % PART_COUNT);
        assert_int_equal(s.failures, 0);
        elem_destroy(s.el);
        assert_true(live_allocations == allocations && live_gl_objects == objects);
    }
}

RUN_TESTS(TEST(each_allocation_may_fail), SLOW_TEST(each_gl_allocation_may_fail),
          SLOW_TEST(each_compile_may_fail), SLOW_TEST(a_hundred_rounds_leak_nothing))
