#include "support/support.h"

static elem_sky *sky;
static elem_air *air;
static framebuffer target;

static void open_air(const elem_sky_params *params) {
    sky = elem_sky_create(el, &(elem_sky_desc){.size = 192});
    air = elem_air_create(el, NULL);
    assert_ok(elem_sky_update(sky, params));
    target = target_make(5, 5, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
}

static elem_view view_along(vec3 direction, float distance) {
    mat4 look, lens;
    glm_lookat((vec3){0, 1, 0}, (vec3){direction[0], direction[1] + 1, direction[2]}, GLM_YUP,
               look);
    glm_perspective(0.02f, 1, distance / 4, distance * 4, lens);
    return elem_view_make(look[0], lens[0]);
}

/* A small grey thing at a distance along a unit direction, after elem_draw. */
static const float *seen(vec3 direction, float distance, float grey) {
    elem_view view = view_along(direction, distance);
    vec3 center = {0, 1, 0}, size;
    glm_vec3_muladds(direction, distance, center);
    glm_vec3_fill(size, distance * 1e-3f);
    target_clear(0, 0, 0);
    if (grey >= 0)
        host_box(&view, center, size, (vec3){grey, grey, grey});
    assert_ok(elem_draw(el, &view));
    return pixel(image_read(&target), 2, 2);
}

static const float *sky_behind(vec3 direction) {
    return seen(direction, 1000, -1);
}

static double optical_depth(vec3 direction, float distance) {
    return -log(seen(direction, distance, 1)[1] - seen(direction, distance, 0)[1]);
}

static void follows_beer_lambert(void **state) {
    elem_sky_params p = elem_sky_defaults();
    p.aerosol_depth = 0.05f;
    open_air(&p);
    for (int i = 0; i < 10; i++) {
        double distance = 40 * pow(2.35, i), slope = i % 2 ? 0.3 : 0.01, sum = 0;
        for (int k = 0; k < 1000; k++) {
            double t = distance * (k + 0.5) / 1000, height = 2 + t * slope + t * t / (2 * 6360e3);
            /* Per metre at 545 nm, where sRGB's green lies. */
            sum += 1.206e-5 * exp(-height / 8000) + 0.0505 / 1200 * exp(-height / 1200) +
                   1.66e-6 * fmax(1 - fabs(height - 25e3) / 15e3, 0);
        }
        vec3 direction = {0, slope, -sqrt(1 - slope * slope)};
        assert_near(optical_depth(direction, distance) / (sum * distance / 1000), 1, 0.05);
    }
    double far_off = optical_depth(GLM_XUP, 5000);
    assert_ok(elem_air_update(air, &(elem_air_params){50}));
    assert_near(optical_depth(GLM_XUP, 100) / far_off, 1, 0.01);
}

static void far_things_meet_the_sky(void **state) {
    static const double hours[] = {12, 17, 0};
    elem_sky_params p = elem_sky_defaults();
    p.aerosol_depth = 0.1f;
    p.stars = 0;
    open_air(&p);
    for (int i = 0; i < 4; i++) {
        assert_ok(elem_sky_at_hour(&p, hours[i % 3]));
        p.model = i < 3 ? ELEM_SKY_ATMOSPHERE : ELEM_SKY_GRADIENT;
        assert_ok(elem_sky_update(sky, &p));
        double worst = 0;
        for (int k = 0; k < 7; k++) {
            vec3 direction = {cosf(k * 0.9f), 0.008f, sinf(k * 0.9f)};
            const float *thing = seen(direction, 1e5f, 0), *behind = sky_behind(direction);
            for (int c = 0; c < 3; c++)
                worst = fmax(worst, fabs(thing[c] - behind[c]) / behind[1]);
        }
        assert_below(worst, 0.03);
    }
}

static void visibility_includes_the_air(void **state) {
    elem_sky_params p = elem_sky_defaults();
    p.aerosol_depth = 0.05f;
    open_air(&p);
    vec3 uphill = {0, 0.1f, -0.995f};
    double air_alone = optical_depth(uphill, 2e4f);
    elem_fog *fog =
        elem_fog_create(el, &(elem_fog_desc){.grid = {8, 8, 72}, .density_size = {8, 8, 8}});
    elem_fog_params mist = elem_fog_defaults();
    mist.visibility = 30000;
    mist.scale_height = 1000;
    assert_ok(elem_fog_update(fog, &mist));
    double both = optical_depth(GLM_XUP, 5000);
    assert_ok(elem_enable(el, air, 0));
    assert_near(both / optical_depth(GLM_XUP, 5000), 1, 0.02);

    /* Above a shallow fog, the air is still there. */
    mist.visibility = 1000;
    mist.scale_height = 25;
    assert_ok(elem_fog_update(fog, &mist));
    double fog_alone = optical_depth(uphill, 2e4f);
    assert_ok(elem_enable(el, air, 1));
    assert_near(optical_depth(uphill, 2e4f) - fog_alone, air_alone, 0.05 * air_alone);
}

static void a_hosts_transparents_get_the_same(void **state) {
    elem_sky_params p = elem_sky_defaults();
    open_air(&p);
    const float *opaque = seen(GLM_XUP, 2e4f, 2);
    GLuint array,
        program =
            program_make("void main() { gl_Position = vec4(0.0, 0.0, 0.0, 1.0); }", elem_glsl(el),
                         "out vec4 color;\n"
                         "void main() { color = elem_fog(vec3(2.0), vec3(2e4, 1.0, 0.0)).rgbb; }");
    elem_view view = view_along(GLM_XUP, 2e4f);
    target_clear(0, 0, 0);
    spy.dispatches = 0;
    assert_ok(elem_bind(el, &view, program, 0, 0));
    assert_int_equal(spy.dispatches, 0); /* the air's table serves every view */
    glUseProgram(program);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_above(fabs(opaque[0] - 2), 0.2);
    assert_near(pixel(image_read(&target), 2, 2)[0], opaque[0], 1e-3);
}

static void needs_a_sky_and_good_input(void **state) {
    air = elem_air_create(el, NULL);
    target = target_float(5, 5);
    assert_near(seen(GLM_XUP, 5e4f, 0.25f)[2], 0.25, 0);
    assert_int_equal(spy.draws + spy.dispatches, 0);
    assert_refused(elem_air_update(air, &(elem_air_params){-1}), "params.distance_scale");
    assert_refused(elem_air_update(air, NULL), "params is NULL");
}

RUN_TESTS(TEST(follows_beer_lambert), TEST(far_things_meet_the_sky),
          TEST(visibility_includes_the_air), TEST(a_hosts_transparents_get_the_same),
          TEST(needs_a_sky_and_good_input))
