/* The array and the ring: uploads, order, age and bad input. */
#include "support/decal_scene.h"

static const vec3 black = {0, 0, 0};

static void hundred_thousand_are_one_draw(void **state) {
    enum { COLUMNS = 400, ROWS = 250, COUNT = COLUMNS * ROWS };
    static elem_decal items[COUNT];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            items[row * COLUMNS + column] = decal_on_floor(column - 399, row - 249, 0.4f, black);
    elem_decals *decals = decals_make(0);
    assert_ok(elem_decals_update(decals, items, COUNT));
    framebuffer target = target_float(64, 64);
    elem_view view = view_from_above((vec3){0, 0, 0}, 2);
    assert_near(middle_of(decals_on_floor(&target, &view, 1))[0], 0, 0);

    spy = (spy_counts){0};
    assert_ok(elem_decals_update(decals, items, COUNT));
    assert_int_equal(spy.buffer_uploads + spy.dispatches, 0);
    items[7].half_extents[0] = 2;
    items[COUNT - 2].color[0] = 1;
    assert_ok(elem_decals_update(decals, items, COUNT));
    items[COUNT - 1].color[0] = 0.5f;
    assert_ok(elem_decals_update_range(decals, COUNT - 1, items + COUNT - 1, 1));
    assert_int_equal(spy.buffer_uploads, 3);
    assert_below(spy.buffer_bytes, 500);
    image drawn = decals_on_floor(&target, &view, 1);
    assert_near(middle_of(drawn)[0], 0.5, 0.001);
    assert_near(pixel(drawn, 16, 32)[0], 1, 0);
    assert_near(pixel(drawn, 16, 32)[1], 0, 0);
    assert_int_equal(spy.draws, 1);
    assert_int_equal(spy.dispatches, 1);
    assert_int_equal(spy.instances, COUNT);
    assert_int_equal(spy.allocations + spy.gl_allocations + spy.compiles, 0);
}

/* Halves what is under it and adds `digit`. */
static elem_decal digit_mark(int digit) {
    elem_decal decal = decal_on_floor(0, 0, 9, (vec3){0.5f, 0.5f, 0.5f});
    decal.blend = ELEM_DECAL_GLOW;
    decal.cooling = 0;
    decal.emission[0] = digit / 100.0f;
    return decal;
}

/* Random calls, against a plain list of what should be drawn. */
static void array_then_ring_from_oldest_to_newest(void **state) {
    enum { RING = 5 };
    elem_decals *decals = decals_make(RING);
    framebuffer target = target_make(4, 4, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    elem_decal array[40];
    int added[200], count = 0, oldest = 0, end = 0;
    for (int now = 0; now < 200; now++) {
        double choice = test_random(0, 1), expected = 0;
        assert_ok(elem_set_time(el, now));
        if (choice < 0.2) {
            count = (int)test_random(0, 40);
            for (int i = 0; i < count; i++)
                array[i] = digit_mark(test_random(0, 1) < 0.1 ? now : i);
            assert_ok(elem_decals_update(decals, array, count));
        } else if (choice < 0.35) {
            double back = now - test_random(0, 5);
            assert_ok(elem_decals_rewind(decals, back));
            while (end > oldest && added[end - 1] > back)
                end--;
        } else {
            elem_decal decal = digit_mark(added[end++] = now);
            assert_ok(elem_decals_add(decals, &decal));
            oldest += end - oldest > RING;
        }
        for (int i = 0; i < count; i++)
            expected = expected / 2 + array[i].emission[0];
        for (int i = oldest; i < end; i++) /* the next to be dropped is half gone */
            expected += (i == end - RING ? 0.5 : 1) * (added[i] / 100.0 - expected / 2);
        assert_int_equal(elem_decals_ring_count(decals), end - oldest);
        assert_near(middle_of(decals_on_floor(&target, &view, 0))[0], expected, 0.001);
    }
}

static void full_ring_fades_marks_before_it_drops_them(void **state) {
    enum { RING = 64 };
    elem_decals *decals = decals_make(RING);
    framebuffer target = target_float(4, 4);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    elem_decal watched = decal_on_floor(0, 0, 9, black), other = decal_on_floor(30, 0, 1, black);
    double before = 0;
    for (int later = 0; later <= RING; later++) {
        assert_ok(elem_decals_add(decals, later ? &other : &watched));
        double seen = middle_of(decals_on_floor(&target, &view, 1))[0];
        assert_between(seen - before, 0, later < RING * 7 / 8 ? 0 : 0.12);
        before = seen;
    }
    assert_near(before, 1, 0);
}

static void age_shows_cools_and_fades_at_any_hour(void **state) {
    static const double births[] = {0, -1025, 30 * 86400.0 + 766.5, 1e11};
    elem_decals *decals = decals_make(0);
    framebuffer target = target_make(4, 4, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    for (int i = 0; i < 4; i++) {
        elem_decal decal = decal_on_floor(0, 0, 9, (vec3){0.25f, 0.25f, 0.25f});
        decal.blend = ELEM_DECAL_GLOW;
        decal.lifetime = 10;
        decal.fade_time = 4;
        decal.birth = births[i];
        assert_ok(elem_decals_update(decals, &decal, 1));
        for (int step = 15; step >= -1; step--) {
            double age = step * 0.75, opacity = age < 0 ? 0 : 1 - decal_smoothstep(6, 10, age);
            assert_ok(elem_set_time(el, births[i] + age));
            const float *seen = middle_of(decals_on_floor(&target, &view, 1));
            assert_near(seen[0], 1 + opacity * (6 * exp(-2 * age / 4) - 0.75), 0.002);
            if (age > 0 && age < 6)
                assert_below((seen[1] - 0.25) / (seen[0] - 0.25),
                             0.29); /* redder than when fresh */
        }
    }
}

static void distance_fades_over_the_last_quarter(void **state) {
    elem_decal decal = decal_on_floor(0, 0, 9, black);
    decal.fade_distance = 20;
    assert_ok(elem_decals_update(decals_make(0), &decal, 1));
    framebuffer target = target_float(4, 4);
    for (int away = 13; away < 23; away++) {
        elem_view view = view_look((vec3){0, 0.8f * away, 0.6f * away}, (vec3){0, 0, 0}, 0.1f);
        assert_near(middle_of(decals_on_floor(&target, &view, 1))[0],
                    decal_smoothstep(15, 20, away), 0.002);
    }
}

static void hit_makes_a_box_on_the_surface(void **state) {
    elem_decals *decals = decals_make(0);
    framebuffer target = target_float(32, 32);
    for (int i = 0; i < 6; i++) {
        vec3 normal = {0, 0, 0}, eye;
        normal[i % 3] = i < 3 ? 1 : -1;
        glm_vec3_scale(normal, 2, eye);
        glm_vec3_adds(eye, 0.01f, eye);
        elem_decal hole = elem_decal_from_hit(normal, normal, 0.5f);
        assert_ok(elem_decals_add(decals, &hole));
        elem_view view = view_look(eye, normal, 0.6f);
        target_clear(0, 0, 0);
        host_box(&view, (vec3){0, 0, 0}, (vec3){1, 1, 1}, (vec3){1, 1, 1});
        image drawn = decals_drawn(&target, &view);
        assert_below(middle_of(drawn)[0], 0.05);
        assert_near(image_mean(image_crop(drawn, 0, 0, 32, 2)), 1, 0);
    }
}

static void bad_input_is_named_and_changes_nothing(void **state) {
    elem_decals *decals = decals_make(0);
    elem_decal good = decal_on_floor(0, 0, 1, black), items[2] = {decal_on_floor(5, 5, 1, black)};
    assert_ok(elem_decals_update(decals, &good, 1));
#define REFUSED(change, words)                                               \
    items[1] = good;                                                         \
    items[1].change;                                                         \
    assert_refused(elem_decals_update(decals, items, 2), "items[1]." words); \
    assert_refused(elem_decals_add(decals, items + 1), "decal." words)
    REFUSED(center[2] = NAN, "center[2] is NaN");
    REFUSED(half_extents[0] = -1, "half_extents[0] is -1");
    REFUSED(forward[1] = 0, "forward is zero");
    REFUSED(up[2] = 0, "up is zero or parallel");
    REFUSED(color[0] = 2, "color[0] is 2");
    REFUSED(shape = 11, "shape");
    REFUSED(blend = -1, "blend");
    REFUSED(anchor = ELEM_MAX_DECAL_ANCHORS + 1, "anchor");
    REFUSED(birth = INFINITY, "birth");
    assert_refused(elem_decals_add(decals, NULL), "decal is NULL");
    assert_refused(elem_decals_update(decals, NULL, 1), "items is NULL");
    assert_refused(elem_decals_update(decals, items, ELEM_MAX_DECALS + 1), "past the limit");
    assert_refused(elem_decals_update_range(decals, 1, items, 1), "the array has 1");
    assert_refused(elem_decals_update_range(decals, 1, items, SIZE_MAX), "the array has 1");
    assert_refused(elem_decals_rewind(decals, NAN), "seconds is NaN");
    assert_refused(
        !elem_decals_create(el, &(elem_decals_desc){.ring_size = ELEM_MAX_DECAL_RING + 1}),
        "desc.ring_size");
    assert_refused(elem_decals_set_params(decals, &(elem_decals_params){.atlas = 9999}),
                   "params.atlas 9999");
    mat4 model = GLM_MAT4_IDENTITY_INIT;
    assert_refused(elem_decals_set_anchor(decals, 0, model[0]), "anchor is 0");
    model[1][1] = 0;
    assert_refused(elem_decals_set_anchor(decals, 1, model[0]), "singular");
    model[0][3] = 5;
    assert_refused(elem_decals_set_anchor(decals, 1, model[0]), "row-major");

    framebuffer target = target_float(8, 8);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    assert_near(middle_of(decals_on_floor(&target, &view, 1))[0], 0, 0);
    assert_ok(elem_decals_set_params(decals, &(elem_decals_params){.stencil_mask = 1}));
    assert_refused(elem_draw(el, &view), "no stencil");
    assert_ok(elem_decals_set_params(decals, &(elem_decals_params){0}));
    target_make(8, 8, GL_RGBA8, 0, 0);
    assert_refused(elem_draw(el, &view), "no depth");
}

static void failed_growth_keeps_the_last_marks(void **state) {
    elem_decal items[900], good = decal_on_floor(0, 0, 1, black);
    for (int i = 0; i < 900; i++)
        items[i] = elem_decal_from_hit((vec3){5, 0, 5}, GLM_YUP, 1);
    framebuffer target = target_float(8, 8);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    long *kinds[] = {&faults.allocation, &faults.gl_allocation, &faults.compile};
    for (int kind = 0; kind < 3; kind++)
        for (int nth = 1;; nth++) {
            elem_decals *decals = decals_make(1);
            assert_ok(elem_decals_update(decals, &good, 1));
            *kinds[kind] = nth;
            int failed = elem_decals_update(decals, items, 900) != ELEM_OK;
            *kinds[kind] = 0;
            assert_int_equal(forgive_logged(), failed);
            assert_near(middle_of(decals_on_floor(&target, &view, 1))[0], !failed, 0);
            elem_decals_destroy(decals);
            assert_true(failed || nth > 1);
            if (!failed)
                break;
        }
}

RUN_TESTS(TEST(hundred_thousand_are_one_draw), TEST(array_then_ring_from_oldest_to_newest),
          TEST(age_shows_cools_and_fades_at_any_hour), TEST(distance_fades_over_the_last_quarter),
          TEST(full_ring_fades_marks_before_it_drops_them), TEST(hit_makes_a_box_on_the_surface),
          TEST(bad_input_is_named_and_changes_nothing), TEST(failed_growth_keeps_the_last_marks))
