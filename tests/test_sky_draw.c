/* The sky as it is drawn, and as a host's shader reads it. */
#include "support/support.h"

#include "common/sky_table.h"

static elem_sky *sky_with(int size, const elem_sky_params *params) {
    elem_sky *sky = elem_sky_create(el, &(elem_sky_desc){.size = size});
    assert_ok(elem_sky_update(sky, params));
    return sky;
}

static elem_sky_params at_hour(double hour) {
    elem_sky_params p = elem_sky_defaults();
    assert_ok(elem_sky_at_hour(&p, hour));
    return p;
}

static image drawn(const framebuffer *target, const elem_view *view) {
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

static image toward(const framebuffer *target, vec3 direction, float fov) {
    framebuffer_bind(target);
    elem_view view = view_look(GLM_VEC3_ZERO, direction, fov);
    return drawn(target, &view);
}

static void is_the_cubemap_behind_the_scene(void **state) {
    elem_sky_params p = at_hour(15);
    elem_sky *sky = sky_with(16, &p);
    assert_ok(elem_set_exposure(el, 0, -1));
    framebuffer target = target_float(48, 32);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0.3f, 0.6f, -1}, 0.7f);
    for (int size = 67; size < 200; size *= 2) {
        assert_ok(elem_sky_resize(sky, size));
        target_clear(0, 0, 0);
        host_box(&view, (vec3){3, 6, -10}, (vec3){1, 1, 1}, (vec3){5, 0, 0});
        assert_ok(elem_sky_draw(sky, &view));
        image picture = image_read(&target);
        cubemap map =
            cubemap_read(elem_sky_cubemap(sky), 0, elem_sky_scale(sky) * elem_get_exposure(el));
        assert_int_equal(map.size, size);
        assert_near(pixel(picture, 24, 16)[0], 5, 0);
        double worst = 0, eye[3], ray[3], rgb[3];
        for (int i = 0; i < 48 * 32; i++) {
            view_ray(&view, i % 48, i / 48, eye, ray);
            cubemap_sample(map, ray, rgb);
            if (picture.rgba[4 * i] != 5)
                worst = fmax(worst, fabs(picture.rgba[4 * i + 2] / rgb[2] - 1));
        }
        assert_below(worst, 0.01);
        assert_near(pixel(picture, 0, 0)[3], 1, 0);
        free(map.rgb);
    }
}

static void is_right_under_every_projection(void **state) {
    elem_sky_params p = at_hour(0);
    sky_with(32, &p);
    framebuffer target = target_float(64, 48);
    elem_view view = view_look(GLM_VEC3_ZERO, p.moon_direction, 0.6f), other = view;
    image standard = drawn(&target, &view);
    other.projection[10] = -1; /* infinite */
    other.projection[14] = -0.2f;
    assert_below(image_max_difference(drawn(&target, &other), standard), 2e-3);

    other.projection[10] = 0; /* and reversed */
    other.projection[14] = 0.1f;
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glClearBufferfv(GL_DEPTH, 0, (float[]){0});
    glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 0});
    assert_ok(elem_draw(el, &other));
    assert_below(image_max_difference(image_read(&target), standard), 2e-3);
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);

    other = view;
    other.projection[8] = 0.5f; /* off axis by 16 pixels */
    assert_below(image_max_difference(image_crop(drawn(&target, &other), 0, 0, 48, 48),
                                      image_crop(standard, 16, 0, 48, 48)),
                 5e-3);

    mat4 box;
    glm_ortho(-40, 40, -30, 30, 0, 100, box);
    other = elem_view_make(view.view, box[0]);
    view = view_look(GLM_VEC3_ZERO, p.moon_direction, 2 * atanf(0.5f));
    assert_below(image_max_difference(drawn(&target, &other), drawn(&target, &view)), 5e-3);
}

/* A host's pass that writes `expression` of the unit direction d, at a level of roughness r. */
static GLuint host_program(const char *expression) {
    char source[512];
    snprintf(source, sizeof source,
             "in vec2 at; uniform vec3 middle, across; uniform float r; out vec4 color;\n"
             "void main() { vec3 d = normalize(middle + at.x * across); color = vec4(%s, 1.0); }",
             expression);
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    return program_make("out vec2 at; void main() {\n"
                        "    at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;\n"
                        "    gl_Position = vec4(at, 0.0, 1.0); }",
                        elem_glsl(el), source);
}

static image host_pass(const framebuffer *target, GLuint program, vec3 middle, vec3 across,
                       float r) {
    elem_view view = view_look(GLM_VEC3_ZERO, GLM_XUP, 1);
    assert_ok(elem_bind(el, &view, program, 3, 2));
    glUseProgram(program);
    glUniform3fv(glGetUniformLocation(program, "middle"), 1, middle);
    glUniform3fv(glGetUniformLocation(program, "across"), 1, across);
    glUniform1f(glGetUniformLocation(program, "r"), r);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return image_read(target);
}

/* The step between the two middle pixels of a row, as a share of their value. */
static double middle_step(image picture) {
    int x = picture.width / 2, y = picture.height / 2;
    return fabs(pixel(picture, x, y)[1] / pixel(picture, x - 1, y)[1] - 1);
}

static void no_edge_has_a_seam(void **state) {
    elem_sky_params p = elem_sky_defaults();
    p.model = ELEM_SKY_GLSL;
    p.sun_radius = 0;
    elem_sky *sky = elem_sky_create(
        el,
        &(elem_sky_desc){4, "vec3 elem_sky(vec3 d) { return vec3(2.0 + d.x + 0.6 * d.y - d.z); }"});
    assert_ok(elem_sky_update(sky, &p));
    glDisable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    framebuffer target = target_make(2, 1, GL_RGBA32F, 0, 0);
    GLuint program = host_program("elem_reflection(d, r)");
    double worst = 0;
    for (int edge = 0; edge < 12; edge++) {
        int a = edge % 3, b = (a + 1) % 3;
        vec3 middle = {0.2f, 0.2f, 0.2f}, across = {0, 0, 0}, up;
        middle[b] = edge / 3 % 2 ? 1 : -1;
        middle[a] = edge / 6 ? 1 : -1;
        across[a] = 1e-3f * middle[a];
        across[b] = -1e-3f * middle[b];
        glm_vec3_crossn(across, middle, up);
        mat4 look, lens;
        glm_lookat(GLM_VEC3_ZERO, middle, up, look);
        glm_perspective(1e-3f, 2, 0.1f, 10, lens);
        elem_view view = elem_view_make(look[0], lens[0]);
        worst = fmax(worst, middle_step(drawn(&target, &view)));
        for (int level = 0; level < 5; level++)
            worst = fmax(worst, middle_step(host_pass(&target, program, middle, across,
                                                      1 - sqrtf(1 - level / 4.0f))));
    }
    assert_below(worst, 0.005);
}

static void a_hosts_shader_gets_the_sky(void **state) {
    elem_sky_params p = at_hour(14.5);
    elem_sky *sky = sky_with(128, &p);
    assert_ok(elem_set_exposure(el, 3e-5f, 0));
    framebuffer target = target_make(1, 1, GL_RGBA32F, 0, 0);
    GLuint ambient = host_program("elem_ambient(d)"),
           mirror = host_program("elem_reflection(d, r)");
    float *up = host_pass(&target, ambient, GLM_YUP, GLM_XUP, 0).rgba;
    assert_near(up[1] / elem_get_light(el).ambient_up[1], 1, 0.05);
    float west = host_pass(&target, ambient, (vec3){-1, 0, 0}, GLM_XUP, 0).rgba[0];
    assert_above(west / host_pass(&target, ambient, GLM_XUP, GLM_XUP, 0).rgba[0], 1.1);

    cubemap map = cubemap_read(elem_sky_cubemap(sky), 0, elem_sky_scale(sky) * 3e-5f);
    double rgb[3];
    cubemap_sample(map, (double[]){1, 0.4, 0.7}, rgb);
    free(map.rgb);
    assert_near(host_pass(&target, mirror, (vec3){1, 0.4f, 0.7f}, GLM_XUP, 0).rgba[2] / rgb[2], 1,
                0.01);

    assert_ok(elem_set_light(el, &(elem_light){.ambient_up = {2, 2, 2}}));
    assert_near(host_pass(&target, ambient, GLM_XUP, GLM_XUP, 0).rgba[0], 1, 1e-4);
    assert_near(host_pass(&target, mirror, GLM_YUP, GLM_XUP, 0).rgba[0], 2, 1e-4);
}

static void has_no_bands_and_little_noise(void **state) {
    elem_sky_params p = at_hour(18.3);
    p.stars = 0;
    elem_sky *sky = sky_with(256, &p);
    framebuffer bytes = target_bytes(32, 540), floats = target_float(32, 540);
    for (int night = 0; night < 2; night++) {
        assert_ok(elem_sky_at_hour(&p, night ? 0 : 18.3));
        assert_ok(elem_sky_update(sky, &p));
        image picture = toward(&bytes, (vec3){0, 0.7f, -1}, 0.5f);
        image exact = image_finish(toward(&floats, (vec3){0, 0.7f, -1}, 0.5f));
        int runs = 0;
        for (int i = 32; i < 32 * 540; i++)
            runs += picture.rgba[4 * i + 2] != picture.rgba[4 * (i - 32) + 2];
        assert_below(32.0 * 540 / runs, 3);
        assert_below(image_max_difference(picture, exact) * 255, 1.1);
        /* A band is an error that does not average out. */
        assert_below(image_max_difference(image_shrink(image_crop(picture, 0, 0, 32, 536), 8),
                                          image_shrink(image_crop(exact, 0, 0, 32, 536), 8)) *
                         255,
                     0.2);
    }
}

static void the_sun_is_limb_darkened_finite_and_sets_red(void **state) {
    elem_sky_params p = at_hour(12);
    elem_sky *sky = sky_with(32, &p);
    framebuffer target = target_float(64, 64);
    float fov = 4 * p.sun_radius; /* so its radius is 16 pixels */
    image noon = toward(&target, p.sun_direction, fov);
    /* At 0.9 radii the Sun has about 0.65 of its centre's brightness. */
    assert_near(pixel(noon, 46, 32)[1] / pixel(noon, 32, 32)[1], 0.65, 0.04);
    assert_below(pixel(noon, 50, 32)[1] / pixel(noon, 32, 32)[1], 0.02);
    assert_above(pixel(noon, 32, 32)[2] / pixel(noon, 32, 32)[0], 0.75);

    assert_ok(elem_set_exposure(el, 1e6f, 20));
    framebuffer packed = target_make(64, 64, GL_R11F_G11F_B10F, 0, 0);
    image glare = toward(&packed, p.sun_direction, fov);
    assert_true(image_is_sane(glare));
    assert_below(pixel(glare, 32, 32)[0], 65000 / 3.0); /* room for a blur's sums */
    assert_ok(elem_set_exposure(el, 0, 0));

    p = at_hour(18);
    assert_ok(elem_sky_update(sky, &p));
    image setting = toward(&target, p.sun_direction, fov);
    assert_above(pixel(setting, 32, 40)[0] / pixel(setting, 32, 24)[0], 3);
    assert_below(pixel(setting, 32, 40)[1] / pixel(setting, 32, 40)[0], 0.25);
}

static void the_moon_has_its_phase_and_a_face(void **state) {
    elem_sky_params p = elem_sky_defaults();
    p.stars = 0;
    glm_vec3_copy((vec3){0, 0.5f, -1}, p.moon_direction);
    elem_sky *sky = sky_with(8, &p);
    framebuffer target = target_float(64, 64);
    for (int i = 0; i < 3; i++) {
        glm_vec3_copy((vec3){i == 2 ? 0 : 1, -0.5f, 1.5f * i - 1.2f}, p.sun_direction);
        assert_ok(elem_sky_update(sky, &p));
        image moon = toward(&target, p.moon_direction, 2 * p.moon_radius);
        double lit = 0, rightward = 0, seas = 0;
        for (int k = 0; k < 64 * 64; k++)
            if (hypot(k % 64 - 31.5, (k >> 6) - 31.5) < 32 && moon.rgba[4 * k + 1] > 0.1) {
                lit += 1 / (GLM_PI * 32 * 32);
                rightward += k % 64 - 31.5;
                seas += moon.rgba[4 * k + 1] < 0.6;
            }
        assert_near(lit, (1 - cos(glm_vec3_angle(p.sun_direction, p.moon_direction))) / 2, 0.05);
        if (i < 2)
            assert_above(rightward, 1000);
        else
            assert_between(seas / (GLM_PI * 32 * 32), 0.15, 0.5);
    }
}

/* The stars alone, as the difference that they make. */
static image stars_toward(elem_sky *sky, elem_sky_params p, const framebuffer *target, vec3 at) {
    assert_ok(elem_sky_update(sky, &p));
    image with = toward(target, at, 0.15f);
    p.stars = 0;
    assert_ok(elem_sky_update(sky, &p));
    image without = toward(target, at, 0.15f);
    for (int i = 0; i < 4 * with.width * with.height; i++)
        with.rgba[i] -= without.rgba[i];
    return with;
}

static int brightest_inside(image picture) {
    int best = 16 * 97;
    for (int y = 16; y < 80; y++)
        for (int i = y * 96 + 16; i < y * 96 + 80; i++)
            best = picture.rgba[4 * i + 1] > picture.rgba[4 * best + 1] ? i : best;
    return best;
}

static void stars_hold_steady_turn_and_fade(void **state) {
    elem_sky_params p = at_hour(2);
    elem_sky *sky = sky_with(8, &p);
    framebuffer target = target_make(96, 96, GL_RGBA32F, 0, 0);
    vec3 at = {0.7f, 0.7f, 0.1f}, turned;
    image night = stars_toward(sky, p, &target, at);
    int star = brightest_inside(night);
    double least = INFINITY, most = 0;
    for (int i = 0; i < 12; i++) { /* a pan of about a pixel */
        image moved =
            stars_toward(sky, p, &target, (vec3){at[0] + 1.3e-4f * i, at[1] + 9e-5f * i, at[2]});
        double sum = image_mean(image_crop(moved, star % 96 - 5, star / 96 - 5, 11, 11));
        least = fmin(least, sum);
        most = fmax(most, sum);
    }
    assert_above(least, 1e-4);
    assert_below(most / least, 1.02);

    /* In a minute they turn a quarter of a degree about the pole, as the sun does. */
    elem_sky_params later = at_hour(2 + 1.0 / 60);
    glm_vec3_copy(at, turned);
    glm_vec3_rotate(turned, glm_rad(-0.25f), p.star_pole);
    int followed = brightest_inside(stars_toward(sky, later, &target, turned));
    int left = brightest_inside(stars_toward(sky, later, &target, at));
    assert_below(abs(followed % 96 - star % 96) + abs(followed / 96 - star / 96), 1);
    assert_above(abs(left % 96 - star % 96) + abs(left / 96 - star / 96), 2);

    elem_sky_params dawn = at_hour(5.8);
    dawn.star_angle = p.star_angle;
    assert_below(image_mean(stars_toward(sky, dawn, &target, at)) / image_mean(night), 0.01);
}

/* Degrees from where a star of this place and date should be to the middle of its light. */
static double star_error(elem_sky *sky, double unix_seconds, double ascension, double declination) {
    elem_sky_params p = elem_sky_defaults();
    assert_ok(elem_sky_at(&p, unix_seconds, declination > 0 ? 80 : -80, 0));
    glm_vec3_copy((vec3){0, -1, 0}, p.sun_direction);
    vec3 at, meridian;
    glm_vec3_crossn(GLM_XUP, p.star_pole, meridian);
    glm_vec3_scale(meridian, cosf(glm_rad(declination)), at);
    glm_vec3_muladds(p.star_pole, sinf(glm_rad(declination)), at);
    glm_vec3_rotate(at, glm_rad(ascension) - p.star_angle, p.star_pole);
    assert_ok(elem_sky_update(sky, &p));
    framebuffer target = target_float(101, 101);
    image picture = toward(&target, at, glm_rad(0.505f));
    int best = 0;
    for (int i = 0; i < 101 * 101; i++)
        best = picture.rgba[4 * i + 1] > picture.rgba[4 * best + 1] ? i : best;
    int x = best % 101, y = best / 101;
    return 0.005 * hypot(x - 50, y - 50);
}

static void stars_are_where_the_catalogues_have_them(void **state) {
    elem_sky_params p = at_hour(0);
    elem_sky *sky = sky_with(8, &p);
    const double j2000 = 946728000;
    assert_below(star_error(sky, j2000, 101.287, -16.716), 0.05); /* Sirius */
    assert_below(star_error(sky, j2000, 279.235, 38.784), 0.05);  /* Vega */
    assert_below(star_error(sky, j2000, 37.955, 89.264), 0.05);   /* Polaris */
    /* Theta Persei on 2028 November 13.19, a third of a degree on (Meeus, example 21.b). */
    assert_below(star_error(sky, 1857702816, 41.5472, 49.3485), 0.05);
}

RUN_TESTS(TEST(stars_are_where_the_catalogues_have_them), TEST(is_the_cubemap_behind_the_scene),
          TEST(is_right_under_every_projection), TEST(no_edge_has_a_seam),
          TEST(a_hosts_shader_gets_the_sky), TEST(has_no_bands_and_little_noise),
          TEST(the_sun_is_limb_darkened_finite_and_sets_red),
          TEST(the_moon_has_its_phase_and_a_face), TEST(stars_hold_steady_turn_and_fade))
