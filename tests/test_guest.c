/* Every effect leaves the host's GL as it found it, and does not care how it finds it. */
#include "support/gl_state.h"
#include "support/stage.h"

static void draw_one_by_one(stage *s, const elem_view *view) {
    STAGE_CALL(s, elem_prepare(s->el, view));
    for (int i = 0; i < PART_COUNT; i++)
        STAGE_CALL(s, stage_draw_part(s, i, view));
}

static image draw_on(stage *s, GLenum format, int samples, int one_by_one) {
    framebuffer target =
        target_make(STAGE_WIDTH, STAGE_HEIGHT, format, GL_DEPTH24_STENCIL8, samples);
    elem_view view = stage_view(s);
    stage_draw_host(s, &view);
    if (one_by_one)
        draw_one_by_one(s, &view);
    else
        STAGE_CALL(s, elem_draw(s->el, &view));
    assert_int_equal(s->failures, 0);
    return image_read(&target);
}

static void random_host_state_changes_nothing(void **state) {
    stage calm = stage_on(el), wild = stage_on(NULL);
    elem_desc desc = test_desc();
    gl_state_prepare();
    wild.hostile = 1;
    STAGE_CALL(&wild, !(wild.el = elem_create(&desc)));
    stage_fill(&calm);
    stage_fill(&wild);
    elem_timing timings[32];
    STAGE_CALL(&wild, elem_set_timing(wild.el, 1));
    for (int i = 0; i < 12; i++) {
        GLenum format = (GLenum[]){GL_RGBA16F, GL_RGBA8, GL_SRGB8_ALPHA8}[i % 3];
        int samples = i / 3 % 2 * 4, one_by_one = i / 6;
        assert_below(image_max_difference(draw_on(&calm, format, samples, one_by_one),
                                          draw_on(&wild, format, samples, one_by_one)),
                     0);
        STAGE_CALL(&wild, !elem_get_timings(wild.el, timings, 32));
    }
    const unsigned char map[3 * 3 * 2] = {200, 90, 0, 0, 255, 255, 30, 200, 99};
    for (stage *s = &calm; s; s = s == &calm ? &wild : NULL) {
        STAGE_CALL(s, elem_set_weather_map(
                          s->el, &(elem_weather_map){map, 3, 3, 2, {0}, {900, 900}, 1, 1}));
        STAGE_CALL(s, elem_sky_resize(s->parts[PART_SKY], 20));
        STAGE_CALL(s, !elem_sky_cubemap(s->parts[PART_SKY]));
        STAGE_CALL(s, !elem_overlay_texture(s->parts[PART_OVERLAY]));
    }
    assert_below(
        image_max_difference(draw_on(&calm, GL_RGBA16F, 0, 0), draw_on(&wild, GL_RGBA16F, 0, 0)),
        0);
    STAGE_CALL(&wild, (elem_destroy(wild.el), 0));
}

/* Drawn apart, air and fog round to half floats once more, and so may each pass after them. */
static double worst_difference_when_apart(stage *s, unsigned left_out) {
    stage_enable(s, ALL_PARTS & ~left_out);
    image whole = draw_on(s, GL_RGBA16F, 0, 0), parts = draw_on(s, GL_RGBA16F, 0, 1);
    double worst = 0;
    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT * 4; i++)
        worst = fmax(worst, fabsf(whole.rgba[i] - parts.rgba[i]) / (whole.rgba[i] + 2.5e-4));
    return worst;
}

/* Two effects work on both sides of another, which separate draws cannot: the paving's stones come
 * before lighting and its scorch after, and water takes its bed from before the fog. */
static void one_draw_equals_the_effects_in_order(void **state) {
    const unsigned lights = 1u << PART_RELIGHT | 1u << PART_FIRELIGHT;
    const unsigned veil = 1u << PART_CLOUDS | 1u << PART_AIR | 1u << PART_FOG;
    stage s = stage_on(el);
    stage_fill(&s);
    assert_below(worst_difference_when_apart(&s, lights | 1u << PART_WATER), 0.004);
    assert_below(worst_difference_when_apart(&s, 1u << PART_PAVING | veil), 0.004);
}

static void hosts_errors_and_doomed_program_are_respected(void **state) {
    stage s = stage_on(el);
    glDisable(GL_DEBUG_OUTPUT);
    glEnable(0xBAD);
    glEnable(GL_DEBUG_OUTPUT);
    stage_fill(&s);
    draw_on(&s, GL_RGBA8, 0, 0);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);

    GLint program =
        (GLint)program_make("void main() { gl_Position = vec4(0); }", NULL, "void main() {}");
    elem_view view = stage_view(&s);
    glUseProgram(program);
    glDeleteProgram(program);
    assert_ok(elem_draw(el, &view));
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    assert_int_equal(program, 0);
}

static void g_buffer_and_stencil_are_untouched(void **state) {
    enum { PIXELS = STAGE_WIDTH * STAGE_HEIGHT };
    static unsigned char bytes[PIXELS * 4];
    stage s = stage_on(el);
    stage_fill(&s);
    for (int i = 0; i < 2; i++) {
        GLenum format = i ? GL_RGBA8 : GL_RGBA16F;
        image solo = draw_on(&s, format, 0, 0);
        framebuffer normals = target_bytes(STAGE_WIDTH, STAGE_HEIGHT);
        target_clear(0.2f, 0.2f, 0.2f);
        glClearStencil(77);
        framebuffer target = target_make(STAGE_WIDTH, STAGE_HEIGHT, format, GL_DEPTH24_STENCIL8, 0);
        elem_view view = stage_view(&s);
        stage_draw_host(&s, &view);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, GL_RENDERBUFFER,
                                  normals.color);
        glDrawBuffers(3, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2});
        glReadBuffer(GL_COLOR_ATTACHMENT2);
        static gl_state before;
        gl_state_read(&before);
        assert_ok(elem_draw(el, &view));
        gl_state_assert_unchanged(&before, "elem_draw");
        glReadPixels(0, 0, STAGE_WIDTH, STAGE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
        for (int k = 0; k < PIXELS * 4; k++)
            assert_int_equal(bytes[k], k % 4 < 3 ? 51 : 0);
        glReadPixels(0, 0, STAGE_WIDTH, STAGE_HEIGHT, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, bytes);
        for (int k = 0; k < PIXELS; k++)
            assert_int_equal(bytes[k], 77);
        glReadBuffer(GL_COLOR_ATTACHMENT0);
        assert_below(image_max_difference(image_read(&target), solo), 0);
    }
}

static void only_opaque_effects_write_alpha(void **state) {
    stage s = stage_on(el);
    stage_fill(&s);
    for (int i = 0; i < 2 * PART_COUNT; i++) {
        int which = i / 2, opaque = stage_parts[which]->opaque;
        framebuffer target = (i % 2 ? target_bytes : target_float)(STAGE_WIDTH, STAGE_HEIGHT);
        elem_view view = stage_view(&s);
        stage_draw_host(&s, &view);
        glColorMask(0, 0, 0, 1);
        glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 0.2f});
        glColorMask(1, 1, 1, 1);
        assert_ok(stage_draw_part(&s, which, &view));
        image picture = image_read(&target);
        double most = 0;
        for (int k = 0; k < STAGE_WIDTH * STAGE_HEIGHT; k++) {
            assert_above(picture.rgba[k * 4 + 3], 0.199);
            most = fmax(most, picture.rgba[k * 4 + 3]);
        }
        assert_near(most, opaque ? 1 : 0.2, 0.001);
    }
}

static void two_gl_contexts_alternate(void **state) {
    void *contexts[2];
    stage stages[2];
    image first[2];
    for (int i = 0; i < 2; i++) {
        elem_desc desc = test_desc();
        contexts[i] = i ? headless_open(3, 3, 0) : headless_open(4, 3, HEADLESS_COMPATIBILITY);
        test_watch_gl();
        stages[i] = stage_on(elem_create(&desc));
        stage_fill(&stages[i]);
    }
    for (int round = 0; round < 4; round++) {
        int i = round % 2;
        headless_make_current(contexts[i]);
        if (i == 0 && round > 0) { /* state that only a compatibility context has */
            glEnable(GL_ALPHA_TEST);
            glAlphaFunc(GL_GREATER, 0.99f);
        }
        image picture = draw_on(&stages[i], GL_RGBA8, 0, 0);
        if (round < 2)
            first[i] = picture;
        assert_below(image_max_difference(picture, first[i]), 0);
    }
    assert_below(image_max_difference(first[0], first[1]), 0);
    for (int i = 0; i < 2; i++) {
        headless_make_current(contexts[i]);
        elem_destroy(stages[i].el);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        headless_close(contexts[i]);
    }
}

static void steady_frames_allocate_nothing_and_a_paused_clock_repeats(void **state) {
    long core_objects = live_gl_objects;
    stage s = stage_on(el);
    stage_fill(&s);
    assert_above(spy.labels, live_gl_objects - core_objects);
    for (int frame = 0; frame < 3; frame++) {
        if (frame == 1)
            spy = (spy_counts){0};
        assert_ok(elem_set_time(el, s.strike + frame * 0.016));
        for (int which = 0; which < PART_COUNT; which++)
            stage_update(&s, which);
        draw_on(&s, GL_RGBA8, 4, 0);
        draw_on(&s, GL_RGBA16F, 0, 0);
    }
    assert_int_equal(spy.allocations + spy.gl_allocations + spy.compiles, 0);
    assert_above(spy.debug_groups, 4 * (PART_COUNT - 1));
    assert_below(image_max_difference(draw_on(&s, GL_RGBA8, 0, 0), draw_on(&s, GL_RGBA8, 0, 0)), 0);
}

RUN_TESTS(TEST(random_host_state_changes_nothing), TEST(one_draw_equals_the_effects_in_order),
          TEST(hosts_errors_and_doomed_program_are_respected),
          TEST(g_buffer_and_stencil_are_untouched), TEST(only_opaque_effects_write_alpha),
          SLOW_TEST(two_gl_contexts_alternate),
          TEST(steady_frames_allocate_nothing_and_a_paused_clock_repeats))
