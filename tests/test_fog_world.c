/* Fog and the world around it: the light on surfaces, the one ground, and what fails. */
#include "support/fog_stage.h"

static const stage_box ground = {{0, -1, 0}, {200, 1, 200}};

static elem_light sunny(void) {
    elem_sky_params air = elem_sky_defaults();
    glm_vec3_copy((vec3){0, 0.6f, 0.8f}, air.sun_direction);
    assert_ok(elem_sky_update(elem_sky_create(el, &(elem_sky_desc){.size = 32}), &air));
    return elem_get_light(el);
}

static elem_light light_under(elem_fog *fog, float visibility) {
    elem_fog_params params = elem_fog_get_params(fog);
    params.visibility = visibility;
    assert_ok(elem_fog_update(fog, &params));
    return elem_get_light(el);
}

static double on_ground(elem_light light, int channel) {
    return light.ambient_up[channel] + light.color[channel] * light.direction[1];
}

/* Photons through a slab of the default fog over a Lambertian ground: what lands, for each that
 * comes in at this cosine, or from the whole sky for 0. */
static double traced(double depth, double cosine, double ground_albedo) {
    const int photons = 20000;
    const double g = 0.5;
    double landed = 0;
    for (int i = 0; i < photons; i++) {
        double down = cosine > 0 ? cosine : sqrt(test_random(0, 1)), at = 0, weight = 1;
        while (weight > 1e-3 && (at -= down * log(test_random(1e-12, 1))) > 0)
            if (at >= depth) {
                landed += weight;
                weight *= ground_albedo;
                at = depth;
                down = -sqrt(test_random(0, 1));
            } else {
                double turn =
                    (1 + g * g - pow((1 - g * g) / (1 + g * test_random(-1, 1)), 2)) / 2 / g;
                down = down * turn + sqrt(fmax((1 - down * down) * (1 - turn * turn), 0)) *
                                         cos(test_random(0, 2 * GLM_PI));
                weight *= 0.95;
            }
    }
    return landed / photons;
}

static void light_moves_from_the_sun_to_the_ambient(void **state) {
    sunny();
    float exposure = elem_get_exposure(el);
    assert_ok(elem_set_exposure(el, exposure, 0));
    elem_light clear = elem_get_light(el), before = clear;
    elem_fog *fog = stage_fog(2, 2);
    assert_near(light_under(fog, INFINITY).color[1], clear.color[1], 0);
    static const float visibilities[] = {3000, 1000, 300, 100, 50};
    for (int i = 0; i < 5; i++) {
        elem_light light = light_under(fog, visibilities[i]);
        double depth = 0.8 * 60 * 3.912 / visibilities[i];
        double albedo = clear.ambient_down[1] / on_ground(clear, 1);
        double expected = 0.6 * clear.color[1] * traced(depth, 0.6, albedo) +
                          clear.ambient_up[1] * traced(depth, 0, albedo);
        assert_below(light.color[1], before.color[1]);
        assert_below(on_ground(light, 1), on_ground(before, 1));
        assert_above(light.ambient_up[1], clear.ambient_up[1]);
        assert_near(on_ground(light, 1) / expected, 1, 0.07);
        before = light;
    }
    assert_below(before.color[1], 0.05 * clear.color[1]);
    assert_ok(elem_set_exposure(el, 0, 0));
    /* The eye makes up for a part. */
    assert_between(elem_get_exposure(el) / exposure, 1.2,
                   on_ground(clear, 1) / on_ground(before, 1));

    elem_fog_params dust = elem_fog_get_params(fog);
    glm_vec3_copy((vec3){0.86f, 0.69f, 0.46f}, dust.albedo);
    assert_ok(elem_fog_update(fog, &dust));
    assert_below(on_ground(elem_get_light(el), 2), 0.7 * on_ground(elem_get_light(el), 0));
    assert_ok(elem_set_light(el, &clear));
    assert_near(elem_get_light(el).color[1], clear.color[1], 0);
}

/* A program that writes `color` in every pixel. */
static GLuint program_of(const char *color) {
    const char *corners =
        "#version 330\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1,"
        " gl_VertexID == 2 ? 3 : -1, 0, 1); }";
    const char *fragment[] = {"#version 330\n", elem_glsl(el),
                              "out vec4 o; void main() { o = vec4(", color, ", 1.0); }"};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, i ? 5 : 1, i ? fragment : &corners, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    return program;
}

static void shaders_get_the_same_light(void **state) {
    sunny();
    elem_fog *fog = stage_fog(2, 2);
    framebuffer target = target_float(1, 1);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    GLuint array,
        program =
            program_of("elem_ambient(vec3(0, 1, 0)).g, elem_sun(vec3(0), vec3(0, 1, 0)).g, 0");
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glUseProgram(program);
    for (int thick = 0; thick < 2; thick++) {
        elem_light light = light_under(fog, thick ? 50 : 1000);
        assert_ok(elem_bind(el, &view, program, 0, 0));
        glDrawArrays(GL_TRIANGLES, 0, 3);
        float *shown = image_read(&target).rgba;
        assert_near(shown[0] / light.ambient_up[1], 1, 0.03);
        assert_near(shown[1] / light.color[1], 1, 0.01);
    }
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteVertexArrays(1, &array);
}

static double sight_at(elem_fog *fog, float height) {
    return elem_fog_transmittance(fog, (vec3){0, height, 0}, (vec3){300, height, 0});
}

static void stands_on_the_worlds_ground_under_its_clouds(void **state) {
    elem_fog *fog = stage_fog(2, 2);
    elem_fog_params params = elem_fog_defaults();
    params.patchiness = 0;
    params.snow = 0.5f;
    assert_ptr_equal(elem_get_fog(el), fog);
    assert_ok(elem_fog_update(fog, &params));
    assert_near(sight_at(fog, 1500), 1, 1e-6);
    assert_ok(elem_set_ground(el, 1500));
    assert_near(sight_at(fog, 1500), exp(-3.912 * 0.3), 1e-4);
    assert_near(sight_at(fog, 2690), exp(-4.917e-3 * 150), 1e-4);
    assert_near(sight_at(fog, 2710), 1, 1e-6);
    elem_clouds_params clouds = elem_clouds_defaults();
    clouds.base_height = 900;
    clouds.cover = 0; /* or they would be in the line of sight too */
    assert_ok(elem_clouds_update(elem_clouds_create(el, NULL), &clouds));
    assert_near(sight_at(fog, 2410), 1, 1e-4);
    elem_fog_destroy(fog);
    assert_null(elem_get_fog(el));
}

static void parameters_survive_an_origin_shift(void **state) {
    elem_fog *fog = stage_fog(2, 2);
    elem_fog_params params = elem_fog_defaults();
    params.patchiness = 0;
    params.ground_height = params.center[0] = 10;
    params.fixed = 1;
    assert_ok(elem_fog_update(fog, &params));
    double before = sight_at(fog, 50);
    assert_ok(elem_set_origin(el, 5000, 512, 0));
    params = elem_fog_get_params(fog);
    assert_near(params.ground_height, -502, 0);
    assert_near(params.center[0], -4990, 0);
    assert_ok(elem_fog_update(fog, &params));
    assert_near(sight_at(fog, 50 - 512), before, 1e-6);
    params.fixed = 0;
    assert_ok(elem_fog_update(fog, &params));
    assert_ok(elem_set_origin(el, 4e9, 0, 0));
    params = elem_fog_get_params(fog);
    assert_ok(elem_fog_update(fog, &params));
}

static void volumes_changed_and_changed_back_are_not_uploaded(void **state) {
    elem_fog *fog = stage_fog(4, 4);
    elem_fog_volume here = elem_fog_volume_at(el, (vec3){0, 2, -3}), there = here;
    there.center[0] = 1;
    framebuffer target = target_float(4, 4);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    long uploads[4];
    for (int frame = 0; frame < 4; frame++) {
        spy.buffer_uploads = 0;
        if (frame == 2)
            assert_ok(elem_fog_set_volumes(fog, &there, 1));
        assert_ok(elem_fog_set_volumes(fog, frame == 3 ? &there : &here, 1));
        stage_render(STAGE(ground), &target, &view, 0);
        uploads[frame] = spy.buffer_uploads;
    }
    assert_int_equal(uploads[2], uploads[1]);
    assert_int_equal(uploads[3], uploads[1] + 1);
}

static void frame_is_drawn_without_a_deleted_shadow_map(void **state) {
    stage_fog(4, 4);
    stage_light(GLM_YUP, 2, 0.2f);
    framebuffer target = target_float(8, 8);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    image unshadowed = stage_render(STAGE(ground), &target, &view, 0);
    elem_shadow shadow = elem_shadow_defaults();
    shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT24, 16, 0);
    assert_ok(elem_fit_shadow(el, &view, 200, &shadow));
    stage_cast(STAGE({{0, 50, 0}, {900, 1, 900}}), &shadow);
    assert_above(image_max_difference(stage_render(STAGE(ground), &target, &view, 0), unshadowed),
                 0.01);
    glDeleteTextures(1, &shadow.texture);
    target_clear(0, 0, 0);
    stage_draw(STAGE(ground), &view, 0);
    assert_refused(elem_draw(el, &view), "shadow.texture was deleted");
    assert_near(image_max_difference(image_read(&target), unshadowed), 0, 0);
}

static int units_taken(const char *color) {
    GLuint program = program_of(color), sampler;
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    int taken = 0;
    glGenSamplers(1, &sampler);
    for (int unit = 0; unit < 32; unit++)
        glBindSampler(unit, sampler);
    assert_ok(elem_bind(el, &view, program, 3, 0));
    for (int unit = 31, bound; unit >= 0; unit--) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_SAMPLER_BINDING, &bound);
        taken |= ((GLuint)bound != sampler) << unit;
    }
    glDeleteSamplers(1, &sampler);
    glDeleteProgram(program);
    return taken;
}

static void bind_takes_only_the_units_that_its_program_reads(void **state) {
    stage_fog(4, 4);
    target_float(4, 4);
    assert_int_equal(units_taken("elem_sun_direction()"), 0);
    assert_int_equal(units_taken("elem_ambient(vec3(0, 1, 0))"), 1 << 3);
    assert_int_equal(units_taken("elem_fog_to(vec3(1)).rgb"), 1 << 3);
}

static void bind_fails_after_a_failed_link(void **state) {
    target_float(4, 4);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    GLuint program = program_of("elem_fog_to(vec3(1)).rgb"), unlinked = glCreateProgram();
    assert_refused(elem_bind(el, &view, unlinked, 0, 0), "not a linked program");
    faults.link = 1; /* one of the fog's, which is not waited for until its first use */
    stage_fog(4, 4);
    assert_refused(elem_bind(el, &view, program, 0, 0), "density.comp");
    glDeleteProgram(program);
    glDeleteProgram(unlinked);
}

RUN_TESTS(TEST(light_moves_from_the_sun_to_the_ambient), TEST(shaders_get_the_same_light),
          TEST(stands_on_the_worlds_ground_under_its_clouds),
          TEST(parameters_survive_an_origin_shift),
          TEST(volumes_changed_and_changed_back_are_not_uploaded),
          TEST(frame_is_drawn_without_a_deleted_shadow_map),
          TEST(bind_takes_only_the_units_that_its_program_reads),
          TEST(bind_fails_after_a_failed_link))
