/* Light by the height of a thing, and sky, air and fog by the height of the eye. */
#include "support/fog_stage.h"

static elem_sky *sky_under(float degrees) {
    elem_sky *sky = elem_sky_create(el, &(elem_sky_desc){.size = 64});
    elem_sky_params p = elem_sky_defaults();
    glm_vec3_copy((vec3){0, sinf(glm_rad(degrees)), cosf(glm_rad(degrees))}, p.sun_direction);
    assert_ok(elem_sky_update(sky, &p));
    return sky;
}

static void valley_fog(float visibility) {
    elem_fog_params p = elem_fog_defaults();
    p.visibility = visibility;
    assert_ok(elem_fog_update(stage_fog(16, 16), &p));
}

static elem_light light_at(float height) {
    return elem_get_light_at(el, (vec3){0, height, 0}, NULL);
}

static image seen(const framebuffer *target, float height, float pitch, float fov) {
    framebuffer_bind(target);
    elem_view view = view_look((vec3){0, height, 0}, (vec3){0, height + 1e4f * pitch, -1e4f}, fov);
    return stage_render((stage){0}, target, &view, 0);
}

/* The planet's shadow ends at R (1 / cos(depression) - 1): 3,880 m for 2 degrees, give or take the
 * sun's radius, which makes that 2,900 to 5,000. */
static void peaks_keep_the_sun_above_the_planets_shadow(void **state) {
    sky_under(-2);
    assert_near(elem_get_light(el).color[0] + light_at(2800).color[0], 0, 0);
    assert_above(light_at(5000).color[0], light_at(5000).ambient_up[0]);
    assert_above(light_at(5000).color[0], 5 * light_at(5000).color[2]);
    assert_ok(elem_set_ground(el, 3000));
    assert_near(light_at(5000).color[0], 0, 0);
    assert_refused((elem_get_light_at(el, (vec3){0, NAN, 0}, NULL), 1), "position");
}

static void hills_above_a_fog_keep_the_sun(void **state) {
    sky_under(20);
    assert_ok(elem_set_exposure(el, 5e-5f, 0));
    elem_light clear = light_at(600);
    valley_fog(50);
    assert_below(elem_get_light(el).color[1], 0.01 * clear.color[1]);
    assert_near(light_at(600).color[1] / clear.color[1], 1, 0.005);
    assert_above(light_at(600).ambient_down[1], 1.3 * clear.ambient_down[1]); /* off the fog */
}

static void shaders_agree_with_the_cpu_at_every_height(void **state) {
    sky_under(10);
    valley_fog(150);
    framebuffer target = target_make(64, 1, GL_RGBA32F, 0, 0);
    GLuint array,
        program = program_make("void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID "
                               ">> 1) * 4.0 - 1.0, 0, 1); }",
                               elem_glsl(el),
                               "out vec4 o; void main() { vec3 p = vec3(0, exp2(gl_FragCoord.x / "
                               "4.0), 0), n = vec3(0, 1, 0);"
                               " o = vec4(elem_sun(p, n).g, elem_ambient_at(p, n).g, 0, 1); }");
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    for (int high = 0; high < 2; high++) {
        vec3 eye = {0, high ? 3000 : 2, 0};
        elem_view view = view_look(eye, (vec3){9, 0, 0}, 1);
        assert_ok(elem_bind(el, &view, program, 0, 2));
        glUseProgram(program);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        image row = image_read(&target);
        double worst = 0;
        for (int x = 0; x < 64; x++) {
            elem_light light = elem_get_light_at(el, (vec3){0, exp2f((x + 0.5f) / 4), 0}, eye);
            worst = fmax(worst, (fabsf(pixel(row, x, 0)[0] - light.color[1]) +
                                 fabsf(pixel(row, x, 0)[1] - light.ambient_up[1])) /
                                    (light.color[1] + light.ambient_up[1]));
        }
        assert_below(worst, 0.08);
    }
    assert_below(elem_get_exposure_at(el, (vec3){0, 3000, 0}), 0.8 * elem_get_exposure(el));
}

/* The cubemap of a ground at 3 km is checked against the path tracer in test_sky.c. */
static void a_high_eye_sees_the_sky_of_its_altitude(void **state) {
    elem_sky *sky = sky_under(30);
    assert_ok(elem_set_exposure(el, 5e-5f, 0));
    framebuffer target = target_float(8, 8);
    image ground = seen(&target, 2, 1, 1), climbed = seen(&target, 3000, 1, 1);
    assert_below(image_mean(climbed), 0.8 * image_mean(ground));
    assert_near(image_max_difference(seen(&target, 2, 1, 1), ground), 0, 0); /* no history */
    elem_sky_params p = elem_sky_get_params(sky);
    p.altitude += 3000;
    assert_ok(elem_sky_update(sky, &p));
    assert_below(image_max_difference(seen(&target, 0, 1, 1), climbed), 0.01 * image_mean(climbed));
}

static void a_walker_rebuilds_nothing_and_a_flyer_two_small_tables(void **state) {
    sky_under(30);
    elem_air_create(el, NULL);
    framebuffer target = target_float(8, 8);
    seen(&target, 2, 0, 1);
    spy.dispatches = 0;
    seen(&target, 25, 0, 1);
    assert_int_equal(spy.dispatches, 0);
    seen(&target, 900, 0, 1);
    seen(&target, 900.1f, 0, 1);
    assert_int_equal(spy.dispatches, 2);
}

static void a_climb_to_orbit_has_no_pop_and_the_fog_lies_on_the_planet(void **state) {
    sky_under(30);
    valley_fog(1000);
    framebuffer target = target_float(4, 16);
    double worst = 0;
    for (int i = 0; i < 62; i++) {
        float height = 25 * powf(1.17f, i); /* up to 360 km */
        image before = image_finish(seen(&target, height, -0.3f, 1.5f));
        image after = image_finish(seen(&target, height * 1.003f, -0.3f, 1.5f));
        worst = fmax(worst, 255 * image_rms_difference(before, after));
    }
    assert_below(worst, 1.5);
    image misty = seen(&target, 4e5f, -3, 0.2f);
    assert_near(image_mean(seen(&target, 4e5f, 0, 0.2f)), 0, 1e-4);
    assert_ok(elem_enable(el, elem_get_fog(el), 0));
    assert_between(image_mean(misty) / image_mean(seen(&target, 4e5f, -3, 0.2f)), 1, 1.4);
}

/* Over a black planet the sky's own march gives the light of the air before a black floor. */
static void air_from_high_up_matches_the_sky_and_has_no_ring(void **state) {
    elem_sky *sky = sky_under(50);
    elem_sky_params p = elem_sky_get_params(sky);
    glm_vec3_zero(p.ground_albedo);
    p.aerosol_depth = 0.15f;
    assert_ok(elem_sky_update(sky, &p));
    elem_air_create(el, NULL);
    framebuffer target = target_make(1, 64, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    static const float heights[] = {2e3f, 1e4f, 1e5f, 4e5f};
    for (int i = 0; i < 4; i++) {
        float h = heights[i],
              reach = fminf(1.5f * h, 2e4f); /* past that the floor is off the sphere */
        elem_view view = view_look((vec3){0, h, 0}, (vec3){0, 0, -0.4f * reach}, 0.5f * reach / h);
        stage_depth_range(&view, h / 2, 4 * h);
        image planet = stage_render((stage){0}, &target, &view, 0);
        image floor = stage_render(STAGE({{0, -100, 0}, {9e4f, 100, 9e4f}}), &target, &view, 0);
        assert_below(image_max_difference(floor, planet) / image_mean(planet), 0.08);
    }
}

RUN_TESTS(TEST(peaks_keep_the_sun_above_the_planets_shadow), TEST(hills_above_a_fog_keep_the_sun),
          TEST(shaders_agree_with_the_cpu_at_every_height),
          TEST(a_high_eye_sees_the_sky_of_its_altitude),
          TEST(a_walker_rebuilds_nothing_and_a_flyer_two_small_tables),
          SLOW_TEST(a_climb_to_orbit_has_no_pop_and_the_fog_lies_on_the_planet),
          TEST(air_from_high_up_matches_the_sky_and_has_no_ring))
