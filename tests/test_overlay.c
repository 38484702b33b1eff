/* What the overlay's marks look like, in its texture and on the scene. */
#include "support/support.h"

static image read_texture(elem_overlay *overlay, int width, int height) {
    image texels = image_make(width, height);
    glGetTextureImage(elem_overlay_texture(overlay), 0, GL_RGBA, GL_FLOAT, width * height * 16,
                      texels.rgba);
    return texels;
}

static elem_overlay_mark mark_at(elem_mark_shape shape, vec3 position, float across, float up) {
    elem_overlay_mark mark = elem_overlay_mark_defaults();
    mark.shape = shape;
    mark.softness = 0;
    glm_vec3_copy(position, mark.position);
    glm_vec2_copy((vec2){across, up}, mark.half_size);
    return mark;
}

static void only_mark(elem_overlay *overlay, const elem_overlay_mark *mark) {
    assert_ok(elem_overlay_clear(overlay));
    assert_ok(elem_overlay_add(overlay, 0, mark, 1));
}

static double smoothstep(double low, double high, double x) {
    double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}

/* On texels that are twice as long as wide. */
static void a_soft_ellipse_follows_its_formula(void **state) {
    elem_overlay *overlay =
        elem_overlay_create(el, &(elem_overlay_desc){.width = 1024, .height = 512});
    elem_overlay_mark mark = mark_at(ELEM_MARK_ELLIPSE, (vec3){1, 5, -0.5f}, 4, 6);
    glm_vec3_copy((vec3){0.6f, 9, -0.8f}, mark.up);
    glm_vec3_copy((vec3){0.2f, 0.5f, 0.9f}, mark.color);
    mark.softness = 0.6f;
    mark.opacity = 0.8f;
    only_mark(overlay, &mark);
    image texels = read_texture(overlay, 1024, 512);
    double worst = 0;
    for (int y = 0; y < 512; y++)
        for (int x = 0; x < 1024; x++) {
            double east = (x + 0.5) / 64 - 9, north = (y + 0.5) / 32 - 8.5;
            double r = hypot((0.8 * east - 0.6 * north) / 4, (0.6 * east + 0.8 * north) / 6);
            for (int c = 0; c < 4; c++)
                worst =
                    fmax(worst, fabs(pixel(texels, x, y)[c] - 0.8 * (1 - smoothstep(0.4, 1, r)) *
                                                                  (c < 3 ? mark.color[c] : 1)));
        }
    assert_below(worst, 0.01);
}

static double ink(image texels) {
    double sum = 0;
    for (int i = 0; i < texels.width * texels.height; i++)
        sum += texels.rgba[i * 4 + 3];
    return sum;
}

static void hard_marks_keep_their_area_down_to_a_hairline(void **state) {
    elem_overlay *overlay = elem_overlay_create(el, &(elem_overlay_desc){64, 64, .uv_space = 1});
    double worst[3] = {0, 0, 0};
    for (int i = 0; i < 150; i++) {
        double across = i % 3 == 2 ? test_random(0.05, 0.5) : test_random(4, 15);
        elem_overlay_mark mark = mark_at(
            i % 3 ? ELEM_MARK_RECTANGLE : ELEM_MARK_ELLIPSE,
            (vec3){test_random(0.45, 0.55), test_random(0.45, 0.55), 0}, across / 64, 0.25f);
        glm_vec3_copy((vec3){test_random(-1, 1), test_random(-1, 1), 0}, mark.up);
        only_mark(overlay, &mark);
        double area = (i % 3 ? 4 : GLM_PI) * across * 16;
        worst[i % 3] = fmax(worst[i % 3], fabs(ink(read_texture(overlay, 64, 64)) / area - 1));
    }
    assert_below(worst[0], 0.03);
    assert_below(worst[1], 0.03);
    assert_below(worst[2], 0.2); /* a side is placed to an eighth of a texel */
}

static void shapes_differ_by_seed_and_erase_what_they_cover(void **state) {
    elem_overlay *overlay =
        elem_overlay_create(el, &(elem_overlay_desc){.width = 64, .height = 64});
    for (int shape = ELEM_MARK_SPRAY; shape <= ELEM_MARK_PUDDLE; shape++) {
        elem_overlay_mark mark = mark_at((elem_mark_shape)shape, GLM_VEC3_ZERO, 7, 7);
        mark.softness = 0.5f;
        only_mark(overlay, &mark);
        image first = read_texture(overlay, 64, 64);
        assert_between(ink(first) / (56 * 56), 0.07, 0.5);
        elem_overlay_mark sheet = mark_at(ELEM_MARK_RECTANGLE, GLM_VEC3_ZERO, 9, 9);
        only_mark(overlay, &sheet);
        mark.erases = 1;
        assert_ok(elem_overlay_add(overlay, 0, &mark, 1));
        assert_near(ink(read_texture(overlay, 64, 64)) + ink(first), 64 * 64, 0.01);
        mark.erases = 0;
        mark.seed = 1;
        only_mark(overlay, &mark);
        assert_memory_not_equal(read_texture(overlay, 64, 64).rgba, first.rgba, 64 * 64 * 16);
    }
}

static const vec3 grey = {0.5f, 0.5f, 0.5f};

static image on_floor(const framebuffer *target, const elem_view *view, float level) {
    framebuffer_bind(target);
    target_clear(level, level, level);
    host_box(view, (vec3){0, -1, 0}, (vec3){300, 1, 300}, (vec3){level, level, level});
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

static elem_overlay *covered_overlay(const elem_overlay_desc *desc, vec3 color) {
    elem_overlay *overlay = elem_overlay_create(el, desc);
    elem_overlay_mark sheet = mark_at(ELEM_MARK_RECTANGLE, GLM_VEC3_ZERO, 20, 20);
    glm_vec3_copy(color, sheet.color);
    only_mark(overlay, &sheet);
    return overlay;
}

/* From above, from inside the box, and with the box across the far plane. */
static void the_mark_lands_where_it_was_put(void **state) {
    elem_overlay *overlay = elem_overlay_create(
        el, &(elem_overlay_desc){512, 512, .center = {1, 0.5f, 0}, .up = {1, 0, -1}});
    elem_overlay_mark mark = mark_at(ELEM_MARK_ELLIPSE, (vec3){2, 0, -1}, 4, 4);
    mark.softness = 1;
    mark.color[0] = 1;
    only_mark(overlay, &mark);
    framebuffer target = target_float(96, 64);
    const vec3 eyes[] = {{0, 9, 4}, {1, 2, 1}, {-3, 2.4f, -2}};
    for (int i = 0; i < 6; i++) {
        elem_view view = view_look((float *)eyes[i % 3], (vec3){1.5f, 0, -1}, 0.7f);
        mat4 projection;
        glm_perspective(0.7f, i % 2 ? -1.5f : 1.5f, 0.1f, i % 3 == 1 ? 7 : 100, projection);
        memcpy(view.projection, projection, sizeof projection);
        image drawn = on_floor(&target, &view, 0.5f);
        double worst = 0;
        for (int at = 0; at < 96 * 64; at++) {
            double eye[3], ray[3];
            view_ray(&view, at % 96, at / 96, eye, ray);
            double t = -eye[1] / ray[1],
                   r = hypot(eye[0] + t * ray[0] - 2, eye[2] + t * ray[2] + 1);
            worst = fmax(worst, fabs(drawn.rgba[at * 4 + 1] - 0.5 * smoothstep(0, 4, r)) +
                                    fabs(drawn.rgba[at * 4] - 0.5));
        }
        assert_below(worst, 0.01);
    }
}

static void risers_backs_and_masked_characters_stay_clean(void **state) {
    elem_overlay *overlay =
        covered_overlay(&(elem_overlay_desc){64, 64, .half_extents = {3, 3, 1}}, GLM_VEC3_ZERO);
    elem_overlay_params params = elem_overlay_defaults();
    params.stencil_mask = params.stencil_value = 4;
    params.stencil_differs = 1;
    assert_ok(elem_overlay_update(overlay, &params));
    framebuffer target = target_make(128, 128, GL_RGBA16F, GL_DEPTH24_STENCIL8, 0);
    elem_view view = view_look((vec3){0, 6, 6}, (vec3){0, 0, 0}, 1);
    host_box(&view, (vec3){0, -1, 0}, (vec3){30, 1, 30}, (float *)grey);
    host_box(&view, (vec3){0, 0, -2}, (vec3){1, 0.8f, 0.6f}, (float *)grey);
    host_box(&view, (vec3){2, 0, 1}, (vec3){0.4f, 1.5f, 0.4f}, (float *)grey);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 4, 255);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    host_box(&view, (vec3){-2, 0, 1}, (vec3){0.4f, 0.5f, 0.4f}, (float *)grey);
    assert_ok(elem_overlay_draw(overlay, &view));
    image drawn = image_read(&target);
    static const float probes[][4] = {{0, 0, 1, 0},           {0, 0.8f, -2, 0},
                                      {0, 0.4f, -1.4f, 0.5f}, {2, 1.5f, 1, 0.5f},
                                      {-2, 0.5f, 1, 0.5f},    {3.4f, 0, 0, 0.5f}};
    mat4 eye, to_clip;
    memcpy(eye, view.view, sizeof eye);
    memcpy(to_clip, view.projection, sizeof to_clip);
    glm_mat4_mul(to_clip, eye, to_clip);
    for (int i = 0; i < 6; i++) {
        vec3 at;
        glm_project((float *)probes[i], to_clip, (vec4){0, 0, 128, 128}, at);
        assert_near(pixel(drawn, (int)at[0], (int)at[1])[0], probes[i][3], 1e-3);
    }

    glDisable(GL_STENCIL_TEST);
    target_clear(0.5f, 0.5f, 0.5f);
    view = view_look((vec3){0, -3, 1}, (vec3){0, 0, 0}, 1);
    host_box(&view, (vec3){0, 0, 0}, (vec3){30, 0.1f, 30}, (float *)grey);
    assert_ok(elem_overlay_draw(overlay, &view));
    assert_near(image_mean(image_read(&target)), 0.5, 1e-6);
}

static void paint_is_lit_by_the_shared_light(void **state) {
    elem_overlay *overlay =
        covered_overlay(&(elem_overlay_desc){.width = 64, .height = 64}, (vec3){0.8f, 0.4f, 0.2f});
    assert_ok(elem_set_light(el, &(elem_light){{3, 4, 0}, {1, 1, 1}, {0.2f, 0.2f, 0.2f}, {0}}));
    elem_overlay_params params = elem_overlay_defaults();
    params.paint = 1;
    params.roughness = 1;
    params.opacity = 0.75f;
    assert_ok(elem_overlay_update(overlay, &params));
    framebuffer target = target_float(16, 16);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 2);
    image drawn = on_floor(&target, &view, 0.1f);
    for (int c = 0; c < 3; c++) /* Lambert, and a rough dielectric's faint sheen */
        assert_near(pixel(drawn, 8, 8)[c], 0.75 * 0.8 / (1 << c) * (0.8 + 0.2) + 0.25 * 0.1, 0.02);
}

static elem_overlay *speckled_overlay(int size) {
    float half = size / 51.2f;
    elem_overlay *overlay =
        elem_overlay_create(el, &(elem_overlay_desc){size, size, .half_extents = {half, half}});
    for (int i = 0; i < size * size / 420; i++) {
        elem_overlay_mark mark =
            mark_at(i % 2 ? ELEM_MARK_ELLIPSE : ELEM_MARK_RECTANGLE,
                    (vec3){test_random(-half, half), 0, test_random(-half, half)}, 0.08f, 0.3f);
        mark.up[0] = test_random(-1, 1);
        mark.up[2] = 1;
        assert_ok(elem_overlay_add(overlay, 0, &mark, 1));
    }
    return overlay;
}

/* The reference averages 64 lookups in the full-size texture for each pixel. */
static void far_and_grazing_marks_match_a_supersampled_picture(void **state) {
    image texels = read_texture(speckled_overlay(1024), 1024, 1024);
    framebuffer target = target_float(160, 90);
    elem_view view = view_look((vec3){3, 2.5f, 19}, (vec3){0, 0, 8}, 0.6f);
    image drawn = on_floor(&target, &view, 1), expected = image_make(160, 90);
    image unfiltered = image_make(160, 90);
    glViewport(0, 0, 160 * 8, 90 * 8);
    for (int at = 0; at < 160 * 90; at++) {
        double eye[3], corner[3], right[3], above[3], sum = 0;
        view_ray(&view, at % 160 * 8, at / 160 * 8, eye, corner);
        view_ray(&view, at % 160 * 8 + 7, at / 160 * 8, eye, right);
        view_ray(&view, at % 160 * 8, at / 160 * 8 + 7, eye, above);
        for (int i = 0; i < 64; i++) {
            double ray[3];
            for (int k = 0; k < 3; k++)
                ray[k] = corner[k] +
                         ((right[k] - corner[k]) * (i & 7) + (above[k] - corner[k]) * (i >> 3)) / 7;
            double u = (eye[0] - eye[1] / ray[1] * ray[0]) / 40 + 0.5;
            double v = 0.5 - (eye[2] - eye[1] / ray[1] * ray[2]) / 40;
            int inside = ray[1] < 0 && u > 0 && u < 1 && v > 0 && v < 1;
            double light = inside ? 1 - pixel(texels, (int)(u * 1024), (int)(v * 1024))[3] : 1;
            sum += light / 64;
            if (i == 36)
                glm_vec3_fill(unfiltered.rgba + at * 4, light);
        }
        glm_vec3_fill(expected.rgba + at * 4, sum);
    }
    assert_below(image_rms_difference(drawn, expected), 0.035);
    assert_above(image_rms_difference(unfiltered, expected), 0.08);
    assert_near(image_mean(drawn), image_mean(expected), 0.002);
}

static void a_pole_in_front_leaves_no_halo(void **state) {
    speckled_overlay(256);
    framebuffer target = target_float(96, 64);
    elem_view view = view_look((vec3){0, 5, 10}, (vec3){0, 0, 3}, 0.6f);
    image open = on_floor(&target, &view, 0.5f);
    target_clear(0, 0, 0);
    host_box(&view, (vec3){0, -1, 0}, (vec3){300, 1, 300}, (float *)grey);
    host_box(&view, (vec3){0.3f, 3, 7}, (vec3){0.1f, 3, 0.1f}, (vec3){2, 2, 2});
    assert_ok(elem_draw(el, &view));
    image drawn = image_read(&target);
    double worst = 0, pole = 0;
    for (int i = 0; i < 96 * 64 * 4; i += 4)
        if (drawn.rgba[i] == 2)
            pole++;
        else
            worst = fmax(worst, fabsf(drawn.rgba[i] - open.rgba[i]));
    assert_above(pole, 200);
    assert_below(worst, 0.02);
}

static void finished_target_matches_the_float_one(void **state) {
    elem_overlay *overlay = speckled_overlay(256);
    for (int i = 0; i < 4; i++) {
        elem_overlay_params params = elem_overlay_defaults();
        params.paint = i / 2;
        assert_ok(elem_overlay_update(overlay, &params));
        framebuffer floats = target_make(96, 64, GL_RGBA16F, GL_DEPTH24_STENCIL8, i % 2 * 4);
        framebuffer bytes = target_make(96, 64, GL_RGBA8, GL_DEPTH24_STENCIL8, i % 2 * 4);
        elem_view view = view_look((vec3){0, 5, 6}, (vec3){0, 0, 0}, 0.8f);
        image linear = on_floor(&floats, &view, powf((128 / 255.0f + 0.055f) / 1.055f, 2.4f));
        image finished = on_floor(&bytes, &view, 128 / 255.0f);
        assert_below(image_mean(finished) * 255, 124);
        assert_below(image_rms_difference(finished, image_finish(linear)) * 255, i % 2 ? 3 : 0.5);
    }
}

static void a_steady_frame_is_one_draw(void **state) {
    elem_overlay *overlay = speckled_overlay(256);
    elem_overlay *cloth =
        covered_overlay(&(elem_overlay_desc){16, 16, .uv_space = 1}, GLM_VEC3_ONE);
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 9);
    image before = on_floor(&target, &view, 0.5f);
    spy = (spy_counts){0};
    on_floor(&target, &view, 0.5f);
    assert_int_equal(spy.draws, 1);
    assert_int_equal(spy.dispatches + spy.allocations + spy.gl_allocations, 0);
    assert_near(ink(read_texture(cloth, 16, 16)), 256, 0);

    assert_ok(elem_set_origin(el, 64, 0, 0));
    view = view_from_above((vec3){-64, 0, 0}, 9);
    assert_below(image_max_difference(on_floor(&target, &view, 0.5f), before), 2e-3);
    assert_ok(elem_overlay_clear(overlay));
    spy.draws = 0;
    assert_near(image_mean(on_floor(&target, &view, 0.5f)), 0.5, 0);
    assert_int_equal(spy.draws, 0);
}

static void refuses_bad_input(void **state) {
#define REFUSES(words, ...) \
    assert_refused(!elem_overlay_create(el, &(elem_overlay_desc){__VA_ARGS__}), words)
    REFUSES("desc.width is 1000, but must be a power of two", .width = 1000);
    REFUSES("desc.height is 8", .height = 8);
    REFUSES("desc.height is -4", .height = -4);
    REFUSES("past the limit", .width = 2 * ELEM_MAX_OVERLAY_SIZE);
    REFUSES("desc.half_extents[1] is -1", .half_extents = {1, -1, 1});
    REFUSES("desc.center[0] is NaN", .center = {NAN});
    REFUSES("degenerate", .up = {0, 2, 0});
    assert_int_equal(spy.gl_allocations, 0);

    elem_overlay *overlay =
        covered_overlay(&(elem_overlay_desc){.width = 16, .height = 16}, GLM_VEC3_ZERO);
    elem_overlay_params params = elem_overlay_defaults();
    params.paint = 1;
    faults.compile = 1;
    assert_refused(elem_overlay_update(overlay, &params), "overlay/");
    params.stencil_mask = 256;
    assert_refused(elem_overlay_update(overlay, &params), "params.stencil_mask is 256");
    params.opacity = 2;
    assert_refused(elem_overlay_update(overlay, &params), "params.opacity is 2");
    assert_refused(elem_overlay_update(overlay, NULL), "params is NULL");
    assert_refused(elem_overlay_matrix(overlay, NULL), "matrix is NULL");
    framebuffer target = target_float(8, 8);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 2);
    assert_near(image_mean(on_floor(&target, &view, 0.5f)), 0, 0);
    target_make(8, 8, GL_RGBA8, 0, 0);
    assert_refused(elem_overlay_draw(overlay, &view), "no depth");
    params = elem_overlay_defaults();
    params.stencil_mask = 1;
    assert_ok(elem_overlay_update(overlay, &params));
    framebuffer_bind(&target);
    assert_refused(elem_overlay_draw(overlay, &view), "no stencil");
}

static void creation_survives_each_fault(void **state) {
    long *countdowns[] = {&faults.allocation, &faults.gl_allocation, &faults.compile};
    for (int kind = 0; kind < 3; kind++) {
        long allocations = live_allocations, objects = live_gl_objects;
        elem_overlay *overlay;
        int nth = 1;
        for (;
             *countdowns[kind] = nth,
             !(overlay = elem_overlay_create(el, &(elem_overlay_desc){.width = 16, .height = 16}));
             nth++) {
            assert_refused(1, "elem_overlay_create");
            assert_true(live_allocations == allocations && live_gl_objects == objects);
        }
        assert_above(nth, 4);
        *countdowns[kind] = 0;
        elem_overlay_destroy(overlay);
    }
}

static float extreme(void) {
    static const float values[] = {1, 1e9f, 1e-9f, 3e4f, 0.5f, 1e-4f};
    return values[(int)test_random(0, 6)];
}

static void extreme_values_give_finite_pixels(void **state) {
    framebuffer target = target_float(16, 16);
    for (int round = 0; round < 40; round++) {
        elem_overlay *overlay = elem_overlay_create(
            el, &(elem_overlay_desc){16, 32, .half_extents = {extreme(), extreme(), extreme()},
                                     .forward = {extreme(), -extreme(), 1e-44f}});
        for (int i = 0; i < 200; i++) {
            elem_overlay_mark mark = mark_at((elem_mark_shape)(i % 8),
                                             (vec3){i % 2 * extreme(), 0, 0}, extreme(), extreme());
            glm_vec3_copy((vec3){(i % 3 - 1) * extreme(), 0, extreme()}, mark.up);
            if (elem_overlay_add(overlay, 0, &mark, 1) != ELEM_OK)
                assert_refused(1, "past the limit of 2047");
        }
        elem_view view = view_look((vec3){0, extreme(), 1}, (vec3){0, 0, 0}, 1);
        image drawn = on_floor(&target, &view, 0.5f);
        assert_true(image_is_sane(drawn) && image_mean(drawn) <= 0.5);
        elem_overlay_destroy(overlay);
    }
}

RUN_TESTS(TEST(a_soft_ellipse_follows_its_formula),
          TEST(hard_marks_keep_their_area_down_to_a_hairline),
          TEST(shapes_differ_by_seed_and_erase_what_they_cover),
          TEST(the_mark_lands_where_it_was_put),
          TEST(risers_backs_and_masked_characters_stay_clean),
          TEST(paint_is_lit_by_the_shared_light),
          TEST(far_and_grazing_marks_match_a_supersampled_picture),
          TEST(a_pole_in_front_leaves_no_halo), TEST(finished_target_matches_the_float_one),
          TEST(a_steady_frame_is_one_draw), TEST(refuses_bad_input),
          TEST(creation_survives_each_fault), TEST(extreme_values_give_finite_pixels))
