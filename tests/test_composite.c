/* The composite: what the host's colours stand for, what a frame copies, and edges under
 * multisampling. */
#include "support/stage.h"

enum { SIDE = 48 };

static double encode(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static elem_fog *even_fog(float visibility) {
    elem_fog *fog =
        elem_fog_create(el, &(elem_fog_desc){.grid = {8, 8, 48}, .density_size = {8, 8, 8}});
    elem_fog_params params = elem_fog_defaults();
    params.visibility = visibility;
    params.scale_height = 1e6f;
    params.wisps = 0;
    assert_ok(elem_fog_update(fog, &params));
    return fog;
}

/* A wall 10 m ahead, stored as `paint`, after a draw. */
static image wall_shot(GLenum format, int samples, float paint, elem_scene_colors colors) {
    framebuffer target = target_make(8, 8, format, GL_DEPTH24_STENCIL8, samples);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 0.3f);
    view.scene_colors = colors;
    host_box(&view, (vec3){0, 0, -11}, (vec3){9, 9, 1}, (vec3){paint, paint, paint});
    assert_ok(elem_draw(el, &view));
    return image_read(&target);
}

static void white_is_one_in_fog(void **state) {
    elem_fog *fog = even_fog(20);
    double linear = image_mean(wall_shot(GL_RGBA16F, 0, 1, ELEM_SCENE_AUTO));
    assert_between(linear, 0.15, 0.5);
    for (int samples = 0; samples <= 4; samples += 4)
        assert_near(255 * image_mean(wall_shot(GL_RGBA8, samples, 1, ELEM_SCENE_AUTO)),
                    255 * encode(linear), 1);

    /* A trace of fog must not put white through the tone curve, which would make it 232. */
    elem_fog_destroy(fog);
    even_fog(1000);
    linear = image_mean(wall_shot(GL_RGBA16F, 0, 1, ELEM_SCENE_AUTO));
    assert_between(linear, 0.9, 0.99);
    assert_near(255 * image_mean(wall_shot(GL_RGBA8, 0, 1, ELEM_SCENE_AUTO)), 255 * encode(linear),
                1);
}

static void a_host_that_finishes_matches_the_float_target(void **state) {
    even_fog(30);
    const float radiance = 1.529f, stored = 244 / 255.0f;
    assert_near(encode(elem_tonemap(radiance)), stored, 4e-4);
    double expected = 255 * image_mean(image_finish(wall_shot(GL_RGBA16F, 0, radiance, 0)));
    assert_near(255 * image_mean(wall_shot(GL_RGBA8, 0, stored, ELEM_SCENE_FINISHED)), expected, 1);
    assert_below(255 * image_mean(wall_shot(GL_RGBA8, 0, stored, ELEM_SCENE_AUTO)), expected - 10);

    const char *sources[2] = {
        "out vec4 c;\nvoid main() { c = vec4(elem_ambient(vec3(1)), 1); }",
        "out vec4 c;\nvoid main() { c = vec4(elem_finish(vec3(1), vec2(0)), 1); }"};
    for (int finishes = 0; finishes < 2; finishes++) {
        GLuint program = program_make("void main() { gl_Position = vec4(0); }", elem_glsl(el),
                                      sources[finishes]);
        elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 0.3f);
        assert_ok(elem_bind(el, &view, program, 0, 0));
        double got = 255 * image_mean(wall_shot(GL_RGBA8, 0, stored, ELEM_SCENE_AUTO));
        assert_int_equal(fabs(got - expected) <= 1, finishes);
        assert_int_equal(
            255 * image_mean(wall_shot(GL_RGBA8, 0, stored, ELEM_SCENE_PLAIN)) < expected - 10, 1);
        glDeleteProgram(program);
    }
    assert_ok(elem_set_time(el, 1));
    assert_below(255 * image_mean(wall_shot(GL_RGBA8, 0, stored, ELEM_SCENE_AUTO)), expected - 10);
}

static image paving_shot(GLenum format, int samples) {
    framebuffer target = target_make(24, 24, format, GL_DEPTH24_STENCIL8, samples);
    elem_view view = view_look((vec3){0, 6, 3}, GLM_VEC3_ZERO, 0.5f);
    assert_ok(elem_draw(el, &view));
    return image_read(&target);
}

static void our_own_bright_surfaces_are_not_taken_for_plain(void **state) {
    elem_patch patch = elem_patch_defaults();
    even_fog(40);
    assert_ok(elem_set_light(el, &(elem_light){{0, 1, 0}, {0, 0, 0}, {3, 3, 3}, {0, 0, 0}}));
    assert_ok(elem_paving_update(
        elem_paving_create(el, &(elem_paving_desc){.quality = ELEM_QUALITY_LOW}), &patch, 1));
    image expected = image_finish(paving_shot(GL_RGBA16F, 0));
    assert_above(image_mean(expected), 0.9);
    for (int samples = 0; samples <= 4; samples += 4)
        assert_below(255 * image_rms_difference(paving_shot(GL_RGBA8, samples), expected), 1);
}

/* Poles, a wire and a stripe that lies on the floor, in front of a mark that halves the floor. */
static image edges_shot(GLenum format, int samples, const float shift[2]) {
    framebuffer target = target_make(SIDE, SIDE, format, GL_DEPTH24_STENCIL8, samples);
    elem_view view = view_look((vec3){0.3f, 2, 5}, GLM_VEC3_ZERO, 0.6f);
    view.projection[8] = 2 * shift[0] / SIDE;
    view.projection[9] = 2 * shift[1] / SIDE;
    host_box(&view, (vec3){0, -1, 1}, (vec3){3, 1, 4}, (vec3){0.7f, 0.7f, 0.7f});
    host_box(&view, (vec3){0.9f, 0, 0}, (vec3){0.1f, 1e-3f, 2}, (vec3){0.1f, 0.6f, 0.1f});
    host_box(&view, (vec3){-0.4f, 1.3f, 2.5f}, (vec3){0.1f, 0.9f, 0.1f}, (vec3){0.6f, 0.1f, 0.1f});
    host_box(&view, (vec3){0.3f, 1.3f, 2.5f}, (vec3){0.008f, 0.9f, 0.008f},
             (vec3){0.1f, 0.1f, 0.7f});
    assert_ok(elem_draw(el, &view));
    return image_read(&target);
}

static void marks_and_fog_at_edges_match_a_render_for_each_sample(void **state) {
    const float centre[2] = {0, 0};
    elem_decal mark = elem_decal_defaults();
    glm_vec3_fill(mark.color, 0.3f);
    glm_vec3_copy((vec3){20, 20, 0.05f}, mark.half_extents);
    assert_ok(elem_decals_update(elem_decals_create(el, NULL), &mark, 1));
    even_fog(60);
    for (int bytes = 0; bytes < 2; bytes++) {
        GLenum format = bytes ? GL_RGBA8 : GL_RGBA16F;
        image drawn = edges_shot(format, 4, centre), reference = image_make(SIDE, SIDE);
        float places[4][2];
        for (int sample = 0; sample < 4; sample++)
            glGetMultisamplefv(GL_SAMPLE_POSITION, sample, places[sample]);
        for (int sample = 0; sample < 4; sample++) {
            image one = edges_shot(format, 0,
                                   (float[]){places[sample][0] - 0.5f, places[sample][1] - 0.5f});
            for (int i = 0; i < SIDE * SIDE * 4; i++)
                reference.rgba[i] += one.rgba[i] / 4;
        }
        double aliased = image_rms_difference(edges_shot(format, 0, centre), reference);
        assert_above(aliased, 0.01);
        assert_below(image_rms_difference(drawn, reference), 0.15 * aliased);
    }
}

static image tall_shot(int from, int rows) {
    framebuffer target = target_make(1024, 1100, GL_RGBA16F, GL_DEPTH24_STENCIL8, 4);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 0.6f);
    for (int i = -3; i <= 3; i++)
        host_box(&view, (vec3){0.7f * i, 0, -9}, (vec3){0.1f, 9, 0.1f}, (vec3){0.9f, 0.1f, 0.1f});
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, from, 1024, rows);
    assert_ok(elem_draw(el, &view));
    glDisable(GL_SCISSOR_TEST);
    return image_read(&target);
}

/* The whole takes two bands, which meet at row 1024, and the strip takes one. */
static void edges_are_the_same_across_the_bands_of_a_large_target(void **state) {
    even_fog(20);
    image whole = tall_shot(0, 1100), strip = tall_shot(1000, 100);
    const size_t first = (size_t)4 * 1024 * 1000;
    assert_memory_equal(whole.rgba + first, strip.rgba + first, first / 10 * sizeof(float));
    assert_above(image_max_difference(whole, strip), 0.1);
}

static void pixels_that_nothing_touches_keep_their_bytes(void **state) {
    const float centre[2] = {0, 0};
    elem_decal mark = elem_decal_defaults();
    glm_vec3_fill(mark.color, 1);
    glm_vec3_copy((vec3){20, 20, 5}, mark.half_extents);
    for (int samples = 0; samples <= 4; samples += 4) {
        image bare = edges_shot(GL_RGBA8, samples, centre);
        elem_decals *decals = elem_decals_create(el, NULL);
        assert_ok(elem_decals_update(decals, &mark, 1));
        spy.blits = 0;
        image marked = edges_shot(GL_RGBA8, samples, centre);
        assert_int_equal(spy.blits, 2);
        assert_below(image_max_difference(marked, bare), 0);
        elem_decals_destroy(decals);
    }
}

static void a_frame_copies_colour_once_and_depth_once(void **state) {
    stage s = stage_on(el);
    s.plain_sky = 1;
    stage_fill(&s);
    elem_decals_params dull = elem_decals_defaults();
    dull.mirrors_scene = 0;
    assert_ok(elem_decals_set_params(s.parts[PART_DECALS], &dull));
    for (int samples = 0; samples <= 4; samples += 4) {
        target_make(STAGE_WIDTH, STAGE_HEIGHT, GL_RGBA8, GL_DEPTH24_STENCIL8, samples);
        elem_view view = stage_view(&s);
        stage_draw_host(&s, &view);
        spy.blits = 0;
        assert_ok(elem_draw(el, &view));
        assert_int_equal(spy.blits, 2);
    }
}

static void draw_small(int frames) {
    target_bytes(16, 16);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 1);
    for (int i = 0; i < frames; i++)
        assert_ok(elem_draw(el, &view));
}

static void scratch_shrinks_after_one_large_draw(void **state) {
    even_fog(50);
    draw_small(1);
    size_t small = elem_get_gpu_bytes(el);
    framebuffer large = target_make(512, 512, GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 1);
    for (int round = 0; round < 3; round++) { /* a host that keeps coming back to it */
        framebuffer_bind(&large);
        assert_ok(elem_draw(el, &view));
        assert_above((double)elem_get_gpu_bytes(el), small + 3e6);
        spy.gl_allocations = 0;
        draw_small(20);
        assert_int_equal(spy.gl_allocations, 0);
    }
    draw_small(40);
    assert_int_equal(elem_get_gpu_bytes(el), small);
}

RUN_TESTS(TEST(white_is_one_in_fog), TEST(a_host_that_finishes_matches_the_float_target),
          TEST(our_own_bright_surfaces_are_not_taken_for_plain),
          TEST(marks_and_fog_at_edges_match_a_render_for_each_sample),
          SLOW_TEST(edges_are_the_same_across_the_bands_of_a_large_target),
          TEST(pixels_that_nothing_touches_keep_their_bytes),
          TEST(a_frame_copies_colour_once_and_depth_once),
          TEST(scratch_shrinks_after_one_large_draw))
