/* The stones. */
#include "support/support.h"

static const elem_paving_desc quick = {ELEM_QUALITY_LOW, 0};
static const elem_light noon = {
    {0.5f, 0.8f, 0.3f}, {0.8f, 0.75f, 0.66f}, {0.16f, 0.2f, 0.28f}, {0.1f, 0.1f, 0.1f}};
static const elem_light evening = {
    {-0.8f, 0.22f, 0.1f}, {1.3f, 0.85f, 0.5f}, {0.12f, 0.15f, 0.22f}, {0.05f, 0.05f, 0.05f}};

static elem_patch patch_at(float x, float z, float width, float depth) {
    elem_patch patch = elem_patch_defaults();
    patch.center[0] = x;
    patch.center[2] = z;
    patch.size[0] = width;
    patch.size[1] = depth;
    return patch;
}

static elem_paving *paving_of(const elem_paving_desc *desc, float size) {
    elem_paving *paving = elem_paving_create(el, desc);
    elem_patch patch = patch_at(0, 0, size, size);
    assert_ok(elem_paving_update(paving, &patch, 1));
    assert_ok(elem_set_light(el, &noon));
    return paving;
}

static image render(const framebuffer *target, const elem_view *view) {
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

/* A strip of a 1080p picture, from its foot to the horizon, in linear light. */
static void horizon_matches_16_times_supersampling(void **state) {
    enum { WIDTH = 48, HEIGHT = 1080 };
    paving_of(NULL, 2e5f);
    framebuffer fine = target_float(4 * WIDTH, 4 * HEIGHT), plain = target_float(WIDTH, HEIGHT);
    struct {
        vec3 eye, at;
        const elem_light *light;
    } views[] = {{{0, 1.7f, 0}, {3, 0, 11.7f}, &noon},
                 {{5, 1.7f, 3}, {12, 0, -7}, &evening},
                 {{0, 20, 0}, {120, 0, 30}, &noon}};
    for (int i = 0; i < 3; i++) {
        assert_ok(elem_set_light(el, views[i].light));
        elem_view view = view_look(views[i].eye, views[i].at, 0.9f);
        image reference = image_shrink(render(&fine, &view), 4), drawn = render(&plain, &view);
        int rows = 0; /* those that the paving fills */
        while (rows < HEIGHT - 1 && pixel(drawn, 0, rows + 1)[1] > 0)
            rows++;
        assert_between(rows, 650, 750);
        reference = image_crop(reference, 0, 0, WIDTH, rows);
        drawn = image_crop(drawn, 0, 0, WIDTH, rows);
        assert_below(image_rms_difference(drawn, reference) / image_mean(reference), 0.03);
    }
}

/* Finds the middles of the dark runs along a picture that is 16 pixels across. */
static int find_joints(image picture, int along_x, double middles[]) {
    int count = 0, length = along_x ? picture.width : picture.height, start = -1;
    double limit = 0.55 * image_mean(picture);
    for (int i = 0; i < length; i++) {
        double sum = 0;
        for (int k = 0; k < 16; k++)
            sum += (along_x ? pixel(picture, i, k) : pixel(picture, k, i))[1] / 16;
        if (sum < limit && start < 0)
            start = i;
        if (sum >= limit && start >= 0) {
            if (start > 0 && i - start >= 2)
                middles[count++] = (start + i) / 2.0;
            start = -1;
        }
    }
    return count;
}

static void slabs_lie_in_running_bond(void **state) {
    const double metres = 0.015; /* a pixel */
    const elem_light overcast = {{0, 1, 0}, {0, 0, 0}, {1, 1, 1}, {0, 0, 0}};
    double joints[2][64] = {{0}}, least = 9, most = 0;
    paving_of(&quick, 1000);
    assert_ok(elem_set_light(el, &overcast));
    framebuffer wide = target_float(4000, 16);
    for (int row = 0; row < 2; row++) {
        elem_view view = view_from_above((vec3){0, 0, 0.85f + 1.7f * row}, 2000 * metres);
        image picture = render(&wide, &view);
        int count = find_joints(picture, 1, joints[row]);
        assert_between(count, 25, 26);
        for (int i = 1; i < count; i++) {
            least = fmin(least, (joints[row][i] - joints[row][i - 1]) * metres);
            most = fmax(most, (joints[row][i] - joints[row][i - 1]) * metres);
        }
        assert_between(image_mean(picture), 0.38, 0.62);
    }
    assert_between(least, 2.1 - metres, 2.25);
    assert_between(most, 2.45, 2.6 + metres);
    for (int i = 0; i < 25; i++)
        assert_near(fabs(joints[0][i] - joints[1][i]) * metres, 2.35 / 2, 0.27);

    framebuffer tall = target_float(16, 1000);
    elem_view view = view_from_above((vec3){0.6f, 0, 0}, 8 * metres);
    assert_int_equal(find_joints(render(&tall, &view), 0, joints[0]), 9);
    for (int i = 1; i < 9; i++)
        assert_near((joints[0][i] - joints[0][i - 1]) * metres, 1.7, 2 * metres);
}

/* With a light from each side in turn, a groove's two walls change places; paint would not. */
static void joints_have_walls_that_face_each_other(void **state) {
    paving_of(NULL, 100);
    framebuffer target = target_float(64, 32);
    elem_view view = view_from_above((vec3){0.6f, 0, 0}, 0.1f);
    double north_over_south[2];
    for (int i = 0; i < 2; i++) {
        const elem_light low = {{0, 0.3f, i ? -1 : 1}, {1, 1, 1}, {0.01f, 0.01f, 0.01f}, {0, 0, 0}};
        assert_ok(elem_set_light(el, &low));
        image picture = render(&target, &view);
        north_over_south[i] = image_mean(image_crop(picture, 0, 22, 64, 4)) /
                              image_mean(image_crop(picture, 0, 6, 64, 4));
    }
    assert_above(north_over_south[0], 3);
    assert_below(north_over_south[1], 1 / 3.0);
}

/* Sun, sky and a lamp each give what the light's formula says, at either quality. */
static void stone_takes_the_shared_light(void **state) {
    const elem_light lights[] = {{{0, 1, 0}, {0, 0, 0}, {1, 1, 1}, {0, 0, 0}},
                                 {{0.866f, 0.5f, 0}, {2, 2, 2}, {0, 0, 0}, {0, 0, 0}},
                                 {{0, 1, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}}};
    elem_lamp lamp = elem_lamp_defaults();
    glm_vec3_copy((vec3){0, 50, 86.6f}, lamp.position);
    glm_vec3_fill(lamp.color, 2e4f);
    lamp.range = 1e4f;
    framebuffer target = target_float(64, 64);
    elem_view view = view_from_above((vec3){0, 0, 0}, 4);
    double means[2][3];
    for (int low = 0; low < 2; low++) {
        elem_paving *paving = paving_of(low ? &quick : NULL, 100);
        for (int i = 0; i < 3; i++) {
            assert_ok(elem_set_light(el, &lights[i]));
            assert_ok(elem_set_lamps(el, &lamp, i == 2));
            means[low][i] = image_mean(render(&target, &view));
            assert_near(means[low][i] / means[0][0], 1, 0.08);
        }
        elem_paving_destroy(paving);
    }
}

/* Dry stone takes one sheen for all its lamps. The hardest case has one ahead and one behind. */
static void two_lamps_give_nearly_the_sum_of_each(void **state) {
    elem_lamp lamps[2] = {elem_lamp_defaults(), elem_lamp_defaults()};
    framebuffer target = target_float(32, 32);
    elem_view view = view_look((vec3){0, 1.7f, 5}, GLM_VEC3_ZERO, 0.2f);
    double each = 0;
    paving_of(NULL, 100);
    assert_ok(elem_set_light(el, &(elem_light){.direction = {0, 1, 0}}));
    for (int i = 0; i < 2; i++) {
        glm_vec3_copy((vec3){0, 2, i ? 4 : -4}, lamps[i].position);
        lamps[i].range = 50;
        assert_ok(elem_set_lamps(el, &lamps[i], 1));
        each += image_mean(render(&target, &view));
    }
    assert_ok(elem_set_lamps(el, lamps, 2));
    assert_near(image_mean(render(&target, &view)) / each, 1, 0.03);
}

/* Level ground sees none of the light from below, but the stone's slopes see a little. */
static void slopes_take_the_ambient_light_of_their_own_normal(void **state) {
    const elem_light even = {
        .direction = {0, 1, 0}, .ambient_up = {1, 1, 1}, .ambient_down = {1, 1, 1}};
    const elem_light below = {.direction = {0, 1, 0}, .ambient_down = {1, 1, 1}};
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_above((vec3){1, 0, 1}, 0.2f);
    paving_of(&quick, 100);
    assert_ok(elem_set_light(el, &even));
    double whole = image_mean(render(&target, &view));
    assert_ok(elem_set_light(el, &below));
    assert_between(image_mean(render(&target, &view)) / whole, 1e-4, 0.02);
}

static void pattern_does_not_repeat_within_sight(void **state) {
    enum { SIDE = 400 }; /* 0.5 m each */
    paving_of(&quick, 1000);
    framebuffer target = target_float(SIDE, SIDE);
    elem_view view = view_from_above((vec3){0, 0, 0}, SIDE / 4.0f);
    image picture = render(&target, &view), corner = image_crop(picture, 0, 0, 40, 40);
    double least = INFINITY, sum = 0;
    for (int shift = 10; shift < SIDE - 40; shift++)
        for (int way = 1; way < 4; way++) {
            double squares = 0;
            for (int i = 0; i < 40 * 40; i++) {
                const float *other =
                    pixel(picture, i % 40 + (way & 1) * shift, i / 40 + (way >> 1) * shift);
                squares += pow(corner.rgba[i * 4 + 1] - other[1], 2);
            }
            least = fmin(least, squares);
            sum += squares / (3 * (SIDE - 50));
        }
    assert_above(least / sum, 0.4);
}

static void patches_join_without_a_seam_in_one_draw(void **state) {
    static elem_patch tiles[400];
    elem_paving *paving = paving_of(&quick, 26);
    framebuffer target = target_float(160, 100);
    elem_view view = view_look((vec3){1, 5, 6}, (vec3){0, 0, 3}, 0.9f);
    image whole = render(&target, &view);
    for (int i = 0; i < 400; i++)
        tiles[i] = patch_at(1.3f * (i % 20 - 9.5f), 1.3f * (floorf(i / 20.0f) - 9.5f), 1.3f, 1.3f);
    assert_ok(elem_paving_update(paving, tiles, 400));
    spy = (spy_counts){0};
    assert_below(image_max_difference(render(&target, &view), whole), 1e-3);
    assert_int_equal(spy.draws, 1);
    assert_int_equal(spy.instances, 400);
}

static void a_steady_frame_uploads_no_patch(void **state) {
    static elem_patch patches[200];
    elem_paving *paving = paving_of(&quick, 1);
    framebuffer target = target_float(16, 16);
    elem_view view = view_look((vec3){1, 5, 6}, (vec3){0, 0, 3}, 0.9f);
    for (int i = 0; i < 200; i++) {
        patches[i] = patch_at(50.0f * i, 0, 48, 48);
        patches[i].sweep = elem_sweep_defaults();
    }
    for (int frame = 0; frame < 2; frame++) {
        spy = (spy_counts){0};
        assert_ok(elem_set_time(el, 1000 + frame));
        assert_ok(elem_paving_update(paving, patches, 200));
        render(&target, &view);
    }
    assert_below(spy.buffer_bytes, 8000);
    assert_int_equal(spy.dispatches + spy.allocations + spy.gl_allocations + spy.compiles, 0);
}

static int count_red(image picture) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += picture.rgba[i * 4] > 0.99f && picture.rgba[i * 4 + 1] == 0;
    return count;
}

static int red_left_over_paving(const framebuffer *target, const elem_view *view, float height,
                                float half_size) {
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    host_box(view, (vec3){0, height - 1, 0}, (vec3){half_size, 1, half_size}, (vec3){1, 0, 0});
    assert_above(count_red(image_read(target)), 500);
    assert_ok(elem_draw(el, view));
    return count_red(image_read(target));
}

static void wins_over_a_level_floor_but_not_over_what_lies_on_it(void **state) {
    const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F};
    paving_of(&quick, 1300);
    for (int i = 0; i < 3; i++) {
        framebuffer target = target_make(64, 48, GL_RGBA16F, formats[i], 0);
        for (int k = 0; k < 12; k++) {
            float height = 0.3f * powf(1.8f, k);
            vec3 eye = {test_random(-20, 20), height, test_random(-20, 20)}, at;
            glm_vec3_copy((vec3){eye[0] + height * test_random(-4, 4), 0, eye[2] - height}, at);
            elem_view view = k ? view_look(eye, at, 0.9f) : view_from_above(at, 30);
            assert_int_equal(red_left_over_paving(&target, &view, 0, 600), 0);
        }
    }
    framebuffer target = target_float(256, 160);
    elem_view view = view_look((vec3){0, 1.7f, 6}, (vec3){0, 0, 0}, 0.5f);
    int raised = red_left_over_paving(&target, &view, 0.1f, 1);
    assert_above(red_left_over_paving(&target, &view, 0.002f, 1), 0.6 * raised);
}

static void an_origin_shift_far_out_changes_nothing(void **state) {
    elem_paving *paving = paving_of(&quick, 1);
    elem_patch patch = patch_at(0, 0, 60, 60);
    elem_stroke stroke = {.from = {-3, 0, 5}, .to = {2, 0, 6}, .width = 1};
    patch.sweep = elem_sweep_defaults();
    framebuffer target = target_float(96, 64);
    assert_ok(elem_set_origin(el, 1e6, 0, -1e6));
    assert_ok(elem_paving_update(paving, &patch, 1));
    assert_ok(elem_paving_add_stroke(paving, &stroke));
    elem_view view = view_look((vec3){0, 3, 0}, (vec3){0, 0, 6}, 0.9f);
    image before = render(&target, &view);
    assert_ok(elem_set_origin(el, 1e6 + 64, 0, -1e6 - 32));
    view = view_look((vec3){-64, 3, 32}, (vec3){-64, 0, 38}, 0.9f);
    assert_above(image_mean(before), 0.1);
    assert_below(image_rms_difference(render(&target, &view), before), 0.003);
}

static void scale_shrinks_the_whole_pattern(void **state) {
    const elem_paving_desc half = {ELEM_QUALITY_LOW, 0.5f};
    elem_paving *full_size = paving_of(&quick, 100);
    framebuffer target = target_float(96, 64);
    elem_view view = view_look((vec3){8, 4, 2}, (vec3){6, 0, 6}, 0.9f);
    image large = render(&target, &view);
    elem_paving_destroy(full_size);
    paving_of(&half, 50);
    view = view_look((vec3){4, 2, 1}, (vec3){3, 0, 3}, 0.9f);
    assert_below(image_rms_difference(render(&target, &view), large), 0.002);
}

static void refuses_bad_input_and_keeps_its_state(void **state) {
    const elem_paving_desc huge = {ELEM_QUALITY_LOW, 11};
    assert_refused(!elem_paving_create(el, &huge), "desc.scale");
    elem_paving *paving = paving_of(&quick, 100);
    framebuffer target = target_float(32, 32);
    elem_view view = view_look((vec3){8, 4, 2}, (vec3){6, 0, 6}, 0.9f);
    image before = render(&target, &view);
    elem_patch patches[2] = {patch_at(0, 0, 1, 1), patch_at(0, 0, 1, -1)};
    assert_refused(elem_paving_update(paving, patches, 2), "patches[1].size[1]");
    assert_refused(elem_paving_update(paving, NULL, 1), "patches is NULL");
    assert_refused(elem_paving_update(paving, patches, ELEM_MAX_PATCHES + 1), "limit");
    patches[1] = patches[0];
    faults.allocation = 1;
    assert_refused(elem_paving_update(paving, patches, 2), "memory");
    patches[0].sweep = elem_sweep_defaults();
    patches[0].sweep.amplitude = NAN;
    assert_refused(elem_paving_update(paving, patches, 1), "patches[0].sweep.amplitude");
    elem_stroke stroke = elem_stroke_defaults();
    stroke.when = INFINITY;
    assert_refused(elem_paving_set_strokes(paving, &stroke, 1), "strokes[0].when");
    stroke.width = 0;
    assert_refused(elem_paving_add_stroke(paving, &stroke), "stroke.width");
    assert_refused(elem_paving_set_strokes(paving, &stroke, ELEM_MAX_STROKES + 1), "limit");
    assert_near(image_max_difference(render(&target, &view), before), 0, 0);
}

RUN_TESTS(TEST(horizon_matches_16_times_supersampling), TEST(slabs_lie_in_running_bond),
          TEST(joints_have_walls_that_face_each_other), TEST(stone_takes_the_shared_light),
          TEST(two_lamps_give_nearly_the_sum_of_each),
          TEST(slopes_take_the_ambient_light_of_their_own_normal),
          TEST(pattern_does_not_repeat_within_sight), TEST(patches_join_without_a_seam_in_one_draw),
          TEST(a_steady_frame_uploads_no_patch),
          TEST(wins_over_a_level_floor_but_not_over_what_lies_on_it),
          TEST(an_origin_shift_far_out_changes_nothing), TEST(scale_shrinks_the_whole_pattern),
          TEST(refuses_bad_input_and_keeps_its_state))
