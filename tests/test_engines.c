/* What engines need: one-string shaders, metals, image-based light, real units and a reactive mask.
 */
#include "support/gl_state.h"
#include "support/stage.h"

static elem_view usual_view(void) {
    return view_look((vec3){0, 0.5f, 2}, (vec3){0, 0.5f, 0}, 0.9f);
}

static elem_fire *light_fire(elem_fire_kind kind, elem_flame *flame) {
    elem_fire *fire = elem_fire_create(el, NULL);
    assert_ok(elem_fire_preset(el, kind, GLM_VEC3_ZERO, NULL, flame));
    assert_ok(elem_fire_update(fire, flame, 1));
    assert_ok(elem_set_time(el, 5));
    return fire;
}

static double luminance(const float *rgb) {
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

static int compiles(const char *source, char log[512]) {
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    int compiled = 0;
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, 512, NULL, log);
    glDeleteShader(shader);
    return compiled;
}

static void the_snippet_goes_into_any_source(void **state) {
    static const char *const heads[] = {
        "",
        "#version 330\n",
        "\xEF\xBB\xBF#version 330 core\r\n",
        "// no #version 100\r\n/* nor\n#version 110 */\n  #  version 450 /* two\nlines */\n",
        "#version 420\n#define A \\\r\n 1\n#extension GL_ARB_gpu_shader5 : enable\n",
        "#version 330\n#ifdef GL_NONE_SUCH\n#extension GL_NONE_SUCH : enable\n#endif\n"};
    char source[512], log[512];
    for (size_t i = 0; i < sizeof heads / sizeof *heads; i++) {
        int line = 1;
        for (const char *at = heads[i]; *at; at++)
            line += *at == '\n';
        snprintf(source, sizeof source,
                 "%sfloat at_line[__LINE__ == %d ? 1 : -1];\nout vec4 color;\n"
                 "void main() { color = elem_tonemap(vec3(1)).rgbb; }",
                 heads[i], line);
        if (!compiles(elem_glsl_insert(el, source), log))
            fail_msg("head %d: %s", (int)i, log);
    }
    assert_refused(!elem_glsl_insert(el, "#version 100\n"), "needs 330");
    assert_refused(!elem_glsl_insert(el, NULL), "source");
}

/* The point (0, 0, 0), seen from straight above, with a pixel for each metalness. */
static image shade(const char *arguments) {
    char source[256];
    GLuint array;
    snprintf(source, sizeof source,
             "out vec4 color;\nvoid main() { color = elem_shade(vec3(0), vec3(0, 1, 0), "
             "vec3(0.9, 0.6, 0.2), %s).rgbb; }",
             arguments);
    GLuint program = program_make("void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID "
                                  ">> 1, 0.25, 0.5) * 4.0 - 1.0; }",
                                  elem_glsl(el), source);
    framebuffer target = target_make(2, 1, GL_RGBA32F, 0, 0);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    assert_ok(elem_bind(el, &view, program, 0, 0));
    glUseProgram(program);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return image_read(&target);
}

/* Head on, GGX is F / (4 roughness^4) in the light's units; an even sky is mirrored as F. */
static void metal_mirrors_in_its_own_colour(void **state) {
    const double gold[3] = {0.9, 0.6, 0.2};
    assert_ok(elem_set_light(el, &(elem_light){{0, 1, 0}, {2, 2, 2}, {1, 1, 1}, {1, 1, 1}}));
    image plain = shade("0.5"), both = shade("0.5, floor(gl_FragCoord.x)");
    for (int c = 0; c < 3; c++) {
        assert_near(pixel(both, 0, 0)[c], pixel(plain, 0, 0)[c], 1e-4);
        assert_near(pixel(both, 1, 0)[c], gold[c] * (2 / (4 * pow(0.5, 4)) + 1), 1e-2);
    }
}

/* Gives what a floor gets by the harmonics, and returns the zenith's blue over its red. */
static double read_sky(elem_sky *sky, float floor_light[3]) {
    float zenith[4], c[9][4];
    GLuint copy;
    glGetTextureSubImage(elem_sky_reflection(sky), 2, 16, 16, 2, 1, 1, 1, GL_RGBA, GL_FLOAT,
                         sizeof zenith, zenith);
    glCreateBuffers(1, &copy);
    glNamedBufferStorage(copy, sizeof c, NULL, GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
    glCopyNamedBufferSubData(elem_sky_harmonics(sky), copy, 0, 0, sizeof c);
    glGetNamedBufferSubData(copy, 0, sizeof c, c);
    for (int i = 0; i < 3; i++)
        floor_light[i] =
            (c[0][i] + c[1][i] - c[6][i] - c[8][i]) * elem_sky_scale(sky) * elem_get_exposure(el);
    return zenith[2] / zenith[0];
}

static void image_based_light_shows_the_weather(void **state) {
    elem_sky *sky = elem_sky_create(el, &(elem_sky_desc){.size = 32});
    elem_clouds *clouds = elem_clouds_create(el, &(elem_clouds_desc){.quality = ELEM_QUALITY_LOW});
    elem_weather rain = elem_weather_preset(ELEM_WEATHER_RAIN);
    float floor_light[3];
    assert_ok(elem_weather_apply(el, &rain));
    assert_below(read_sky(sky, floor_light), 1.4);
    assert_near(luminance(floor_light) / luminance(elem_get_light(el).ambient_up), 1, 0.25);
    assert_below(floor_light[2] / floor_light[0], 1.4);
    elem_clouds_destroy(clouds);
    assert_above(read_sky(sky, floor_light), 1.6);
    assert_near(luminance(floor_light) / luminance(elem_get_light(el).ambient_up), 1, 0.1);
}

/* A candle gives about a candela, from a flame of about 10,000 cd/m2 at its brightest. */
static void photometric_fire_has_real_luminance(void **state) {
    framebuffer target = target_float(32, 32);
    elem_view view = view_look((vec3){0, 0.025f, 0.2f}, (vec3){0, 0.025f, 0}, 0.3f);
    elem_flame flame;
    elem_fire *fire = light_fire(ELEM_FIRE_CANDLE, &flame);
    double peaks[2] = {0, 0};
    flame.light.strength = 1;
    assert_ok(elem_fire_update(fire, &flame, 1));
    assert_ok(elem_set_photometric(el, 1));
    for (int i = 0; i < 2; i++) {
        float exposure = i ? 1e-4f : 1e-2f;
        elem_lamp lamp;
        assert_ok(elem_set_exposure(el, exposure, 0));
        target_clear(0, 0, 0);
        assert_ok(elem_draw(el, &view));
        image seen = image_read(&target);
        for (int p = 0; p < 32 * 32; p++)
            peaks[i] = fmax(peaks[i], luminance(seen.rgba + 4 * p) / exposure);
        assert_int_equal(elem_get_lamps(el, &view, &lamp, 1), 1);
        assert_between(GLM_PI * luminance(lamp.color) / exposure, 0.5, 2);
    }
    assert_between(peaks[0], 4e3, 2e4);
    assert_near(peaks[1] / peaks[0], 1, 0.02);
}

static void photometric_flashes_follow_the_exposure(void **state) {
    elem_lightning *lightning = elem_lightning_create(el, NULL);
    elem_strike strike;
    double lux[2];
    assert_true(elem_lightning_strikes(lightning, 0, 60, &strike, 1) > 0);
    assert_ok(elem_set_photometric(el, 1));
    for (int i = 0; i < 2; i++) {
        assert_ok(elem_set_exposure(el, i ? 1e-3f : 1, 0));
        assert_ok(elem_set_time(el, strike.time + 0.006));
        lux[i] = GLM_PI * (luminance(elem_get_light(el).ambient_up) / elem_get_exposure(el) - 0.1);
    }
    assert_between(lux[0], 10, 200);
    assert_near(lux[1] / lux[0], 1, 0.01);
}

static void a_pre_exposure_scales_the_sky_and_no_more(void **state) {
    elem_sky_create(el, &(elem_sky_desc){.size = 32});
    framebuffer target = target_make(16, 16, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    elem_view view = usual_view();
    double nits[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(elem_set_exposure(el, i ? 1e-5f : 1e-2f, 0));
        assert_ok(elem_draw(el, &view));
        nits[i] = image_mean(image_read(&target)) / elem_get_exposure(el);
    }
    assert_between(nits[0], 2e3, 2e4);
    assert_near(nits[1] / nits[0], 1, 1e-3);
}

static void the_mask_holds_what_a_fire_changes(void **state) {
    elem_flame flame;
    elem_fire *fire = light_fire(ELEM_FIRE_CAMPFIRE, &flame);
    elem_reactive *reactive = elem_reactive_create(el);
    framebuffer target = target_float(48, 32);
    elem_view view = usual_view();
    static float mask[48 * 32];
    for (size_t flames = 2; flames-- > 0;) {
        int covered = 0;
        assert_ok(elem_fire_update(fire, &flame, flames));
        target_clear(0.25f, 0.25f, 0.25f);
        assert_ok(elem_draw(el, &view));
        image seen = image_read(&target);
        glGetTextureImage(elem_reactive_mask(reactive), 0, GL_RED, GL_FLOAT, sizeof mask, mask);
        for (int i = 0; i < 48 * 32; i++) {
            float *rgb = seen.rgba + 4 * i, most = fmaxf(glm_vec3_max(rgb), 0.25f);
            assert_near(mask[i], fmaxf(most - 0.25f, 0.25f - glm_vec3_min(rgb)) / most, 0.01);
            covered += mask[i] > 0.5f;
        }
        assert_between(covered, 20 * flames, 400 * flames);
    }
}

static void the_mask_and_the_sky_are_guests(void **state) {
    elem_sky *sky = elem_sky_create(el, &(elem_sky_desc){.size = 32});
    elem_fog_create(el, NULL);
    elem_weather fog = elem_weather_preset(ELEM_WEATHER_FOG);
    assert_ok(elem_weather_apply(el, &fog));
    stage wild = stage_on(el);
    gl_state_prepare();
    target_float(16, 16);
    elem_view view = usual_view();
    faults.gl_allocation = 1;
    assert_refused(!elem_sky_reflection(sky), "memory");
    wild.hostile = 1;
    STAGE_CALL(&wild, !elem_reactive_create(el));
    STAGE_CALL(&wild, !elem_sky_reflection(sky));
    STAGE_CALL(&wild, !elem_sky_harmonics(sky));
    STAGE_CALL(&wild, elem_draw(el, &view));
    assert_int_equal(wild.failures, 0);
}

static image draw_at(const framebuffer *target, elem_view view, int x, int width, int height) {
    glViewport(x, 0, width, height);
    target_clear(0, 0, 0);
    assert_ok(elem_draw(el, &view));
    return image_crop(image_read(target), x, 0, width, height);
}

/* No frame depends on an earlier one, so jitter, a second eye and another size leave no trace. */
static void views_keep_no_history(void **state) {
    elem_flame flame;
    light_fire(ELEM_FIRE_CAMPFIRE, &flame);
    elem_sky_create(el, &(elem_sky_desc){.size = 32});
    elem_fog_create(el, NULL);
    framebuffer target = target_float(128, 48);
    glViewport(0, 0, 64, 48);
    elem_view view = usual_view(), jittered = view, right_eye = view;
    jittered.projection[8] += 2.0f / 64; /* one whole pixel */
    right_eye.view[12] -= 0.064f;
    right_eye.projection[8] = -0.1f;
    image first = draw_at(&target, view, 0, 64, 48),
          shifted = draw_at(&target, jittered, 0, 64, 48);
    assert_below(
        image_rms_difference(image_crop(first, 1, 0, 63, 48), image_crop(shifted, 0, 0, 63, 48)),
        0.2 * image_rms_difference(first, shifted));
    assert_above(image_rms_difference(first, draw_at(&target, right_eye, 64, 64, 48)), 0.01);
    spy.gl_allocations = 0;
    assert_near(image_mean(draw_at(&target, view, 0, 48, 36)) / image_mean(first), 1, 0.03);
    assert_below(image_max_difference(first, draw_at(&target, view, 0, 64, 48)), 1e-6);
    assert_int_equal(spy.gl_allocations, 0);
}

RUN_TESTS(TEST(the_snippet_goes_into_any_source), TEST(metal_mirrors_in_its_own_colour),
          TEST(image_based_light_shows_the_weather), TEST(photometric_fire_has_real_luminance),
          TEST(photometric_flashes_follow_the_exposure),
          TEST(a_pre_exposure_scales_the_sky_and_no_more), TEST(the_mask_holds_what_a_fire_changes),
          TEST(the_mask_and_the_sky_are_guests), TEST(views_keep_no_history))
