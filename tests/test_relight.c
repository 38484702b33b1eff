#include "support/support.h"

static const elem_light day = {
    {0.48f, 0.6f, 0.64f}, {0.7f, 0.65f, 0.6f}, {0.2f, 0.25f, 0.3f}, {0.1f, 0.1f, 0.1f}};
static const elem_light night = {
    {0.48f, 0.6f, 0.64f}, {0.03f, 0.04f, 0.06f}, {0.004f, 0.005f, 0.01f}, {0.002f, 0.002f, 0.002f}};
static const elem_light sky_alone = {{0, 1, 0}, {0, 0, 0}, {1, 1, 1}, {1, 1, 1}};
static vec3 grey = {0.6f, 0.6f, 0.6f};

static elem_relight *relight;
static elem_relight_params params;

static void begin(const elem_light *light, float occlusion) {
    assert_non_null(relight = elem_relight_create(el, NULL));
    params = elem_relight_defaults();
    params.occlusion = occlusion;
    assert_ok(elem_relight_update(relight, &params));
    assert_ok(elem_set_light(el, light));
}

static void draw_floor(const elem_view *view, vec3 color) {
    target_clear(0, 0, 0);
    host_box(view, (vec3){0, -1, 0}, (vec3){400, 1, 400}, color);
}

static image relit(const framebuffer *target, const elem_view *view) {
    assert_ok(elem_relight_update(relight, &params));
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

static float *pixel_at(image picture, const elem_view *view, vec3 point) {
    mat4 camera, projection;
    vec3 window;
    memcpy(camera, view->view, sizeof camera);
    memcpy(projection, view->projection, sizeof projection);
    glm_mat4_mul(projection, camera, camera);
    glm_project(point, camera, (vec4){0, 0, picture.width, picture.height}, window);
    return pixel(picture, (int)window[0], (int)window[1]);
}

/* A plane through the origin. `result` ends its fragment shader. */
static GLuint plane_program(const char *snippet, const char *result) {
    char source[1024];
    snprintf(
        source, sizeof source,
        "in vec3 p; uniform vec3 normal; out vec4 color;\n"
        "void main() {\n"
        "    vec3 n = normal, paint = vec3(0.8, 0.6, 0.4), albedo = vec3(0.604, 0.319, 0.133);\n"
        "    float roughness = 0.75;\n"
        "    %s\n}\n",
        result);
    return program_make(
        "uniform mat4 view, projection; uniform vec3 normal; out vec3 p;\n"
        "void main() {\n"
        "    vec3 u = normalize(cross(normal, vec3(0.6, 0.0, -0.8)));\n"
        "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 200.0 - 100.0;\n"
        "    p = corner.x * u + corner.y * cross(normal, u);\n"
        "    gl_Position = projection * (view * vec4(p, 1.0));\n}\n",
        snippet, source);
}

static void draw_plane(GLuint program, const elem_view *view, vec3 normal) {
    GLuint array;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, view->projection);
    glUniform3fv(glGetUniformLocation(program, "normal"), 1, normal);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glEnable(GL_DEPTH_TEST);
    target_clear(0, 0, 0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDeleteVertexArrays(1, &array);
}

static void planes_are_within_six_codes_of_elem_shade(void **state) {
    vec3 normals[3] = {{0, 1, 0}, {0, 0, 1}, {0.36f, 0.8f, 0.48f}};
    elem_lamp lamp = elem_lamp_at(el, (vec3){0.5f, 1, 1});
    elem_ground *ground = elem_ground_create(el, NULL);
    begin(&day, elem_relight_defaults().occlusion);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    GLuint flat = plane_program(NULL, "color = vec4(paint, 1.0);");
    GLuint shaded =
        plane_program(elem_glsl(el), "elem_weathered(p, n, albedo, roughness);\n"
                                     "vec3 lit = elem_shade(p, n, albedo, roughness);\n"
                                     "color = vec4(elem_finish(lit, gl_FragCoord.xy), 1.0);");
    framebuffer target = target_bytes(96, 64);
    elem_view view = view_look((vec3){1, 4, 5}, (vec3){0, 0, 0}, 0.6f);
    for (int i = 0; i < 12; i++) {
        elem_ground_params weather = elem_ground_defaults();
        weather.wetness = i / 3 == 1 ? 0.8f : 0;
        weather.snow = i / 3 == 2 ? 0.6f : 0;
        weather.dust = i / 3 == 3 ? 0.6f : 0;
        assert_ok(elem_ground_update(ground, &weather));
        assert_ok(elem_bind(el, &view, shaded, 0, 0));
        draw_plane(shaded, &view, normals[i % 3]);
        image wanted = image_read(&target);
        assert_ok(elem_set_time(el, 0.001 * (i + 1)));
        draw_plane(flat, &view, normals[i % 3]);
        assert_below(image_max_difference(relit(&target, &view), wanted) * 255, 6);
    }
}

/* The lens has the pixels of a 1080p picture. The reference has float depth and a far near plane.
 */
static void coarse_depth_shows_no_facets_or_noise(void **state) {
    vec3 normals[3] = {{0, 1, 0}, {0, 0, 1}, {0.36f, 0.8f, 0.48f}};
    GLuint flat = plane_program(NULL, "color = vec4(paint, 1.0);");
    begin(&day, elem_relight_defaults().occlusion);
    for (int i = 0; i < 6; i++) {
        image pictures[2];
        for (int coarse = 0; coarse < 2; coarse++) {
            framebuffer target = target_make(
                128, 96, GL_RGBA8, coarse ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT32F, i / 3 * 4);
            elem_view view = view_look((vec3){30, 20, 90}, (vec3){0, 0, 0}, 1);
            mat4 lens;
            glm_perspective(0.085f, 128 / 96.0f, coarse ? 0.01f : 20, 1000, lens);
            memcpy(view.projection, lens, sizeof lens);
            draw_plane(flat, &view, normals[i % 3]);
            pictures[coarse] = relit(&target, &view);
        }
        assert_below(image_rms_difference(pictures[0], pictures[1]) * 255, 1.5);
        assert_below(image_max_difference(pictures[0], pictures[1]) * 255, 6);
    }
}

/* At the foot of a wall half the sky is hidden, and a little less by what is within the radius. */
static void corners_darken_evenly_and_nothing_else_does(void **state) {
    begin(&sky_alone, 1);
    framebuffer target = target_float(384, 256);
    elem_view view = view_look((vec3){0, 6, 7}, (vec3){0, 0, 1}, 0.8f);
    image pictures[2];
    for (int i = 0; i < 2; i++) {
        params.occlusion = i * elem_relight_defaults().occlusion;
        draw_floor(&view, grey);
        host_box(&view, (vec3){0, 5, -1}, (vec3){50, 5, 1}, grey);
        host_box(&view, (vec3){0, 3, 5.3f}, (vec3){0.2f, 0.1f, 0.1f}, grey); /* high in front */
        pictures[i] = relit(&target, &view);
    }
    double low = 1, high = 0;
    for (int i = -20; i <= 20; i++) {
        vec3 foot = {0.06f * i, 0, 0.2f}, open = {0.04f * i, 0, 3.3f + 0.01f * i};
        double share = *pixel_at(pictures[1], &view, foot) / *pixel_at(pictures[0], &view, foot);
        low = fmin(low, share);
        high = fmax(high, share);
        assert_near(*pixel_at(pictures[1], &view, open) / *pixel_at(pictures[0], &view, open), 1,
                    0.005);
    }
    assert_between(low, 0.5, 0.65);
    assert_below(high - low, 0.01);
}

static image boxes(int scale, int samples) {
    framebuffer target =
        target_make(96 * scale, 64 * scale, GL_RGBA8, GL_DEPTH24_STENCIL8, samples);
    elem_view view = view_look((vec3){-3, 2.5f, 5}, (vec3){0, 0.8f, 0}, 0.7f);
    draw_floor(&view, (vec3){0.4f, 0.6f, 0.3f});
    host_box(&view, (vec3){-0.8f, 0.7f, 0}, (vec3){0.7f, 0.7f, 0.7f}, (vec3){1, 1, 1});
    host_box(&view, (vec3){1.5f, 1.6f, 0}, (vec3){0.4f, 1.6f, 0.4f}, (vec3){0.9f, 0.1f, 0.1f});
    return image_shrink(relit(&target, &view), scale);
}

static void creases_and_silhouettes_are_antialiased(void **state) {
    begin(&day, 0);
    for (int i = 0; i < 2; i++) {
        assert_ok(elem_set_light(el, i ? &night : &day));
        image wanted = boxes(4, 0), many = boxes(1, 4), one = boxes(1, 0);
        assert_below(image_rms_difference(many, wanted) / image_rms_difference(one, wanted), 0.5);
        double jagged = image_max_difference(one, wanted);
        int stray = 0; /* at the tip of a face, where no neighbour shows its plane */
        for (int k = 0; k < 96 * 64; k++)
            stray += glm_vec3_distance(many.rgba + 4 * k, wanted.rgba + 4 * k) > 0.7 * jagged;
        assert_below(stray, 4);
    }
}

/* The largest change between neighbouring pixels across a ball is a step from face to face. */
static void a_curved_mesh_is_smoothed(void **state) {
    const material any = {{0}, 1, PATTERN_PLAIN, {0}};
    double steps[2] = {0, 0};
    mat4 camera, projection;
    scene s;
    scene_open(&s, el);
    begin(&day, 0);
    framebuffer target = target_float(160, 160);
    elem_view view = view_look((vec3){-4, 0, 3}, (vec3){0, 0, 0}, 0.3f);
    memcpy(camera, view.view, sizeof camera);
    memcpy(projection, view.projection, sizeof projection);
    glm_mat4_mul(projection, camera, camera);
    for (int i = 0; i < 2; i++) {
        params.smoothing = i * elem_relight_defaults().smoothing;
        scene_begin_depth(&s, camera[0]);
        target_clear(0, 0, 0);
        scene_shape(&s, &s.sphere, (vec3){0, 0, 0}, (vec3){1, 1, 1}, &any);
        glClearBufferfv(GL_COLOR, 0, (vec4){0.5f, 0.5f, 0.5f, 1});
        image picture = relit(&target, &view);
        for (int x = 40; x < 120; x++)
            steps[i] = fmax(steps[i], fabs(*pixel(picture, x + 1, 75) - *pixel(picture, x, 75)));
    }
    assert_below(steps[1] / steps[0], 0.35);
    scene_close(&s);
}

static void a_fixed_light_is_replaced(void **state) {
    static const char *const results[3] = {
        "color = vec4(paint, 1.0);",
        "color = vec4(paint * (0.3 + 0.6 * dot(n, vec3(-0.6, 0.8, 0.0))), 1.0);",
        "albedo *= 0.3 + 0.6 * dot(n, vec3(-0.6, 0.8, 0.0));\n"
        "color = vec4(1.055 * pow(albedo, vec3(1.0 / 2.4)) - 0.055, 1.0);"};
    const elem_light own = {{-3, 4, 0}, {0.6f, 0.6f, 0.6f}, {0.3f, 0.3f, 0.3f}, {0.3f, 0.3f, 0.3f}};
    image pictures[3];
    begin(&day, 0);
    framebuffer target = target_bytes(32, 24);
    elem_view view = view_look((vec3){1, 4, 5}, (vec3){0, 0, 0}, 0.6f);
    for (int i = 0; i < 3; i++) {
        draw_plane(plane_program(NULL, results[i]), &view, (vec3){0.36f, 0.8f, 0.48f});
        pictures[i] = relit(&target, &view);
        assert_below(image_max_difference(pictures[i], pictures[0]) * 255, 2);
        params.scene_light = own;
        params.scene_light_is_linear = i;
    }
}

static void the_hosts_normals_are_used(void **state) {
    GLuint flat = plane_program(NULL, "color = vec4(paint, 1.0);"), normals;
    vec3 leaning = {0.36f, 0.8f, 0.48f};
    begin(&day, 0);
    framebuffer target = target_bytes(32, 24);
    elem_view view = view_from_above((vec3){0, 0, 0}, 2);
    draw_plane(flat, &view, leaning);
    image wanted = relit(&target, &view);
    draw_plane(flat, &view, (vec3){0, 1, 0});
    assert_above(image_max_difference(relit(&target, &view), wanted) * 255, 15);
    glCreateTextures(GL_TEXTURE_2D, 1, &normals);
    glTextureStorage2D(normals, 1, GL_RGBA16F, 32, 24);
    glClearTexImage(normals, 0, GL_RGB, GL_FLOAT, leaning);
    view.normal_texture = normals;
    draw_plane(flat, &view, (vec3){0, 1, 0});
    assert_below(image_max_difference(relit(&target, &view), wanted) * 255, 1.5);
    glDeleteTextures(1, &normals);
}

/* Five slabs: of a key colour, over the threshold, in a box, stencilled, and stencilled black. */
static void what_glows_or_is_named_is_spared(void **state) {
    vec3 colors[5] = {{0.8f, 0.6f, 0.2f}, {0.2f, 1, 0.2f}, {0.5f, 0.5f, 0.7f}, {0.7f, 0.02f, 0.5f}};
    const elem_spared_box box = {{0, 0.2f, 0}, {0.5f, 0.1f, 1.1f}};
    begin(&night, 1);
    glm_vec3_copy(colors[0], params.glow_colors[1]);
    glm_vec3_copy((vec3){0.1f, 0.1f, 0.1f}, params.glow_colors[0]);
    params.glow_color_count = 2;
    params.glow_above = 0.9f;
    params.spared_stencil = 6;
    assert_ok(elem_relight_spare(relight, &box, 1));
    for (int kind = 0; kind < 3; kind++) {
        framebuffer target =
            target_make(48, 24, kind ? GL_RGBA8 : GL_RGBA16F, GL_DEPTH24_STENCIL8, kind / 2 * 4);
        elem_view view = view_from_above((vec3){0, 0, 0}, 3);
        glEnable(GL_STENCIL_TEST);
        glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
        glStencilFunc(GL_ALWAYS, 1, 255);
        draw_floor(&view, grey);
        for (int i = 0; i < 5; i++) {
            glStencilFunc(GL_ALWAYS, i < 3 ? 1 : 5, 255);
            host_box(&view, (vec3){i - 2, 0.1f, 0}, (vec3){0.4f, 0.1f, 1}, colors[i]);
        }
        glDisable(GL_STENCIL_TEST);
        image before = image_read(&target), after = relit(&target, &view);
        for (int i = 0; i < 5; i++)
            assert_memory_equal(pixel(after, 8 + 8 * i, 12), pixel(before, 8 + 8 * i, 12),
                                3 * sizeof(float));
        assert_below(*pixel(after, 24, 1), 0.2);
    }
}

/* A glowing block hangs over a black mirror. Its image is as far under it, times Schlick's term. */
static void smooth_ground_mirrors_the_scene(void **state) {
    const elem_light dark = {{0, 1, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    begin(&dark, 0);
    params.roughness = 0;
    framebuffer target = target_float(96, 96);
    elem_view view = view_look((vec3){0, 1.5f, 8}, (vec3){0, 0, 0}, 0.8f);
    draw_floor(&view, (vec3){0, 0, 0});
    host_box(&view, (vec3){0, 1, -0.5f}, (vec3){0.5f, 0.5f, 0.5f}, (vec3){2, 2, 2});
    image picture = relit(&target, &view);
    double fresnel = 0.04 + 0.96 * pow(1 - 2.5 / hypot(2.5, 8), 5);
    assert_near(*pixel_at(picture, &view, (vec3){0, -1, 0}), 2 * fresnel, 0.03);
    assert_below(*pixel_at(picture, &view, (vec3){0.8f, -1, 0}), 1e-4);
    assert_below(*pixel_at(picture, &view, (vec3){0, -1.8f, 0}), 1e-4);
}

static void firelight_does_not_light_twice(void **state) {
    elem_lamp lamp = elem_lamp_at(el, (vec3){0, 1, 0});
    begin(&night, 0);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    framebuffer target = target_float(32, 24);
    elem_view view = view_from_above((vec3){0, 0, 0}, 2);
    draw_floor(&view, grey);
    image alone = relit(&target, &view);
    assert_near(*pixel(alone, 16, 12), 0.6, 0.06);
    assert_non_null(elem_firelight_create(el, NULL));
    draw_floor(&view, grey);
    assert_below(image_max_difference(relit(&target, &view), alone), 0);
}

static void refuses_bad_input(void **state) {
    elem_spared_box many[ELEM_MAX_SPARED_BOXES + 1] = {{{0}, {1, -1, 1}}};
    assert_refused(!elem_relight_create(el, &(elem_relight_desc){(elem_quality)3}), "desc.quality");
    begin(&day, 1);
    assert_ptr_equal(elem_get_relight(el), relight);
    assert_refused(elem_relight_spare(relight, many, 1), "boxes[0].half_extents");
    assert_refused(elem_relight_spare(relight, many, ELEM_MAX_SPARED_BOXES + 1), "boxes");
    params.scene_light = (elem_light){{0}, {1, 1, 1}, {0}, {0}};
    assert_refused(elem_relight_update(relight, &params), "scene_light.direction is zero");
    params = elem_relight_get_params(relight);
    params.glow_color_count = ELEM_MAX_GLOW_COLORS + 1;
    assert_refused(elem_relight_update(relight, &params), "glow_color_count");
    target_make(8, 8, GL_RGBA8, 0, 0);
    elem_view view = view_look((vec3){0, 5, 6}, (vec3){0, 0, 0}, 0.8f);
    assert_refused(elem_relight_draw(relight, &view), "no depth");
    params = elem_relight_get_params(relight);
    params.spared_stencil = 1;
    assert_ok(elem_relight_update(relight, &params));
    target_float(8, 8);
    assert_refused(elem_relight_draw(relight, &view), "no stencil");
}

RUN_TESTS(TEST(planes_are_within_six_codes_of_elem_shade),
          TEST(coarse_depth_shows_no_facets_or_noise),
          TEST(corners_darken_evenly_and_nothing_else_does),
          TEST(creases_and_silhouettes_are_antialiased), TEST(a_curved_mesh_is_smoothed),
          TEST(a_fixed_light_is_replaced), TEST(the_hosts_normals_are_used),
          TEST(what_glows_or_is_named_is_spared), TEST(smooth_ground_mirrors_the_scene),
          TEST(firelight_does_not_light_twice), TEST(refuses_bad_input))
