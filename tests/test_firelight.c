#include "support/support.h"

static const float albedo = 0.5f, ambient = 0.1f;

static elem_lamp lamp_at(float x, float y, float z) {
    elem_lamp lamp = elem_lamp_defaults();
    glm_vec3_copy((vec3){x, y, z}, lamp.position);
    return lamp;
}

static image lit_floor(const framebuffer *target, const elem_view *view, float grey) {
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    host_box(view, (vec3){0, -1, 0}, (vec3){30, 1, 30}, (vec3){grey, grey, grey});
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

static void floor_follows_the_lamps_formula(void **state) {
    elem_lamp lamps[40];
    for (int i = 0; i < 40; i++) {
        lamps[i] = lamp_at(test_random(-9, 9), test_random(0.5, 2), test_random(-12, 6));
        lamps[i].range = test_random(2, 6);
    }
    assert_non_null(elem_firelight_create(el, NULL));
    assert_ok(elem_set_lamps(el, lamps, 40));
    framebuffer target = target_float(96, 64);
    elem_view view = view_look((vec3){0, 5, 6}, (vec3){0, 0, 0}, 0.8f);
    image drawn = lit_floor(&target, &view, albedo * ambient);
    for (int i = 0; i < 96 * 64; i++) {
        double eye[3], ray[3], light = ambient;
        view_ray(&view, i % 96, i / 96, eye, ray);
        for (const elem_lamp *lamp = lamps; lamp < lamps + 40; lamp++) {
            double t = -eye[1] / ray[1], height = lamp->position[1];
            double d = hypot(height, hypot(eye[0] + t * ray[0] - lamp->position[0],
                                           eye[2] + t * ray[2] - lamp->position[2]));
            light += pow(fmax(1 - pow(d / lamp->range, 4), 0), 2) / (d * d + 0.01) * height / d;
        }
        assert_near(drawn.rgba[i * 4] / (albedo * light), 1, 0.02);
    }
}

/* Pixels are small, because finishing and averaging samples commute only where light is even. */
static void finished_target_matches_the_float_one(void **state) {
    elem_lamp lamp = lamp_at(0, 0.6f, 0);
    lamp.range = 3;
    assert_non_null(elem_firelight_create(el, NULL));
    assert_ok(elem_set_lamps(el, &lamp, 1));
    for (int samples = 0; samples <= 4; samples += 4) {
        framebuffer floats = target_make(288, 192, GL_RGBA16F, GL_DEPTH24_STENCIL8, samples);
        framebuffer bytes = target_make(288, 192, GL_RGBA8, GL_DEPTH24_STENCIL8, samples);
        elem_view view = view_look((vec3){0, 5, 6}, (vec3){0, 0, 0}, 0.8f);
        image linear = lit_floor(&floats, &view, powf((64 / 255.0f + 0.055f) / 1.055f, 2.4f));
        image finished = lit_floor(&bytes, &view, 64 / 255.0f);
        assert_above(pixel(finished, 144, 96)[0], 0.8);
        assert_near(pixel(finished, 0, 191)[0] * 255, 64, 0.05);
        assert_below(image_max_difference(finished, image_finish(linear)) * 255, 1.5);
    }
}

/* The greatest second difference of red along part of a row, over the red in the middle. */
static double roughness_of_row(image picture, int y, int from, int to) {
    double most = 0;
    for (int x = from; x < to; x++)
        most = fmax(most, fabs(*pixel(picture, x - 1, y) - 2.0 * *pixel(picture, x, y) +
                               *pixel(picture, x + 1, y)));
    return most / *pixel(picture, (from + to) / 2, y);
}

static void a_curved_mesh_shows_no_facets(void **state) {
    const material any = {{0}, 1, PATTERN_PLAIN, {0}};
    elem_lamp lamp = lamp_at(2, 0, 2);
    mat4 camera, projection;
    scene s;
    scene_open(&s, el);
    assert_non_null(elem_firelight_create(el, NULL));
    assert_ok(elem_set_lamps(el, &lamp, 1));
    framebuffer target = target_make(160, 16, GL_RGBA16, GL_DEPTH_COMPONENT32F, 0);
    elem_view view = view_look((vec3){0, 0, 5}, (vec3){0, 0, 0}, 0.02f);
    memcpy(camera, view.view, sizeof camera);
    memcpy(projection, view.projection, sizeof projection);
    glm_mat4_mul(projection, camera, camera);
    scene_begin_depth(&s, camera[0]);
    scene_shape(&s, &s.cylinder, GLM_VEC3_ZERO, (vec3){0.4f, 1, 0.4f}, &any);
    glClearBufferfv(GL_COLOR, 0, (vec4){0.2f, 0.2f, 0.2f, 1});
    assert_ok(elem_draw(el, &view));
    assert_below(roughness_of_row(image_read(&target), 8, 50, 120), 0.01);
    scene_close(&s);
}

/* The floor beside a box and a low step is lit as it is without them. */
static void edges_have_no_halo(void **state) {
    const float grey = 0.15f;
    elem_lamp lamp = lamp_at(1, 0.5f, 1);
    assert_non_null(elem_firelight_create(el, NULL));
    assert_ok(elem_set_lamps(el, &lamp, 1));
    framebuffer target = target_make(128, 96, GL_RGBA16, GL_DEPTH_COMPONENT32F, 0);
    elem_view view = view_look((vec3){0.5f, 1.5f, 2}, (vec3){0, 0, 0}, 0.5f);
    image bare = lit_floor(&target, &view, grey);
    target_clear(0, 0, 0);
    host_box(&view, (vec3){0, -1, 0}, (vec3){30, 1, 30}, (vec3){grey, grey, grey});
    host_box(&view, (vec3){-0.3f, 0.1f, 0}, (vec3){0.15f, 0.1f, 0.15f}, GLM_VEC3_ZERO);
    host_box(&view, (vec3){0.3f, 0, 0}, (vec3){0.15f, 0.03f, 0.15f}, GLM_VEC3_ZERO);
    assert_ok(elem_draw(el, &view));
    image drawn = image_read(&target);
    int wrong = 0;
    for (int i = 0; i < 128 * 96 * 4; i += 4)
        wrong += drawn.rgba[i] > 0 && fabs(drawn.rgba[i] / bare.rgba[i] - 1) > 0.01;
    assert_int_equal(wrong, 0);
}

static void refuses_bad_input(void **state) {
    elem_firelight *firelight = elem_firelight_create(el, NULL);
    elem_firelight_params params = {NAN, 1};
    assert_refused(elem_firelight_update(firelight, &params), "params.strength is NaN");
    elem_lamp lamp = lamp_at(0, 1, 0);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    target_make(8, 8, GL_RGBA8, 0, 0);
    elem_view view = view_look((vec3){0, 5, 6}, (vec3){0, 0, 0}, 0.8f);
    assert_refused(elem_firelight_draw(firelight, &view), "no depth");
}

RUN_TESTS(TEST(floor_follows_the_lamps_formula), TEST(finished_target_matches_the_float_one),
          TEST(a_curved_mesh_shows_no_facets), TEST(edges_have_no_halo), TEST(refuses_bad_input))
