/* Flames that move, begin and end; aimed jets; and the order, colour and ceiling of smoke. */
#include "support/fire_stage.h"

static elem_flame unlit_flame(float smoke) {
    elem_flame flame = elem_flame_defaults();
    flame.sparks = flame.light.strength = 0;
    flame.smoke = smoke;
    return flame;
}

static elem_fire *fire_of(const elem_flame *flames, size_t count) {
    elem_fire *fire = elem_fire_create(el, NULL);
    assert_ok(elem_fire_update(fire, flames, count));
    return fire;
}

static void a_fast_flame_is_a_ball_with_a_tail(void **state) {
    elem_flame flame = unlit_flame(0);
    flame.velocity[0] = 15;
    elem_fire *fire = fire_of(&flame, 1);
    framebuffer target = target_float(96, 96);
    elem_view view = fire_view(8, 0);
    fire_weather(0, 0);
    fire_spread s = fire_measure(fire_at(fire, &target, &view, 1), 8, 0, 0.2);
    assert_between(s.right, 0.12, 0.45);
    assert_between(s.left, -4, -1.8);
    assert_between(s.bottom, -0.5, -0.15);
    assert_between(s.top, 0.15, 0.6);
}

/* A thrown flame's smoke lies along its parabola, whether it is told of that or records it. */
static void smoke_stays_on_a_curved_path(void **state) {
    elem_fire *fire = fire_of(NULL, 0);
    framebuffer target = target_float(128, 128);
    elem_view view = fire_view(16, 3);
    fire_weather(0, 1);
    for (int recorded = 0; recorded < 2; recorded++) {
        elem_flame flame = unlit_flame(2);
        flame.color[0] = flame.color[1] = flame.color[2] = 0;
        flame.birth = 0;
        for (int frame = 0; frame <= 72; frame++) {
            float t = frame / 60.0f;
            assert_ok(elem_set_time(el, t));
            assert_ok(elem_flame_move(el, &flame, (vec3){10 * t - 6, 12 * t - 10 * t * t, 0}));
        }
        assert_near(flame.velocity[0], 10, 0.01);
        assert_near(flame.velocity[1], -12, 1.2);
        if (!recorded) {
            flame.trail.count = 0;
            flame.velocity[1] = -12;
            flame.acceleration[1] = -20;
        }
        assert_ok(elem_fire_update(fire, &flame, 1));
        image picture = fire_at(fire, &target, &view, 1.2);
        for (int x = -2; x <= 4; x += 2) {
            double t = (x + 6) / 10.0, sum = 0, moment = 0;
            for (int row = 0; row < 128; row++) {
                sum += pixel(picture, 64 + 8 * x, row)[0];
                moment += pixel(picture, 64 + 8 * x, row)[0] * (row / 8.0 - 5);
            }
            assert_near(moment / sum, 12 * t - 10 * t * t + 0.15, 0.35);
        }
    }
}

static void smoke_grows_from_the_birth_and_drifts_off_after_the_end(void **state) {
    elem_flame flame = unlit_flame(6);
    flame.birth = 10;
    flame.end = 20;
    flame.sparks = flame.light.strength = 1;
    elem_fire *fire = fire_of(&flame, 1);
    framebuffer target = target_float(96, 96);
    elem_view view = fire_view(6, 3);
    elem_lamp lamp;
    fire_weather(0, 1);
    assert_below(image_mean(fire_at(fire, &target, &view, 9.99)), 0);
    assert_int_equal(elem_get_lamps(el, &view, &lamp, 1), 0);
    assert_below(fire_measure(fire_at(fire, &target, &view, 10.02), 6, 3, 0.002).top, 0.4);
    assert_between(fire_measure(fire_at(fire, &target, &view, 11), 6, 3, 0.002).top, 0.8, 2.2);
    assert_above(fire_measure(fire_at(fire, &target, &view, 19), 6, 3, 0.002).top, 2.8);
    assert_int_equal(elem_get_lamps(el, &view, &lamp, 1), 1);
    assert_between(fire_measure(fire_at(fire, &target, &view, 22), 6, 3, 0.002).bottom, 1, 3);
    assert_int_equal(elem_get_lamps(el, &view, &lamp, 1), 0);
    assert_false(elem_flame_is_gone(el, &flame));
    assert_below(image_mean(fire_at(fire, &target, &view, 24.1)), 0);
    assert_true(elem_flame_is_gone(el, &flame));
}

static void a_jet_aims_anywhere_and_stops_at_its_plane(void **state) {
    elem_fire *fire = fire_of(NULL, 0);
    elem_jet jet = elem_jet_at(el, (vec3){0, -2, 0});
    framebuffer target = target_float(96, 96);
    elem_view view = fire_view(12, 0);
    jet.length = 5;
    jet.smoke = jet.sparks = 0;
    fire_weather(0, 0);
    for (int i = 0; i < 8; i++) {
        float east = cosf(i * GLM_PI_4f), up = sinf(i * GLM_PI_4f);
        glm_vec3_copy((vec3){3 * east, 3 * up, 0}, jet.direction);
        assert_ok(elem_fire_update_jets(fire, &jet, 1));
        fire_spread s = fire_measure(fire_at(fire, &target, &view, 1), 12, 0, 0.3);
        assert_between(s.x * east + s.y * up, 2, 3.3);
        assert_near(s.y * east - s.x * up, 0, 0.15);
        if (i == 2)
            assert_near(s.top, 5, 0.65);
    }
    glm_vec3_copy((vec3){1, 0, 0}, jet.direction);
    jet.stop_point[0] = 2.5f;
    jet.stop_normal[0] = jet.smoke = jet.sparks = 1;
    jet.end = 2;
    assert_ok(elem_fire_update_jets(fire, &jet, 1));
    fire_spread s = fire_measure(fire_at(fire, &target, &view, 1), 12, 0, 0.01);
    assert_near(s.right, 2.5, 0.13);
    assert_below(s.bottom, -0.7); /* the splash; the jet is 0.3 m in radius there */
    assert_above(fire_measure(fire_at(fire, &target, &view, 2.1), 12, 0, 0.8).left, 0.8);
}

/* Over white and over black, a plume shows its transmittance. That is what it leaves of a flame. */
static void smoke_has_its_color_and_dims_the_flame_behind_it(void **state) {
    elem_flame pair[2] = {unlit_flame(2), unlit_flame(0)};
    pair[0].burn = 0;
    glm_vec3_copy((vec3){0.05f, 0.1f, 0.9f}, pair[0].smoke_color);
    glm_vec3_copy((vec3){0, 0.3f, -8}, pair[1].position);
    elem_fire *fire = fire_of(pair, 1);
    framebuffer target = target_float(48, 48);
    elem_view view = fire_view(1.6f, 0.8f);
    fire_weather(0, 1);
    image smoke = fire_at(fire, &target, &view, 1), expected = image_make(48, 48);
    assert_above(image_shrink(smoke, 48).rgba[2] / image_shrink(smoke, 48).rgba[0], 4);
    target_clear(1, 1, 1);
    assert_ok(elem_fire_draw(fire, &view));
    image on_white = image_read(&target);
    assert_ok(elem_fire_update(fire, pair + 1, 1));
    image flame = fire_at(fire, &target, &view, 1);
    for (int i = 0; i < 48 * 48 * 4; i++)
        expected.rgba[i] = smoke.rgba[i] + flame.rgba[i] * (on_white.rgba[i] - smoke.rgba[i]);
    assert_ok(elem_fire_update(fire, pair, 2));
    assert_below(image_rms_difference(fire_at(fire, &target, &view, 1), expected), 0.01);
    assert_above(image_rms_difference(flame, expected), 0.1);
}

/* A white plume and a black one pass through each other, 2 cm at a time. */
static void plumes_do_not_pop_as_they_swap(void **state) {
    elem_flame pair[2] = {unlit_flame(8), unlit_flame(8)};
    pair[0].burn = 0;
    elem_fire *fire = fire_of(pair, 2);
    framebuffer target = target_float(24, 24);
    elem_view view = fire_view(3, 1.5f);
    image last = image_make(24, 24), first = last;
    double steepest = 0;
    fire_weather(0, 1);
    for (int step = -120; step <= 120; step++) {
        pair[1].position[2] = step * 0.02f;
        assert_ok(elem_fire_update(fire, pair, 2));
        image now = fire_at(fire, &target, &view, 1);
        if (step == -120)
            first = last = now;
        steepest = fmax(steepest, image_rms_difference(last, now));
        last = now;
    }
    assert_below(steepest / image_rms_difference(first, last), 0.05);
}

static void smoke_and_sparks_stay_under_a_roof(void **state) {
    static float heights[32 * 32];
    elem_flame flame = unlit_flame(8);
    flame.sparks = 8;
    elem_fire *fire = fire_of(&flame, 1);
    framebuffer target = target_float(96, 96);
    elem_view view = fire_view(5, 2.5f);
    fire_weather(0, 1);
    assert_above(fire_measure(fire_at(fire, &target, &view, 1), 5, 2.5f, 0.001).top, 3);
    for (int i = 0; i < 32 * 32; i++)
        heights[i] = 2;
    elem_height_map map = {{-4, 0, -4}, {8, 8}, heights, 32, 32, 0, 0};
    assert_ok(elem_ground_set_heights(elem_ground_create(el, NULL), &map));
    assert_between(fire_measure(fire_at(fire, &target, &view, 1), 5, 2.5f, 0.0001).top, 1.5, 2.02);
}

/* The lamp's own formula, on a grey post 5 m away. */
static void a_torch_lights_a_post_five_metres_off(void **state) {
    elem_flame torch;
    elem_lamp lamp;
    assert_ok(elem_fire_preset(el, ELEM_FIRE_TORCH, GLM_VEC3_ZERO, NULL, &torch));
    fire_of(&torch, 1);
    target_float(8, 8);
    elem_view view = fire_view(4, 0);
    fire_weather(0, 0.01f);
    assert_int_equal(elem_get_lamps(el, &view, &lamp, 1), 1);
    double window = 1 - pow(5 / lamp.range, 4), squared = lamp.radius * lamp.radius;
    assert_above(0.3 * lamp.color[0] * window * window / (25 + squared), 0.015);
    assert_below(0.3 * lamp.color[0] / (0.25 + squared), 1.3); /* nor is the hand bleached */
}

/* A large picture at low quality has fewer rays than pixels, yet a pole of one pixel stays clean.
 */
static void spaced_rays_keep_the_edges_of_the_scene(void **state) {
    elem_flame flame = unlit_flame(1);
    elem_fire *fire = elem_fire_create(el, &(elem_fire_desc){ELEM_QUALITY_LOW});
    assert_ok(elem_fire_update(fire, &flame, 1));
    framebuffer small = target_float(128, 128), large = target_float(512, 512);
    elem_view view = fire_view(0.5f, 0.25f);
    fire_weather(0, 0);
    image coarse = fire_at(fire, &small, &view, 1), open = fire_at(fire, &large, &view, 1);
    assert_below(image_rms_difference(coarse, image_shrink(open, 4)) / image_mean(coarse), 0.06);
    for (int x = 256; x < 258; x++) {
        target_clear(0, 0, 0);
        host_box(&view, (vec3){(x - 255.5f) / 1024, 0, 2}, (vec3){0.5f / 1024, 9, 0.1f},
                 GLM_VEC3_ZERO);
        assert_ok(elem_fire_draw(fire, &view));
        image picture = image_read(&large);
        assert_below(image_mean(image_crop(picture, x, 0, 1, 512)), 0.001);
        assert_near(image_mean(image_crop(picture, x + 1, 0, 1, 512)) /
                        image_mean(image_crop(open, x + 1, 0, 1, 512)),
                    1, 0.03);
    }
}

/* Bytes are blended by a dispatch and floats by a draw. Both keep to the viewport and the scissor.
 */
static void tiles_follow_the_viewport_and_the_clip_origin(void **state) {
    elem_flame flame = elem_flame_defaults();
    flame.smoke = 8;
    elem_fire *fire = fire_of(&flame, 1);
    framebuffer alone = target_float(121, 121);
    elem_view view = fire_view(1.5f, 0.7f);
    fire_weather(0, 1);
    image expected = image_finish(fire_at(fire, &alone, &view, 1));
    for (int flipped = 0; flipped < 2; flipped++) {
        framebuffer target = target_bytes(160, 160);
        glClipControl(flipped ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        glViewport(13, 22, 121, 121);
        glScissor(0, 0, 80, 160);
        glEnable(GL_SCISSOR_TEST);
        assert_ok(elem_fire_draw(fire, &view));
        glDisable(GL_SCISSOR_TEST);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        image whole = image_read(&target), seen = image_make(67, 121);
        for (int y = 0; y < 121; y++)
            memcpy(pixel(seen, 0, y), pixel(whole, 13, flipped ? 142 - y : 22 + y),
                   67 * sizeof(vec4));
        assert_below(image_rms_difference(seen, image_crop(expected, 0, 0, 67, 121)) * 255, 1);
        assert_near(image_mean(whole) * 160 * 160 / (image_mean(seen) * 67 * 121), 1, 1e-6);
    }
}

static void refuses_bad_motion(void **state) {
    elem_flame flame = unlit_flame(1);
    elem_fire *fire = fire_of(&flame, 1);
    assert_refused(elem_flame_move(el, &flame, (vec3){NAN, 0, 0}), "position");
    assert_refused(elem_flame_move(el, NULL, GLM_VEC3_ZERO), "flame");
    flame.trail.count = 13;
    assert_refused(elem_fire_update(fire, &flame, 1), "flames[0].trail.count");
    assert_refused(elem_flame_move(el, &flame, GLM_VEC3_ZERO), "flame.trail.count");
    flame.trail.count = 0;
    flame.end = NAN;
    assert_refused(elem_fire_update(fire, &flame, 1), "flames[0].end is NaN");
}

RUN_TESTS(TEST(a_fast_flame_is_a_ball_with_a_tail), TEST(smoke_stays_on_a_curved_path),
          TEST(smoke_grows_from_the_birth_and_drifts_off_after_the_end),
          TEST(a_jet_aims_anywhere_and_stops_at_its_plane),
          TEST(smoke_has_its_color_and_dims_the_flame_behind_it),
          TEST(plumes_do_not_pop_as_they_swap), TEST(smoke_and_sparks_stay_under_a_roof),
          TEST(a_torch_lights_a_post_five_metres_off),
          TEST(spaced_rays_keep_the_edges_of_the_scene),
          TEST(tiles_follow_the_viewport_and_the_clip_origin), TEST(refuses_bad_motion))
