/* The shared light, wind and tone curve, on the CPU and through the exported GLSL. */
#include "support/stage.h"

/* Evaluates a GLSL expression of `x`, which runs from 0 to 1 across a row of 64 pixels. */
static image evaluate(elem_context *context, const char *expression) {
    char source[512];
    snprintf(
        source, sizeof source,
        "out vec4 color;\nvoid main() { float x = gl_FragCoord.x / 64.0; color = vec4(%s, 1.0); }",
        expression);
    GLuint array, program = program_make(
                      "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0.25, "
                      "0.5) * 4.0 - 1.0; }",
                      elem_glsl(context), source);
    framebuffer target = target_make(64, 1, GL_RGBA32F, 0, 0);
    elem_view view = view_from_above((vec3){0, 0, 0}, 200);
    assert_ok(elem_bind(context, &view, program, 3, 5));
    glUseProgram(program);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return image_read(&target);
}

static void tone_curve_is_the_same_in_c_and_glsl(void **state) {
    image row = evaluate(el, "elem_tonemap(vec3(x * 5.0))");
    for (int x = 0; x < 64; x++)
        assert_near(pixel(row, x, 0)[0], elem_tonemap((x + 0.5f) / 64 * 5), 1e-5);
    assert_near(elem_tonemap(0.5f), 0.5, 1e-7);
    assert_near((elem_tonemap(0.602f) - 0.6) / 0.002, 1, 0.01);
    assert_near(elem_tonemap(4), 1, 1e-6);
    assert_below(elem_tonemap(3.9f), 0.9999);
}

static void hosts_light_reaches_its_shader_in_its_own_axes(void **state) {
    elem_desc desc = test_desc();
    desc.up[2] = 1;
    desc.meters_per_unit = 0.01f;
    elem_context *z_up = elem_create(&desc);
    elem_light light = {{0, 3, 4}, {2, 2, 2}, {0.4f, 0.4f, 0.4f}, {0.2f, 0.2f, 0.2f}};
    elem_lamp lamp = elem_lamp_defaults();
    lamp.position[2] = 200;
    lamp.range = 400;
    lamp.radius = 50;
    assert_ok(elem_set_light(z_up, &light));
    assert_ok(elem_set_lamps(z_up, &lamp, 1));
    assert_near(elem_get_light(z_up).direction[2], 0.8, 1e-6);
    const float *read = evaluate(z_up, "elem_sun_direction().y, elem_ambient(vec3(0, 0, 1)).r, "
                                       "elem_lamps(vec3(0), vec3(0, 0, 1)).r")
                            .rgba;
    assert_near(read[0], 0.6, 1e-5);
    assert_near(read[1], 0.4, 1e-5);
    assert_near(read[2], pow(1 - 1 / 16.0, 2) / 4.25, 1e-4);
    light.color[1] = NAN;
    assert_refused(elem_set_light(z_up, &light), "light.color[1] is NaN");
    assert_near(elem_get_light(z_up).color[1], 2, 0);
    assert_ok(elem_set_light(z_up, NULL));
    assert_near(elem_get_light(z_up).ambient_up[0], 0.1, 1e-7);
    elem_destroy(z_up);
}

static void spots_and_boxes_confine_a_lamp(void **state) {
    elem_lamp lamp = elem_lamp_defaults();
    lamp.position[1] = 2;
    lamp.direction[1] = -3;
    const char *floor = "elem_lamps(vec3(x * 4.0, 0, 0), vec3(0, 1, 0))";
    assert_ok(elem_set_lamps(el, &lamp, 1));
    image spot = evaluate(el, floor);
    lamp.direction[1] = 0;
    assert_ok(elem_set_lamps(el, &lamp, 1));
    image point = evaluate(el, floor);
    glm_vec3_copy((vec3){9, 9, 3}, lamp.box_half_extents);
    lamp.box_yaw = GLM_PI_2f;
    assert_ok(elem_set_lamps(el, &lamp, 1));
    image boxed = evaluate(el, floor);
    for (int x = 0; x < 64; x++) {
        double along = (x + 0.5) / 16, angle = atan2(along, 2), full = pixel(point, x, 0)[0];
        if (angle < 0.4 || angle > 0.6)
            assert_near(pixel(spot, x, 0)[0] / full, angle < 0.4, 1e-4);
        if (along < 3 || along > 3.05)
            assert_near(pixel(boxed, x, 0)[0] / full, along < 3, 1e-4);
    }
}

static void drift_integrates_the_wind_and_never_jumps(void **state) {
    double drift[3], again[3];
    assert_ok(elem_set_wind(el, &(elem_wind){{3, 0, -4}, 0}));
    assert_ok(elem_set_time(el, 100));
    assert_ok(elem_set_wind(el, &(elem_wind){{-1, 0, 0}, 0}));
    assert_ok(elem_set_time(el, 90));
    assert_ok(elem_get_drift(el, drift));
    assert_near(drift[0], 310, 1e-9);
    assert_near(drift[2], -400, 1e-9);
    assert_ok(elem_set_wind(el, &(elem_wind){{10, 0, 0}, 0.5f}));
    double slowest = 99, fastest = 0;
    for (int step = 1; step <= 6000; step++) {
        assert_ok(elem_set_time(el, 90 + step * 0.1));
        assert_ok(elem_get_drift(el, again));
        slowest = fmin(slowest, (again[0] - drift[0]) / 0.1);
        fastest = fmax(fastest, (again[0] - drift[0]) / 0.1);
        drift[0] = again[0];
    }
    assert_between(slowest, 5, 6);
    assert_between(fastest, 14, 15);
    assert_near(drift[0], 6310, 25);
    assert_ok(elem_set_drift(el, (double[]){1, 2, 3}));
    assert_ok(elem_get_drift(el, drift));
    assert_near(drift[2], 3, 0);
}

static void every_effect_stays_finite_at_any_exposure(void **state) {
    stage s = stage_on(el);
    stage_fill(&s);
    for (int i = 0; i < 3; i++) {
        assert_ok(elem_set_exposure(el, i ? 1e6f : 1, i == 2 ? 20 : 0));
        framebuffer target = target_float(STAGE_WIDTH, STAGE_HEIGHT);
        elem_view view = stage_view(&s);
        target_clear(0, 0, 0);
        stage_draw_host(&s, &view);
        assert_ok(elem_draw(el, &view));
        assert_true(image_is_sane(image_read(&target)));
    }
}

RUN_TESTS(SLOW_TEST(every_effect_stays_finite_at_any_exposure),
          TEST(tone_curve_is_the_same_in_c_and_glsl),
          TEST(hosts_light_reaches_its_shader_in_its_own_axes),
          TEST(spots_and_boxes_confine_a_lamp), TEST(drift_integrates_the_wind_and_never_jumps))
