/* Every effect under viewports, scissors, split screens, far origins and long clocks. */
#include "support/stage.h"

enum { W = STAGE_WIDTH, H = STAGE_HEIGHT };

static image solo(stage *s, GLenum format, const elem_view *view) {
    framebuffer target = target_make(W, H, format, GL_DEPTH24_STENCIL8, 0);
    target_clear(0.2f, 0.4f, 0.6f);
    stage_draw_host(s, view);
    assert_ok(elem_draw(el, view));
    return image_read(&target);
}

static void viewports_and_scissors_are_kept_to(void **state) {
    stage s = stage_on(el);
    stage_fill(&s);
    target_float(W, H);
    elem_view view = stage_view(&s);
    for (int i = 0; i < 2; i++) {
        GLenum format = i ? GL_RGBA8 : GL_RGBA16F;
        image alone = solo(&s, format, &view);
        framebuffer target = target_make(2 * W + 12, 2 * H + 12, format, GL_DEPTH24_STENCIL8, 0);
        target_clear(0.2f, 0.4f, 0.6f);
        for (int k = 0; k < 4; k++) {
            glViewport(4 + k % 2 * (W + 4), 4 + k / 2 * (H + 4), W, H);
            stage_draw_host(&s, &view);
        }
        image before = image_read(&target);
        for (int k = 0; k < 4; k++) {
            glViewport(4 + k % 2 * (W + 4), 4 + k / 2 * (H + 4), W, H);
            glScissor(W + 8, H + 8, W / 2, H);
            (k == 3 ? glEnable : glDisable)(GL_SCISSOR_TEST);
            assert_ok(elem_draw(el, &view));
        }
        glDisable(GL_SCISSOR_TEST);
        image after = image_read(&target);
        for (int k = 0; k < 4; k++) {
            int x = 4 + k % 2 * (W + 4), y = 4 + k / 2 * (H + 4), width = k == 3 ? W / 2 : W;
            image drawn = image_crop(after, x, y, width, H),
                  wanted = image_crop(alone, 0, 0, width, H);
            assert_below(image_rms_difference(image_finish(drawn), image_finish(wanted)),
                         1 / 255.0);
            for (int row = y; row < y + H; row++)
                memcpy(pixel(after, x, row), pixel(before, x, row), width * 4 * sizeof(float));
        }
        assert_below(image_max_difference(after, before), 0);
    }
    spy = (spy_counts){0};
    glViewport(0, 0, 0, 0);
    view.projection[0] = NAN; /* from the aspect ratio 0 / 0 */
    assert_ok(elem_draw(el, &view));
    assert_int_equal(spy.draws + spy.dispatches, 0);
}

static void resizing_every_frame_leaves_no_trace(void **state) {
    stage s = stage_on(el);
    stage_fill(&s);
    target_float(W, H);
    elem_view view = stage_view(&s);
    image first = solo(&s, GL_RGBA8, &view);
    for (int frame = 0; frame < 12; frame++) {
        framebuffer target = target_bytes((int)test_random(1, 150), (int)test_random(1, 90));
        elem_view resized = stage_view(&s);
        assert_ok(elem_draw(el, &resized));
        framebuffer_free(&target);
    }
    assert_below(image_max_difference(solo(&s, GL_RGBA8, &view), first), 0);
}

/* A draw of one effect cannot tell our surfaces from the host's once another view has come between.
 * So the host's scene is lit first, and coals come after the marks. */
static void order_for_single_draws(int order[PART_COUNT]) {
    int count = 0;
    for (int round = 0; round < 3; round++)
        for (int which = 0; which < PART_COUNT; which++) {
            int lights = which > PART_SKY && which <= PART_FIRELIGHT;
            if (round == (lights ? 0 : which == PART_BEDS || which > PART_DECALS ? 2 : 1))
                order[count++] = which;
        }
}

static void players_a_kilometre_apart_get_their_solo_pictures(void **state) {
    stage s = stage_on(el);
    stage_fill(&s);
    target_float(W, H);
    const elem_view views[2] = {stage_view(&s),
                                view_look((vec3){1000, 3, 0}, (vec3){990, 3, 5}, 1)};
    image alone[2];
    int order[PART_COUNT];
    order_for_single_draws(order);
    for (int i = 0; i < 2; i++) {
        framebuffer target = target_make(W, H, GL_RGBA16F, GL_DEPTH24_STENCIL8, 0);
        target_clear(0.2f, 0.4f, 0.6f);
        stage_draw_host(&s, &views[i]);
        assert_ok(elem_set_time(el, s.strike));
        for (int which = 0; which < PART_COUNT; which++)
            assert_ok(stage_draw_part(&s, order[which], &views[i]));
        alone[i] = image_read(&target);
    }
    /* Effect by effect, so that each view is taken up again after the other. */
    framebuffer targets[2];
    for (int i = 0; i < 2; i++) {
        targets[i] = target_make(W, H, GL_RGBA16F, GL_DEPTH24_STENCIL8, 0);
        target_clear(0.2f, 0.4f, 0.6f);
        stage_draw_host(&s, &views[i]);
    }
    for (int first = 0, last; first < PART_COUNT; first = last + 1) {
        /* Fog goes behind the clouds that were drawn in its view, so those stay together. */
        last = order[first] == PART_CLOUDS ? first + PART_FOG - PART_CLOUDS : first;
        for (int i = 0; i < 2; i++) {
            framebuffer_bind(&targets[i]);
            for (int k = first; k <= last; k++)
                assert_ok(stage_draw_part(&s, order[k], &views[i]));
        }
    }
    for (int i = 0; i < 2; i++)
        assert_below(image_max_difference(image_read(&targets[i]), alone[i]), 0);
}

static void an_origin_shift_far_out_changes_nothing(void **state) {
    stage s = stage_on(el);
    assert_ok(elem_set_origin(el, 1e6, 0, -1e6));
    stage_fill(&s);
    target_float(W, H);
    album reference = stage_album(&s, stage_plain_shot, NULL);
    assert_ok(elem_set_origin(el, 1e6 + 100, 0, -1e6 - 37));
    glm_vec3_copy((vec3){-100, 0, 37}, s.to_host[3]);
    stage_compare(&s, &reference, stage_plain_shot, NULL, 0.03, 0, "shifted");
    for (int which = 0; which < PART_COUNT; which++)
        stage_update(&s, which);
    stage_compare(&s, &reference, stage_plain_shot, NULL, 0.03, 0, "shifted-and-updated");
    assert_int_equal(s.mismatches, 0);
}

/* With no origin shift, the host's own floats step by a millimetre 10 km out. */
static void nothing_jitters_ten_kilometres_out(void **state) {
    stage s = stage_on(el);
    glm_vec3_copy((vec3){8192, 0, -8192}, s.to_host[3]);
    stage_fill(&s);
    target_float(W, H);
    elem_view view = view_look((vec3){0, 0, 0}, (vec3){0, 0, -1}, 1);
    glm_vec3_copy((vec3){-8192.43f, -2.47f, 8185.1f},
                  view.view + 12); /* no edge on a pixel centre */
    album reference = stage_album(&s, stage_plain_shot, &view);
    for (int step = 0; step < 2; step++) {
        view.view[12] = nextafterf(view.view[12], 0);
        stage_compare(&s, &reference, stage_plain_shot, &view, 0.1, 0, "ten-kilometres");
    }
    assert_int_equal(s.mismatches, 0);
}

static double change_at(stage *s, double time) {
    double sum = 0;
    for (int i = 0; i < 3; i++) { /* the first pair straddles the time itself */
        assert_ok(elem_set_time(el, time + i * 4.7 - 0.008));
        image before = stage_plain_shot(s, NULL);
        assert_ok(elem_set_time(el, time + i * 4.7 + 0.008));
        sum += image_rms_difference(stage_plain_shot(s, NULL), before);
    }
    return sum;
}

static void motion_is_alike_at_any_time(void **state) {
    static const part moving[] = {PART_PAVING, PART_BEDS, PART_FIRE, PART_PRECIPITATION};
    static const double times[] = {0, 3600, 4096, 30 * 86400.0, -86400};
    stage s = stage_on(el);
    stage_fill(&s);
    assert_ok(elem_paving_set_strokes(s.parts[PART_PAVING], NULL, 0));
    for (size_t i = 0; i < sizeof moving / sizeof moving[0]; i++) {
        stage_enable(&s, 1u << moving[i]);
        double usual = change_at(&s, 20);
        assert_above(usual, 1e-5);
        for (size_t k = 0; k < sizeof times / sizeof times[0]; k++)
            assert_between(change_at(&s, times[k]) / usual, 0.33, 3);
    }
}

static void off_axis_and_orthographic_views_work(void **state) {
    stage s = stage_on(el);
    stage_fill(&s);
    target_float(W, H);
    elem_view view = stage_view(&s);
    image whole = stage_plain_shot(&s, &view);
    view.projection[8] = 0.5f; /* a quarter of the width to the right */
    image shifted = stage_plain_shot(&s, &view);
    assert_below(image_rms_difference(image_shrink(image_crop(whole, W / 4, 0, 3 * W / 4, H), 4),
                                      image_shrink(image_crop(shifted, 0, 0, 3 * W / 4, H), 4)),
                 0.02);

    target_float(W, H);
    view = stage_view(&s);
    mat4 projection;
    glm_ortho(-5, 5, -3.5f, 3.5f, -5, 100, projection);
    memcpy(view.projection, projection, sizeof projection);
    image forward = stage_plain_shot(&s, &view);
    stage_enable(&s, 0);
    assert_above(image_rms_difference(forward, stage_plain_shot(&s, &view)), 0.05);
    stage_enable(&s, ALL_PARTS);
    view.projection[10] *= -1;
    view.projection[14] *= -1;
    view.reversed_depth = 1;
    glClearDepth(0);
    glDepthFunc(GL_GREATER);
    assert_below(image_rms_difference(stage_plain_shot(&s, &view), forward), 1 / 255.0);
}

RUN_TESTS(SLOW_TEST(viewports_and_scissors_are_kept_to),
          SLOW_TEST(resizing_every_frame_leaves_no_trace),
          TEST(players_a_kilometre_apart_get_their_solo_pictures),
          TEST(an_origin_shift_far_out_changes_nothing), TEST(nothing_jitters_ten_kilometres_out),
          TEST(motion_is_alike_at_any_time), TEST(off_axis_and_orthographic_views_work))
