/* The sky's cubemap and its light, against published data and brute-force sums. */
#include "support/support.h"

#include "common/sky_table.h"

static const double degree = GLM_PI / 180;

static elem_sky *sky_of_size(int size) {
    elem_sky *sky = elem_sky_create(el, &(elem_sky_desc){.size = size});
    assert_non_null(sky);
    return sky;
}

static elem_sky_params sun_at(double elevation_deg) {
    elem_sky_params p = elem_sky_defaults();
    double across = cos(elevation_deg * degree);
    glm_vec3_copy((vec3){0.8 * across, sin(elevation_deg * degree), -0.6 * across},
                  p.sun_direction);
    return p;
}

static int texels(cubemap map) {
    return 6 * map.size * map.size;
}

static double luminance(const float rgb[3]) {
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

/* The luminance of a white matte surface under the cubemap. */
static double matte(cubemap map, const double n[3]) {
    double sum = 0, d[3];
    for (int i = 0; i < texels(map); i++) {
        double angle = cubemap_direction(map.size, i, d);
        sum +=
            angle * fmax(d[0] * n[0] + d[1] * n[1] + d[2] * n[2], 0) * luminance(map.rgb + 3 * i);
    }
    return sum / GLM_PI;
}

static void matches_the_path_tracer(void **state) {
    sky_score scores[16];
    assert_int_equal(sky_table_score(sky_of_size(512), "tests/data/sky_traced.csv", scores, 16), 8);
    assert_int_equal(scores[7].rows, 178);
    for (int i = 0; i < 8; i++) {
        assert_below(scores[i].luminance, 0.02);
        assert_below(scores[i].color, 0.005);
    }
}

static void matches_the_path_tracer_in_thick_haze(void **state) {
    sky_score scores[4];
    assert_int_equal(sky_table_score(sky_of_size(256), "tests/data/sky_thick.csv", scores, 4), 3);
    for (int i = 0; i < 3; i++)
        assert_below(scores[i].luminance, 0.04);
}

static double degrees_off(const float v[3], double elevation, double azimuth) {
    double across = cos(elevation * degree);
    double chord =
        hypot(hypot(v[0] - across * sin(azimuth * degree), v[1] - sin(elevation * degree)),
              v[2] + across * cos(azimuth * degree));
    return 2 * asin(chord / 2) / degree;
}

static void places_sun_and_moon(void **state) {
    FILE *file = fopen("tests/data/ephemeris.csv", "r");
    assert_non_null(file);
    char line[256];
    double r[8], sun = 0, moon = 0, phase = 0;
    int rows = 0;
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "%lf,%lf,%lf,%lf,%lf,%lf,%lf,%lf", r, r + 1, r + 2, r + 3, r + 4, r + 5,
                   r + 6, r + 7) != 8)
            continue;
        elem_sky_params p = elem_sky_defaults();
        assert_ok(elem_sky_at(&p, r[0], r[1], r[2]));
        sun = fmax(sun, degrees_off(p.sun_direction, r[3], r[4]));
        moon = fmax(moon, degrees_off(p.moon_direction, r[5], r[6]));
        phase = fmax(phase, fabs((1 - glm_vec3_dot(p.sun_direction, p.moon_direction)) / 2 - r[7]));
        assert_true(degrees_off(p.star_pole, r[1], 0) < 1e-3);
        rows++;
    }
    fclose(file);
    assert_int_equal(rows, 40);
    assert_below(sun, 0.02);
    assert_below(moon, 0.3);
    assert_below(phase, 0.015);

    elem_sky_params p = elem_sky_defaults();
    assert_ok(elem_sky_at_hour(&p, 6));
    assert_below(degrees_off(p.sun_direction, 0, 90), 1e-3);
    assert_ok(elem_sky_at_hour(&p, -12));
    assert_below(degrees_off(p.sun_direction, 50, 180), 1e-3);
}

static void cpu_light_matches_the_cubemap(void **state) {
    /* The sun's elevation, and how far the light from above and from below may be off. */
    static const double cases[][3] = {{70, 0.05, 0.05}, {30, 0.05, 0.1}, {10, 0.05, 0.15},
                                      {0, 0.15, 0.15},  {-4, 0.15, 0.2}, {-9, 0.3, 0.35},
                                      {-40, 0.1, 0.25}};
    elem_sky *sky = sky_of_size(32);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        elem_sky_params p = sun_at(cases[i][0]);
        assert_ok(elem_sky_update(sky, &p));
        spy.dispatches = 0;
        elem_light light = elem_get_light(el);
        assert_int_equal(spy.dispatches, 0);
        cubemap map =
            cubemap_read(elem_sky_cubemap(sky), 0, elem_sky_scale(sky) * elem_get_exposure(el));
        assert_near(luminance(light.ambient_up) / matte(map, (double[]){0, 1, 0}), 1, cases[i][1]);
        assert_near(luminance(light.ambient_down) / matte(map, (double[]){0, -1, 0}), 1,
                    cases[i][2]);
        free(map.rgb);
    }
}

static void sun_and_moon_have_their_true_illuminance(void **state) {
    elem_sky *sky = sky_of_size(8);
    elem_sky_params p = sun_at(90);
    p.aerosol_depth = 0.2f;
    assert_ok(elem_set_exposure(el, 1e-4f, 0));
    assert_ok(elem_sky_update(sky, &p));
    /* 133,000 lux above the air; at 555 nm gas, ozone and aerosol have these optical depths. */
    double lux = 133e3 * exp(-0.09 - 0.028 - 0.198);
    assert_near(luminance(elem_get_light(el).color) * 1e4 * GLM_PI / lux, 1, 0.02);

    p = sun_at(-90);
    glm_vec3_copy(GLM_YUP, p.moon_direction);
    glm_vec3_one(p.moon_color);
    assert_ok(elem_sky_update(sky, &p));
    elem_light light = elem_get_light(el);
    assert_near(light.direction[1], 1, 1e-6);
    assert_between(luminance(light.color) * 1e4 * GLM_PI, 0.25, 0.32);
}

static void a_day_has_no_pop(void **state) {
    elem_sky *sky = sky_of_size(8);
    elem_sky_params p = elem_sky_defaults();
    elem_light before = {{0}, {0}, {0}, {0}};
    double exposure = 0, darkest = 1, brightest = 0, jump = 0, exposure_jump = 0;
    for (int step = 0; step <= 24 * 360; step++) { /* of ten seconds */
        assert_ok(elem_sky_at_hour(&p, step / 360.0));
        assert_ok(elem_sky_update(sky, &p));
        elem_light light = elem_get_light(el);
        for (int i = 0; i < 3 && step > 0; i++) {
            jump = fmax(jump, fabs(light.direction[i] * luminance(light.color) -
                                   before.direction[i] * luminance(before.color)));
            jump = fmax(jump, 10 * fabs(light.ambient_up[i] - before.ambient_up[i]));
            exposure_jump = fmax(exposure_jump, fabs(log(elem_get_exposure(el) / exposure)));
        }
        before = light;
        exposure = elem_get_exposure(el);
        double floor = luminance(light.ambient_up) + luminance(light.color) * light.direction[1];
        darkest = fmin(darkest, floor);
        brightest = fmax(brightest, floor);
    }
    assert_below(jump, 0.03);
    assert_below(exposure_jump, 0.05);
    assert_between(darkest, 0.03, 0.15);
    assert_between(brightest, 1, 2.5);

    glm_vec3_zero(p.moon_color);
    assert_ok(elem_sky_update(sky, &p));
    assert_between(luminance(elem_get_light(el).ambient_up), 0.02, 0.04);
}

static void harmonics_match_a_brute_force_sum(void **state) {
    elem_sky *sky = sky_of_size(32);
    static const double suns[] = {70, 35, 10, 3, 0, -4, -40};
    for (size_t s = 0; s < sizeof suns / sizeof *suns; s++) {
        elem_sky_params p = sun_at(suns[s]);
        assert_ok(elem_sky_update(sky, &p));
        float c[9][4];
        GLuint copy;
        glCreateBuffers(1, &copy);
        glNamedBufferData(copy, sizeof c, NULL, GL_STREAM_READ);
        glCopyNamedBufferSubData(elem_sky_harmonics(sky), copy, 0, 0, sizeof c);
        glGetNamedBufferSubData(copy, 0, sizeof c, c);
        cubemap map = cubemap_read(elem_sky_cubemap(sky), 0, 1);
        double n[3], worst = 0, worst_gap = 0, brightest = 0;
        for (int i = 0; i < 54; i++) {
            cubemap_direction(3, i, n);
            double x = n[0], y = n[1], z = n[2], fitted = 0;
            double basis[9] = {1, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y};
            for (int k = 0; k < 9; k++)
                fitted += basis[k] * luminance(c[k]);
            double summed = matte(map, n);
            worst = fmax(worst, fabs(fitted / summed - 1));
            worst_gap = fmax(worst_gap, fabs(fitted - summed));
            brightest = fmax(brightest, summed);
        }
        free(map.rgb);
        assert_below(worst_gap / brightest, 0.05);
        if (suns[s] > 30) /* lower, nine terms cannot follow the dark side of a low glow */
            assert_below(worst, 0.05);
    }
}

/* The GGX lobe seen head on, summed over every texel. */
static double ggx_sum(cubemap map, const double n[3], double roughness) {
    double sum = 0, total = 0, a2 = pow(roughness, 4), l[3];
    for (int i = 0; i < texels(map); i++) {
        double angle = cubemap_direction(map.size, i, l);
        double nl = fmax(l[0] * n[0] + l[1] * n[1] + l[2] * n[2], 0);
        double weight = angle * nl / pow((1 + nl) / 2 * (a2 - 1) + 1, 2);
        sum += weight * luminance(map.rgb + 3 * i);
        total += weight;
    }
    return sum / total;
}

static void reflection_is_the_ggx_lobe(void **state) {
    elem_sky *sky = sky_of_size(64);
    cubemap map = cubemap_read(elem_sky_cubemap(sky), 0, 1);
    for (int level = 2; level < 5; level++) {
        cubemap filtered = cubemap_read(elem_sky_reflection(sky), level, 1);
        double squares = 0, n[3];
        for (int i = 0; i < 30; i++) {
            int texel = (int)test_random(0, texels(filtered));
            cubemap_direction(filtered.size, texel, n);
            squares += pow(luminance(filtered.rgb + 3 * texel) /
                                   ggx_sum(map, n, 1 - sqrt(1 - level / 4.0)) -
                               1,
                           2);
        }
        assert_below(sqrt(squares / 30), 0.04);
        free(filtered.rgb);
    }
    free(map.rgb);
}

static void assert_sane(elem_sky *sky, const elem_sky_params *p) {
    assert_ok(elem_sky_update(sky, p));
    cubemap map = cubemap_read(elem_sky_cubemap(sky), 0, 1);
    int bad = 0;
    for (int i = 0; i < 3 * texels(map); i++)
        bad += !(map.rgb[i] >= 0 && isfinite(map.rgb[i]));
    free(map.rgb);
    assert_int_equal(bad, 0);
    elem_light light = elem_get_light(el);
    for (int i = 0; i < 3; i++)
        assert_true(light.color[i] >= 0 && light.ambient_up[i] >= 0 && light.ambient_down[i] >= 0 &&
                    light.color[i] + light.ambient_up[i] + light.ambient_down[i] < 1e4);
    assert_true(elem_sky_scale(sky) > 0 && isfinite(elem_sky_scale(sky)));
}

static void any_sun_and_altitude_give_a_sky(void **state) {
    static const float suns[][3] = {
        {0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {3e20f, 4e20f, 0}, {0, 1e-30f, 1e-30f}};
    static const float altitudes[] = {-1000, 0, 1e5f, 1e6f};
    elem_sky *sky = sky_of_size(9); /* odd, so that texels look along the axes */
    for (int i = 0; i < 20; i++) {
        elem_sky_params p = elem_sky_defaults();
        memcpy(p.sun_direction, suns[i % 5], sizeof p.sun_direction);
        p.altitude = altitudes[i / 5];
        assert_sane(sky, &p);
        cubemap map = cubemap_read(elem_sky_cubemap(sky), 0, 1);
        assert_true(matte(map, (double[]){0, p.altitude > 0 ? -1 : 1, 0}) > 1e-3);
        free(map.rgb);
    }
}

static float either(float low, float high) {
    return test_random(0, 1) < 0.5 ? low : high;
}

static void extreme_planets_stay_finite(void **state) {
    elem_sky *sky = sky_of_size(5);
    for (int i = 0; i < 3; i++) {
        elem_sky_params p = sun_at(test_random(-20, 90));
        p.altitude = either(0, 1e7f);
        p.aerosol_depth = either(0, 10);
        p.aerosol_angstrom = either(-1, 4);
        p.aerosol_albedo = either(0, 1);
        p.aerosol_g = either(-0.95f, 0.95f);
        p.ozone = either(0, 1e4f);
        p.planet_radius = either(1e5f, 1e8f);
        p.atmosphere_height = either(1e3f, 1e6f);
        p.air_scale_height = either(100, 1e6f);
        p.aerosol_scale_height = either(100, 1e6f);
        p.ozone_half_width = either(100, 1e6f);
        for (int c = 0; c < 3; c++) {
            p.air_scattering[c] = either(0, 100);
            p.ground_albedo[c] = either(0, 1);
            p.sun_color[c] = either(0, 100);
            p.night_glow[c] = either(0, 1e4f);
        }
        assert_sane(sky, &p);
    }
}

/* Down a face's middle, no texel may stand out from both of its neighbours. */
static void the_horizon_has_no_stripe(void **state) {
    elem_sky *sky = sky_of_size(256);
    static const float cases[][2] = {{40, -1000}, {0, 0}, {-3, 2}, {40, 3000}, {20, 2}};
    for (int i = 0; i < 5; i++) {
        elem_sky_params p = sun_at(cases[i][0]);
        p.aerosol_depth = i < 4 ? p.aerosol_depth : 1;
        p.altitude = cases[i][1];
        assert_ok(elem_sky_update(sky, &p));
        cubemap map = cubemap_read(elem_sky_cubemap(sky), 0, 1);
        double worst = 0;
        for (int row = 100; row < 156; row++) {
            const float *here = map.rgb + 3 * (256 * (256 + row) + 128);
            double y = luminance(here), a = luminance(here - 3 * 256),
                   b = luminance(here + 3 * 256);
            worst = fmax(worst, fmax(y / fmax(a, b), fmin(a, b) / y) - 1);
        }
        assert_below(worst, 0.05);
        free(map.rgb);
    }
}

static void gradient_follows_its_formula(void **state) {
    elem_sky *sky = sky_of_size(37);
    elem_sky_params p = elem_sky_defaults();
    p.model = ELEM_SKY_GRADIENT;
    assert_ok(elem_sky_update(sky, &p));
    spy.dispatches = 0;
    cubemap map =
        cubemap_read(elem_sky_cubemap(sky), 0, elem_sky_scale(sky) * elem_get_exposure(el));
    assert_int_equal(spy.dispatches, 1);
    double worst = 0, d[3];
    for (int i = 0; i < 3 * texels(map); i++) {
        cubemap_direction(map.size, i / 3, d);
        worst = fmax(worst, fabs(map.rgb[i] - p.sky_color[i % 3] * fmax(d[1], 0) -
                                 p.horizon_color[i % 3] * (1 - fabs(d[1])) -
                                 p.ground_color[i % 3] * fmax(-d[1], 0)));
    }
    assert_below(worst, 1e-3);
    elem_light light = elem_get_light(el);
    assert_near(luminance(light.ambient_up) / matte(map, (double[]){0, 1, 0}), 1, 0.005);
    assert_near(luminance(light.ambient_down) / matte(map, (double[]){0, -1, 0}), 1, 0.005);
    assert_near(light.color[1], p.light_color[1], 1e-5);
    free(map.rgb);
}

static void runs_a_users_glsl(void **state) {
    elem_sky *sky = sky_of_size(16);
    elem_sky_params p = elem_sky_defaults();
    cubemap air = cubemap_read(elem_sky_cubemap(sky), 0, 1);
    p.model = ELEM_SKY_GLSL;
    p.user[5] = 3;
    assert_refused(elem_sky_update(sky, &p), "elem_sky_set_glsl");
    assert_ok(elem_sky_set_glsl(sky,
                                "vec3 elem_sky(vec3 d) {\r\n"
                                "    return d + 1.0 + elem_sky_user(5) * elem_sky_atmosphere(d);\n"
                                "}"));
    assert_ok(elem_sky_update(sky, &p));
    glDebugMessageControl(GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, 0);
    assert_refused(elem_sky_set_glsl(sky, "vec3 elem_sky(vec3 d) {\n\n  return oops;\n}"),
                   "the sky's GLSL:3");
    cubemap map = cubemap_read(elem_sky_cubemap(sky), 0, 1);
    double worst = 0, d[3];
    for (int i = 0; i < 3 * texels(map); i++) {
        cubemap_direction(map.size, i / 3, d);
        worst = fmax(worst, fabs(map.rgb[i] / (d[i % 3] + 1 + 3 * air.rgb[i]) - 1));
    }
    assert_below(worst, 3e-3);
    assert_near(elem_get_light(el).ambient_up[2], p.ambient_up[2], 1e-5);
    assert_ok(
        elem_sky_set_glsl(sky, "vec3 elem_sky(vec3 d) { return vec3(d.x, 1e30, sqrt(d.y)); }"));
    assert_sane(sky, &p);
    free(map.rgb);
    free(air.rgb);
}

static void refuses_glsl_that_would_run_wrongly(void **state) {
#define SKY "vec3 elem_sky(vec3 d) { return vec3(1.0); }"
    static const char *const bad[][2] = {
        {"\n// \xE2\x88\x92\r\nconst float x = \xE2\x88\x92 1.0;" SKY, "GLSL:3: a character"},
        {"/* a\rb */ const\xC2\xA0int i = 0;" SKY, "GLSL:2: a character"},
        {SKY "\nuniform sampler2D stars;", "GLSL:2: a sky can have no uniform"},
        {SKY "// \\\r\n\r\nlayout(location=0)uniform float time;", "GLSL:3: a sky can have no"},
        {"buffer data { float x; };" SKY, "GLSL:1: a sky can have no"}};
    elem_sky *sky = sky_of_size(8);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_refused(elem_sky_set_glsl(sky, bad[i][0]), bad[i][1]);
    assert_ok(elem_sky_set_glsl(sky,
                                "\xEF\xBB\xBF/* uniform \xC2\xB0 */ // a \\\n uniform \xC2\xB0\n"
                                "const float uniformity = 1.0, my_buffer = 2.0;" SKY));
}

static void updates_that_cancel_cost_nothing(void **state) {
    elem_sky *sky = sky_of_size(8);
    elem_air_create(el, NULL);
    elem_sky_params clear = sun_at(20), hazy = clear;
    hazy.aerosol_depth = 0.3f;
    target_float(8, 8);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    for (int frame = 0; frame < 3; frame++) {
        spy.dispatches = 0;
        assert_ok(elem_sky_update(sky, &clear));
        if (frame < 2)
            assert_ok(elem_sky_update(sky, &hazy));
        assert_ok(elem_draw(el, &view));
        assert_int_equal(spy.dispatches, frame == 1 ? 0 : 7);
    }
}

/* A host's expression of the normal `n`, for each texel of a cubemap of this size. */
static image host_evaluates(const char *expression, int size) {
    char source[256];
    snprintf(source, sizeof source,
             "in vec3 n; out vec4 color; void main() { color = vec4(%s, 1.0); }", expression);
    GLuint array,
        program =
            program_make("uniform vec3 normal; out vec3 n; void main() { n = normal; gl_Position = "
                         "vec4(gl_VertexID & 1, gl_VertexID >> 1, 0.25, 0.5) * 4.0 - 1.0; }",
                         elem_glsl(el), source);
    framebuffer target = target_make(size, 6 * size, GL_RGBA32F, 0, 0);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    assert_ok(elem_bind(el, &view, program, 3, 5));
    glUseProgram(program);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    for (int i = 0; i < 6 * size * size; i++) {
        double n[3];
        cubemap_direction(size, i, n);
        glUniform3f(glGetUniformLocation(program, "normal"), n[0], n[1], n[2]);
        glViewport(i % size, i / size, 1, 1);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    return image_read(&target);
}

/* The worst error of elem_ambient, in any channel, against a sum over every texel of the sky. */
static double ambient_error(elem_sky *sky, int size) {
    image ambient = host_evaluates("elem_ambient(n)", size);
    cubemap map =
        cubemap_read(elem_sky_cubemap(sky), 0, elem_sky_scale(sky) * elem_get_exposure(el));
    double(*rays)[4] = malloc(sizeof *rays * texels(map)), worst = 0, n[3];
    for (int i = 0; i < texels(map); i++)
        rays[i][3] = cubemap_direction(map.size, i, rays[i]) / GLM_PI;
    for (int k = 0; k < 6 * size * size; k++) {
        double sum[3] = {0, 0, 0};
        cubemap_direction(size, k, n);
        for (int i = 0; i < texels(map); i++) {
            double cosine = rays[i][0] * n[0] + rays[i][1] * n[1] + rays[i][2] * n[2];
            for (int c = 0; c < 3 && cosine > 0; c++)
                sum[c] += cosine * rays[i][3] * map.rgb[3 * i + c];
        }
        for (int c = 0; c < 3; c++)
            worst = fmax(worst, fabs(ambient.rgba[4 * k + c] / sum[c] - 1));
    }
    free(rays);
    free(map.rgb);
    return worst;
}

static void ambient_is_right_on_the_dark_side(void **state) {
    elem_sky *sky = sky_of_size(64);
    for (int sun = 0; sun >= -8; sun -= 8) {
        elem_sky_params p = sun_at(sun);
        assert_ok(elem_sky_update(sky, &p));
        assert_below(ambient_error(sky, 7), 0.08);
    }
}

static void ambient_is_right_at_every_hour(void **state) {
    static const double suns[] = {70, 30, 10, 5, 2, 0, -2, -4, -6, -8, -10, -12, -15, -40};
    elem_sky *sky = sky_of_size(128);
    for (size_t i = 0; i < 2 * sizeof suns / sizeof *suns; i++) {
        elem_sky_params p = sun_at(suns[i / 2]);
        if (i % 2) { /* hazy and moonless, with the sun on an axis */
            p.aerosol_depth = 0.2f;
            glm_vec3_zero(p.moon_color);
            p.sun_direction[0] /= 0.8f;
            p.sun_direction[2] = 0;
        }
        assert_ok(elem_sky_update(sky, &p));
        assert_below(ambient_error(sky, 15), 0.08);
    }
}

static void a_host_in_nits_gets_the_same_light(void **state) {
    sky_of_size(8);
    double seen[2][4];
    for (int fixed = 0; fixed < 2; fixed++) {
        assert_ok(elem_set_exposure(el, 20.0f * fixed, 0));
        const float *shown = host_evaluates("elem_sun(vec3(0), n).g, elem_ambient(n).b, "
                                            "elem_reflection(n, 0.0).b",
                                            1)
                                 .rgba;
        for (int i = 0; i < 3; i++)
            seen[fixed][i] = shown[i] / elem_get_exposure(el);
        seen[fixed][3] = elem_get_light(el).color[1] / elem_get_exposure(el);
    }
    for (int i = 0; i < 4; i++)
        assert_near(seen[1][i] / seen[0][i], 1, 1e-4);
    elem_light light = elem_get_light(el);
    assert_ok(elem_set_light(el, &light));
}

static long dispatches_for(elem_sky *sky, const elem_sky_params *p, unsigned (*read)(elem_sky *)) {
    spy = (spy_counts){0};
    assert_ok(elem_sky_update(sky, p));
    assert_int_equal(spy.dispatches + spy.buffer_uploads, 0);
    read(sky);
    assert_int_equal(spy.allocations + spy.gl_allocations, 0);
    return spy.dispatches;
}

static void works_only_on_change_and_on_demand(void **state) {
    elem_sky *sky = sky_of_size(8);
    elem_sky_params p = sun_at(20);
    assert_int_equal(dispatches_for(sky, &p, elem_sky_cubemap), 6);
    assert_int_equal(dispatches_for(sky, &p, elem_sky_cubemap), 0);
    assert_int_equal(dispatches_for(sky, &p, elem_sky_harmonics), 2);
    assert_int_equal(dispatches_for(sky, &p, elem_sky_reflection), 2);
    p.star_angle = p.sun_radius = 0.1f;
    assert_int_equal(dispatches_for(sky, &p, elem_sky_reflection), 0);
    p = sun_at(21);
    assert_int_equal(dispatches_for(sky, &p, elem_sky_cubemap), 2);
}

static void refuses_bad_input(void **state) {
    assert_refused(!elem_sky_create(el, &(elem_sky_desc){.size = -4}), "size");
    assert_refused(!elem_sky_create(el, &(elem_sky_desc){.size = ELEM_MAX_SKY_SIZE + 1}), "size");
    assert_int_equal(spy.gl_allocations, 0);
    elem_sky *sky = sky_of_size(8);
    assert_refused(!elem_sky_create(el, NULL), "second context");
    elem_sky_params good = sun_at(5), bad = good;
    assert_ok(elem_sky_update(sky, &good));
    assert_refused(elem_sky_update(sky, NULL), "params is NULL");
    bad.ozone = NAN;
    assert_refused(elem_sky_update(sky, &bad), "params.ozone is NaN");
    bad = good;
    glm_vec3_zero(bad.sun_direction);
    assert_refused(elem_sky_update(sky, &bad), "params.sun_direction is zero");
    assert_refused(elem_sky_resize(sky, 0), "size");
    assert_refused(elem_sky_set_glsl(sky, NULL), "glsl is NULL");
    bad = elem_sky_get_params(sky);
    assert_int_equal(elem_sky_at(&bad, 0, 91, 0), ELEM_ERROR_ARGUMENT);
    assert_int_equal(elem_sky_at_hour(&bad, INFINITY), ELEM_ERROR_ARGUMENT);
    assert_memory_equal(&bad, &good, sizeof good);
}

RUN_TESTS(TEST(matches_the_path_tracer), TEST(matches_the_path_tracer_in_thick_haze),
          TEST(places_sun_and_moon), TEST(cpu_light_matches_the_cubemap),
          TEST(sun_and_moon_have_their_true_illuminance), TEST(a_day_has_no_pop),
          TEST(harmonics_match_a_brute_force_sum), TEST(reflection_is_the_ggx_lobe),
          TEST(any_sun_and_altitude_give_a_sky), TEST(extreme_planets_stay_finite),
          TEST(the_horizon_has_no_stripe), TEST(gradient_follows_its_formula),
          TEST(runs_a_users_glsl), TEST(refuses_glsl_that_would_run_wrongly),
          TEST(updates_that_cancel_cost_nothing), TEST(ambient_is_right_on_the_dark_side),
          SLOW_TEST(ambient_is_right_at_every_hour), TEST(a_host_in_nits_gets_the_same_light),
          TEST(works_only_on_change_and_on_demand), TEST(refuses_bad_input))
