/* The shadow map as a host's own shader sees it through elem_sun. */
#include "support/fog_stage.h"

static const stage_box parts[] = {{{0, -1, 0}, {200, 1, 200}},
                                  {{1, 2, -3}, {1, 2, 0.5f}},
                                  {{-5, 3, -14}, {2, 3, 1}},
                                  {{7, 3, -26}, {3, 3, 1}}};
static const stage yard = {parts, 4};
static const double sun[3] = {0.48, 0.6, -0.64};

/* The main light on the ground, over a square around (0, 0, -15), with north up. */
static image lit_ground(float half_width) {
    framebuffer target = target_float(96, 96);
    elem_view view = view_from_above((vec3){0, 0, -15}, half_width);
    GLuint array,
        program =
            program_make("uniform float reach;\nout vec3 p;\n"
                         "void main() {\n"
                         "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;\n"
                         "    p = vec3(corner.x * reach, 0.0, -15.0 - corner.y * reach);\n"
                         "    gl_Position = vec4(corner, 0.0, 1.0);\n"
                         "}\n",
                         elem_glsl(el),
                         "in vec3 p;\nout vec4 color;\n"
                         "void main() { color = vec4(elem_sun(p, vec3(0.0, 1.0, 0.0)), 1.0); }\n");
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "reach"), half_width);
    assert_ok(elem_bind(el, &view, program, 0, 0));
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glUseProgram(0);
    glDeleteVertexArrays(1, &array);
    glDeleteProgram(program);
    return image_read(&target);
}

static int sees_sun(double x, double z) {
    return isinf(stage_hit(yard, (double[3]){x, 1e-3, z}, sun));
}

/* Within the view, and over half a metre from a shadow's edge, the light is exact. */
static void check_shadows(elem_shadow *shadow) {
    stage_light((vec3){sun[0], sun[1], sun[2]}, 1, 0);
    target_float(96, 64);
    elem_view view = view_look((vec3){0, 2, 3}, (vec3){0, 1, -10}, 1);
    assert_ok(elem_fit_shadow(el, &view, 36, shadow));
    stage_cast(yard, shadow);
    image drawn = lit_ground(16);
    double worst = 0, shaded = 0;
    for (int i = 0; i < 96 * 96; i++) {
        int column = i % 96, row = i / 96, lit = 0;
        double x = (column - 47.5) / 3, z = -15 - (row - 47.5) / 3;
        for (int corner = 0; corner < 4; corner++)
            lit += sees_sun(x + (corner & 1 ? 0.5 : -0.5), z + (corner & 2 ? 0.5 : -0.5));
        if (lit % 4 == 0 && lit == 4 * sees_sun(x, z) && fabs(x) < 0.8 * (3 - z)) {
            worst = fmax(worst, fabs(drawn.rgba[4 * i] - lit / 4.0));
            shaded += lit == 0;
        }
    }
    assert_true(shaded > 300);
    assert_below(worst, 0.02);
}

static void every_convention_gives_the_same_shadows(void **state) {
    for (int i = 0; i < 8; i++) {
        elem_shadow shadow = elem_shadow_defaults();
        shadow.texture =
            stage_depth_texture(i % 3 ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT16, 1024, 0);
        shadow.zero_to_one = i & 1;
        shadow.upper_left = i & 2;
        shadow.reversed_depth = i & 4;
        shadow.softness = i % 3 * 0.5f;
        GLint mode = i < 4 ? GL_NONE : GL_COMPARE_REF_TO_TEXTURE, after;
        glTextureParameteri(shadow.texture, GL_TEXTURE_COMPARE_MODE, mode);
        glTextureParameteri(shadow.texture, GL_TEXTURE_COMPARE_FUNC, GL_NEVER);
        check_shadows(&shadow);
        glGetTextureParameteriv(shadow.texture, GL_TEXTURE_COMPARE_MODE, &after);
        assert_int_equal(after, mode);
        glDeleteTextures(1, &shadow.texture);
    }
}

static void four_cascades_in_an_atlas_or_an_array(void **state) {
    for (int layers = 0; layers <= 4; layers += 4) {
        elem_shadow shadow = elem_shadow_defaults();
        shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT24, layers ? 768 : 1536, layers);
        shadow.cascade_count = 4;
        for (int i = 0; i < 4; i++) {
            const float quarter[4] = {i & 1 ? 0.5f : 0, i & 2 ? 0.5f : 0, 0.5f, 0.5f};
            if (!layers)
                memcpy(shadow.cascades[i].region, quarter, sizeof quarter);
            shadow.cascades[i].layer = 3 - i;
        }
        check_shadows(&shadow);
        glDeleteTextures(1, &shadow.texture);
    }
}

static void beyond_the_map_is_lit_with_a_soft_edge(void **state) {
    elem_shadow shadow = elem_shadow_defaults();
    shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT16, 16, 0);
    const float downward[16] = {
        [0] = 0.025f, [6] = -0.02f, [9] = -0.025f, [13] = -0.375f, [15] = 1};
    memcpy(shadow.cascades[0].matrix, downward, sizeof downward);
    stage_light(GLM_YUP, 1, 0);
    stage_cast(STAGE({{0, 9, 0}, {500, 1, 500}}), &shadow);
    image drawn = lit_ground(48);
    assert_near(pixel(drawn, 48, 48)[0], 0, 0);
    assert_near(pixel(drawn, 95, 48)[0], 1, 0);
    for (int x = 1; x < 96; x++)
        assert_true(fabs(pixel(drawn, x, 48)[0] - pixel(drawn, x - 1, 48)[0]) < 0.25);
    assert_ok(elem_set_shadow(el, NULL));
    assert_near(image_mean(lit_ground(48)), 1, 0);
    glDeleteTextures(1, &shadow.texture);
}

static void ground_does_not_shade_itself_at_any_hour(void **state) {
    elem_shadow shadow = elem_shadow_defaults();
    shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT16, 256, 0);
    for (int i = 0; i < 9; i++) {
        stage_light((vec3){0.6f * (i < 8), 0.02f * powf(2, i), 0.8f * (i < 8)}, 1, 0);
        target_float(8, 8);
        elem_view view = view_look((vec3){0, 2, 3}, (vec3){0, 1, -10}, 1);
        shadow.softness = i % 3;
        assert_ok(elem_fit_shadow(el, &view, 40, &shadow));
        stage_cast(STAGE(parts[0]), &shadow);
        assert_above(image_mean(lit_ground(16)), 0.999);
    }
    glDeleteTextures(1, &shadow.texture);
}

static void fitted_matrix_holds_the_view_and_moves_in_texels(void **state) {
    elem_shadow shadow = elem_shadow_defaults();
    shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT16, 512, 0);
    stage_light((vec3){sun[0], sun[1], sun[2]}, 1, 0);
    target_float(16, 9);
    float first_scale = 0;
    for (int i = 0; i < 50; i++) {
        vec3 eye = {test_random(-50, 50), test_random(1, 9), test_random(-50, 50)};
        elem_view view = view_look(eye, GLM_VEC3_ZERO, 1);
        assert_ok(elem_fit_shadow(el, &view, 30, &shadow));
        const float *m = shadow.cascades[0].matrix;
        first_scale = i == 0 ? m[0] : first_scale;
        assert_true(m[0] == first_scale);
        assert_true(fabs(remainder(m[12] * 256, 1)) + fabs(remainder(m[13] * 256, 1)) < 1e-3);
        double origin[3], ray[3];
        view_ray(&view, i & 1 ? 15 : 0, i & 2 ? 8 : 0, origin, ray);
        double t = -30 / glm_vec3_dot((vec3){ray[0], ray[1], ray[2]}, eye) * glm_vec3_norm(eye);
        for (int row = 0; row < 3; row++) {
            double clip = m[12 + row];
            for (int k = 0; k < 3; k++)
                clip += m[4 * k + row] * (origin[k] + t * ray[k]);
            assert_true(fabs(clip) < (row < 2 ? 0.88 : 1));
        }
    }
    glDeleteTextures(1, &shadow.texture);
}

/* The yard in shadowed fog with a volume, for a host whose world is `to_host` times ours. */
static image foggy_yard(mat4 to_host) {
    stage_box boxes[4];
    elem_fog_volume mist = elem_fog_volume_defaults();
    vec3 toward_sun = {sun[0], sun[1], sun[2]};
    for (int i = 0; i < 4; i++) {
        glm_mat4_mulv3(to_host, (float *)parts[i].center, 1, boxes[i].center);
        glm_mat4_mulv3(to_host, (float *)parts[i].half, 0, boxes[i].half);
        glm_vec3_abs(boxes[i].half, boxes[i].half);
    }
    glm_mat4_mulv3(to_host, (vec3){-2, 1, -6}, 1, mist.center);
    glm_vec3_copy(boxes[2].half, mist.half_extents);
    mist.yaw = 0.7f;
    mist.density = 0.5f;
    glm_mat4_mulv3(to_host, toward_sun, 0, toward_sun);
    stage_light(toward_sun, 3, 0.1f);
    elem_fog *fog = stage_fog(32, 24);
    elem_fog_params params = stage_even_fog(60);
    assert_ok(elem_fog_update(fog, &params));
    assert_ok(elem_fog_set_volumes(fog, &mist, 1));

    framebuffer target = target_float(32, 24);
    elem_view view = view_look((vec3){0.1f, 2.2f, 3}, (vec3){0, 1, -10}, 1);
    mat4 to_eye, from_host;
    memcpy(to_eye, view.view, sizeof to_eye);
    glm_mat4_inv_precise(to_host, from_host);
    glm_mat4_mul(to_eye, from_host, to_eye);
    memcpy(view.view, to_eye, sizeof to_eye);
    elem_shadow shadow = elem_shadow_defaults();
    shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT24, 1024, 0);
    assert_ok(elem_fit_shadow(el, &view, 36 * to_host[0][0], &shadow));
    stage_cast((stage){boxes, 4}, &shadow);
    image drawn = stage_render((stage){boxes, 4}, &target, &view, 0);
    glDeleteTextures(1, &shadow.texture);
    return drawn;
}

static void far_z_up_world_in_centimetres_gets_the_same_shafts(void **state) {
    image plain = foggy_yard(GLM_MAT4_IDENTITY);
    elem_desc desc = test_desc();
    desc.up[2] = 1;
    desc.meters_per_unit = 0.01f;
    elem_destroy(el);
    el = elem_create(&desc);
    assert_ok(elem_set_origin(el, 1e8, -3e7, 5e4));
    mat4 to_host = {{100, 0, 0, 0}, {0, 0, 100, 0}, {0, -100, 0, 0}, {0, 0, 0, 1}};
    assert_below(image_rms_difference(foggy_yard(to_host), plain) / image_mean(plain), 0.01);
}

static void refuses_bad_input(void **state) {
    elem_shadow shadow = elem_shadow_defaults();
    assert_refused(elem_set_shadow(el, &shadow), "shadow.texture 0 is not");
    GLuint color = shadow.texture = stage_depth_texture(GL_RGBA8, 4, 0);
    assert_refused(elem_set_shadow(el, &shadow), "no depth format");
    shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT16, 4, 1);
    assert_refused(elem_set_shadow(el, &shadow), "cascades[0].matrix is singular");
    target_float(8, 8);
    elem_view view = view_look((vec3){0, 2, 3}, GLM_VEC3_ZERO, 1);
    memcpy(shadow.cascades[0].matrix, view.projection, sizeof view.projection);
    assert_refused(elem_set_shadow(el, &shadow), "not orthographic");
    shadow.cascade_count = 2;
    assert_refused(elem_set_shadow(el, &shadow), "cascades[1].layer");
    shadow.cascade_count = 5;
    assert_refused(elem_set_shadow(el, &shadow), "past the limit");
    shadow.cascade_count = 1;
    shadow.cascades[0].region[0] = 0.5f;
    assert_refused(elem_set_shadow(el, &shadow), "region");
    shadow.cascades[0].region[0] = 0;
    assert_refused(elem_fit_shadow(el, &view, 0, &shadow), "distance");
    assert_refused(elem_fit_shadow(el, &view, 9, NULL), "shadow is NULL");
    assert_ok(elem_fit_shadow(el, &view, 9, &shadow));
    assert_ok(elem_set_shadow(el, &shadow));
    glDeleteTextures(2, (GLuint[]){shadow.texture, color});
    stage_fog(4, 4);
    assert_refused(elem_draw(el, &view), "shadow.texture was deleted");
}

RUN_TESTS(TEST(every_convention_gives_the_same_shadows),
          TEST(four_cascades_in_an_atlas_or_an_array), TEST(beyond_the_map_is_lit_with_a_soft_edge),
          TEST(ground_does_not_shade_itself_at_any_hour),
          TEST(fitted_matrix_holds_the_view_and_moves_in_texels),
          TEST(far_z_up_world_in_centimetres_gets_the_same_shafts), TEST(refuses_bad_input))
