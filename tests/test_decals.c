/* Where projected decals land: against the formula, and in the cases that trouble screen-space
 * ones. */
#include "support/decal_scene.h"

static const vec3 black = {0, 0, 0};

/* What a multiplying ellipse or rectangle leaves of red at a point of the floor. */
static double factor_at(const elem_decal *decal, const double point[3]) {
    vec3 axes[3], offset;
    glm_vec3_normalize_to((float *)decal->forward, axes[2]);
    glm_vec3_crossn(axes[2], (float *)decal->up, axes[0]);
    glm_vec3_cross(axes[0], axes[2], axes[1]);
    double at[3], edge = 1 - decal->softness;
    for (int i = 0; i < 3; i++)
        offset[i] = (float)(point[i] - decal->center[i]);
    for (int i = 0; i < 3; i++)
        at[i] = fabsf(glm_vec3_dot(axes[i], offset)) / decal->half_extents[i];
    double weight =
        decal->shape == ELEM_DECAL_ELLIPSE
            ? 1 - decal_smoothstep(edge, 1, hypot(at[0], at[1]))
            : (1 - decal_smoothstep(edge, 1, at[0])) * (1 - decal_smoothstep(edge, 1, at[1]));
    weight *=
        decal_smoothstep(decal->facing_cos, decal->facing_cos + decal->facing_fade, -axes[2][1]);
    weight *= 1 - decal_smoothstep(1 - decal->depth_fade - 1e-9, 1, at[2]);
    return 1 - decal->opacity * weight * (1 - decal->color[0]);
}

/* The greatest error over the floor within `range` of the eye, where edges are many pixels wide. */
static double worst_error(image drawn, const elem_view *view, const elem_decal *items, int count,
                          double range) {
    double worst = 0;
    for (int i = 0; i < drawn.width * drawn.height; i++) {
        double p[3], ray[3], expected = 1;
        view_ray(view, i % drawn.width, i / drawn.width, p, ray);
        double t = -p[1] / ray[1];
        for (int k = 0; k < 3; k++)
            p[k] += t * ray[k];
        for (int k = 0; k < count; k++)
            expected *= factor_at(items + k, p);
        if (t > 0.11 && t < range)
            worst = fmax(worst, fabs(drawn.rgba[i * 4] - expected));
    }
    return worst;
}

static void random_boxes_follow_the_formula(void **state) {
    elem_decals *decals = decals_make(0);
    framebuffer target = target_float(160, 120);
    for (int round = 0; round < 12; round++) {
        elem_decal items[5];
        for (elem_decal *d = items; d < items + 5; d++) {
            *d = decal_on_floor(test_random(-2, 2), test_random(-2, 2), 1,
                                (vec3){test_random(0, 0.5), 1, 1});
            for (int i = 0; i < 3; i++) {
                d->half_extents[i] = test_random(1, 2.5);
                d->forward[i] += test_random(-0.9, 0.9);
                d->up[i] = test_random(-1, 1);
            }
            d->shape = test_random(0, 1) < 0.5 ? ELEM_DECAL_ELLIPSE : ELEM_DECAL_RECTANGLE;
            d->softness = test_random(0.4, 1);
            d->depth_fade = test_random(0.3, 1);
            d->facing_cos = test_random(0, 0.6);
            d->opacity = test_random(0.5, 1);
        }
        assert_ok(elem_decals_update(decals, items, 5));
        elem_view view = round % 3
                             ? view_look((vec3){test_random(-2, 2), 5, 2}, (vec3){0, 0, 0}, 0.8f)
                             : view_from_above((vec3){0, 0, 0}, 4);
        image drawn = decals_on_floor(&target, &view, 1);
        assert_below(image_mean(drawn), 0.995);
        assert_below(worst_error(drawn, &view, items, 5, 60), 0.005);
        assert_near(middle_of(drawn)[1], 1, 0); /* white marks nothing */
        assert_near(middle_of(drawn)[3], 1, 0);
    }
}

/* A box of the decal's takes in a step, a thin wall and a character who wrote 1 to the stencil. */
static void riser_back_and_character_stay_clean(void **state) {
    elem_decals *decals = decals_make(0);
    elem_decal down = decal_on_floor(0, 0, 9, black), ahead = down;
    down.half_extents[2] = ahead.half_extents[2] = 3;
    glm_vec3_copy((vec3){0, 0, -1}, ahead.forward);
    glm_vec3_copy(GLM_YUP, ahead.up);
    for (int kind = 0; kind < 4; kind++) {
        framebuffer target = target_make(96, 96, kind & 1 ? GL_RGBA8 : GL_RGBA16F,
                                         GL_DEPTH24_STENCIL8, kind & 2 ? 4 : 0);
        elem_decals_params params = {
            .stencil_mask = 1, .stencil_value = kind & 1, .stencil_differs = kind & 1};
        assert_ok(elem_decals_set_params(decals, &params));
        for (int side = -1; side <= 1; side += 2) {
            /* Green is the step's risers and red its tread and the floor; blue is the character. */
            elem_view view = view_look((vec3){0.5f, 2, 3.0f * side}, (vec3){0, 0, 0}, 0.8f);
            target_clear(0, 0, 0);
            glClear(GL_STENCIL_BUFFER_BIT);
            host_box(&view, (vec3){0, -1, 0}, (vec3){3, 1, 2.5f}, (vec3){1, 0, 0});
            host_box(&view, (vec3){0, 0.2f, 0}, (vec3){3, 0.2f, 0.5f}, (vec3){0, 1, 0});
            host_box(&view, (vec3){0, 0.4f, 0}, (vec3){3, 0.0005f, 0.4995f}, (vec3){1, 0, 0});
            glEnable(GL_STENCIL_TEST);
            glStencilFunc(GL_ALWAYS, 3, 255);
            glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
            host_box(&view, (vec3){0.6f, 0.5f, 0}, (vec3){0.3f, 0.5f, 0.3f}, (vec3){0, 0, 1});
            glDisable(GL_STENCIL_TEST);
            image before = image_read(&target);
            assert_ok(elem_decals_update(decals, side > 0 ? &down : &ahead, 1));
            image after = decals_drawn(&target, &view);
            double sums[2][3] = {{0}};
            for (int i = 0; i < 96 * 96 * 3; i++) {
                sums[0][i % 3] += before.rgba[i / 3 * 4 + i % 3];
                sums[1][i % 3] += after.rgba[i / 3 * 4 + i % 3];
            }
            assert_near(sums[1][0] / sums[0][0], side > 0 ? 0 : 1, 0.003);
            assert_near(sums[1][1] / sums[0][1], 1, 0.003);
            assert_near(sums[1][2] / sums[0][2], 1, 0.001);
        }
    }
}

static void mark_stays_while_flying_through_its_box(void **state) {
    elem_decals *decals = decals_make(0);
    elem_decal decal = decal_on_floor(0, 0, 6, black);
    decal.half_extents[2] = 3;
    decal.softness = 1;
    assert_ok(elem_decals_update(decals, &decal, 1));
    framebuffer target = target_float(64, 48);
    for (int i = 0; i < 42; i++) {
        float z = 8 - (float)(i - i % 3) * 0.33f;
        elem_view view = view_look((vec3){0.3f, 1.5f, z}, (vec3){0.6f, 0, z - 1.5f}, 1);
        mat4 projection;
        glm_perspective(1, 64 / 48.0f, 0.1f, i % 3 == 2 ? 2.6f : 100, projection);
        projection[0][0] *= i % 3 == 1 ? -1 : 1;
        memcpy(view.projection, projection, sizeof projection);
        assert_below(worst_error(decals_on_floor(&target, &view, 1), &view, &decal, 1, 2.59),
                     0.003);
    }
}

/* Reversed infinite depth, both clip origins and a named depth texture, in an offset viewport. */
static void depth_conventions_give_one_picture(void **state) {
    elem_decal decal = decal_on_floor(0, 0, 2, black);
    decal.forward[0] = 0.4f;
    decal.half_extents[2] = decal.softness = 1;
    assert_ok(elem_decals_update(decals_make(0), &decal, 1));
    GLuint depth;
    glCreateTextures(GL_TEXTURE_2D, 1, &depth);
    glTextureStorage2D(depth, 1, GL_DEPTH_COMPONENT32F, 80, 60);
    framebuffer target = target_float(80, 60);
    glNamedFramebufferTexture(target.name, GL_DEPTH_ATTACHMENT, depth, 0);
    for (int i = 0; i < 8; i++) {
        glViewport(0, 0, 64, 48);
        elem_view usual = view_look((vec3){1, 3, 3}, (vec3){0, 0, 0}, 0.8f), view = usual;
        view.projection[5] *= i & 1 ? -1 : 1;
        view.projection[10] = i & 2 ? 0 : -1;
        view.projection[14] = i & 2 ? 0.1f : -0.1f;
        view.depth_texture = i & 4 ? depth : 0;
        glClipControl(i & 1 ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glDepthFunc(i & 2 ? GL_GREATER : GL_LESS);
        glViewport(9, 7, 64, 48);
        glClearBufferfv(GL_DEPTH, 0, (float[]){i & 2 ? 0 : 1});
        host_box(&view, (vec3){0, -1, 0}, (vec3){40, 1, 40}, (vec3){1, 1, 1});
        image drawn = image_crop(decals_drawn(&target, &view), 9, 7, 64, 48);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        glDepthFunc(GL_LESS);
        glViewport(0, 0, 64, 48);
        assert_below(worst_error(drawn, &usual, &decal, 1, 30), 0.003);
    }
    glDeleteTextures(1, &depth);
}

/* Every pixel that still shows the floor is as it was with no pole. */
static void no_halo_beside_a_pole(void **state) {
    elem_decals *decals = decals_make(0);
    elem_decal decal = decal_on_floor(0, 0, 4, black);
    decal.shape = ELEM_DECAL_CRACK;
    decal.forward[0] = 0.5f; /* so that the normal has to be found */
    decal.half_extents[2] = 3;
    assert_ok(elem_decals_update(decals, &decal, 1));
    framebuffer target = target_float(128, 96);
    elem_view view = view_look((vec3){0, 4, 7}, (vec3){0, 0, 0}, 0.6f);
    image alone = decals_on_floor(&target, &view, 1);
    decal_floor(&view, 1);
    host_box(&view, (vec3){0, 2, 4.6f}, (vec3){0.03f, 2, 0.03f}, (vec3){-1, -1, -1});
    host_box(&view, (vec3){0, 2.6f, 4.6f}, (vec3){2, 0.02f, 0.02f}, (vec3){-1, -1, -1});
    image poles = image_read(&target), drawn = decals_drawn(&target, &view);
    double worst = 0;
    for (int i = 0; i < 128 * 96 * 4; i += 4)
        if (poles.rgba[i] > 0)
            worst = fmax(worst, fabsf(drawn.rgba[i] - alone.rgba[i]));
    assert_between(image_mean(poles), 0.7, 0.95);
    assert_below(image_mean(alone), 0.995);
    assert_below(worst, 0.003);
}

/* Each ember multiplies and then adds, so the result tells the order. */
static void order_holds_from_every_side_and_distance(void **state) {
    static elem_decal items[300];
    static const int counts[] = {2, 33, 300};
    elem_decals *decals = decals_make(0);
    framebuffer target = target_make(16, 16, GL_RGBA32F, GL_DEPTH24_STENCIL8, 0);
    for (int c = 0; c < 3; c++) {
        double expected = 1;
        for (int i = 0; i < counts[c]; i++) {
            float keep = 1 - 1.0f / counts[c];
            items[i] =
                decal_on_floor(test_random(-1, 1), test_random(-1, 1), 30, (vec3){keep, 1, 1});
            items[i].center[1] = test_random(-0.004, 0.004);
            items[i].half_extents[2] = 0.005f;
            items[i].blend = ELEM_DECAL_GLOW;
            items[i].emission[0] = (float)i / counts[c];
            expected = items[i].emission[0] + expected * keep * (1 - items[i].emission[0] / 16384);
        }
        assert_ok(elem_decals_update(decals, items, counts[c]));
        for (int i = 0; i < 16; i++) {
            float away = powf(500, i / 15.0f), turn = i * 2.4f, rise = test_random(0.3, 1.4);
            vec3 eye = {cosf(turn) * cosf(rise), sinf(rise), sinf(turn) * cosf(rise)};
            glm_vec3_scale(eye, away, eye);
            elem_view view = view_look(eye, (vec3){0, 0, 0}, 0.01f);
            image drawn = decals_on_floor(&target, &view, 1);
            double worst = 0;
            for (int k = 0; k < 16 * 16; k++)
                worst = fmax(worst, fabs(drawn.rgba[k * 4] / expected - 1));
            assert_below(worst, 0.001);
        }
    }
}

static void coarse_depth_leaves_no_speckle(void **state) {
    elem_decal decal = decal_on_floor(0, 0, 30, black);
    decal.half_extents[2] = 0.01f;
    assert_ok(elem_decals_update(decals_make(0), &decal, 1));
    framebuffer target = target_make(64, 64, GL_RGBA16F, GL_DEPTH_COMPONENT16, 0);
    elem_view view = view_look((vec3){9, 20, 25}, (vec3){0, 0, 0}, 0.05f);
    assert_near(image_mean(decals_on_floor(&target, &view, 1)), 0, 0);
}

/* A mark slides by parts of a pixel; the darkness that it adds must stay its area. */
static void small_marks_keep_their_weight(void **state) {
    elem_decals *decals = decals_make(0);
    framebuffer target = target_make(32, 32, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    elem_view view = view_from_above((vec3){0, 0, 0}, 16);
    for (int i = 0; i < 60; i++) {
        elem_decal decal =
            decal_on_floor(test_random(0, 1), test_random(0, 1), test_random(0.1, 3), black);
        decal.shape = i % 2 ? ELEM_DECAL_RECTANGLE : ELEM_DECAL_ELLIPSE;
        decal.half_extents[1] = i % 2 ? 10 : decal.half_extents[0];
        decal.softness = 0;
        decal.up[0] = test_random(-1, 1);
        assert_ok(elem_decals_update(decals, &decal, 1));
        double area = decal.half_extents[0] * decal.half_extents[1] * (i % 2 ? 4 : GLM_PI);
        assert_near((1 - image_mean(decals_on_floor(&target, &view, 1))) * 32 * 32 / area, 1.04,
                    0.1);
    }
}

static void clip_plane_and_background_stay_clean(void **state) {
    elem_decal decal = decal_on_floor(0, 0, 1e5f, black);
    decal.half_extents[2] = 1e5f;
    decal.facing_cos = -1;
    assert_ok(elem_decals_update(decals_make(0), &decal, 1));
    framebuffer target = target_float(32, 32);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 1);
    view.clip_plane[0] = 1;
    image drawn = decals_on_floor(&target, &view, 1);
    assert_near(image_mean(image_crop(drawn, 16, 0, 16, 12)), 0, 0);
    assert_near(image_mean(image_crop(drawn, 0, 0, 16, 12)), 1, 0);
    assert_near(image_mean(image_crop(drawn, 0, 16, 32, 16)), 1, 0);
}

static void anchor_carries_its_decals(void **state) {
    elem_decals *decals = decals_make(0);
    elem_decal items[2] = {decal_on_floor(1, 0, 0.5f, black), decal_on_floor(-2, 2, 1, black)};
    items[0].half_extents[1] = 1;
    items[0].anchor = ELEM_MAX_DECAL_ANCHORS;
    items[0].softness = items[1].softness = 0.8f;
    assert_ok(elem_decals_update(decals, items, 2));
    framebuffer target = target_float(96, 96);
    elem_view view = view_from_above((vec3){0, 0, 0}, 4);
    assert_below(worst_error(decals_on_floor(&target, &view, 1), &view, items + 1, 1, 60), 0.003);
    mat4 model;
    glm_translate_make(model, (vec3){0.5f, 0, 1});
    glm_rotate_y(model, 0.7f, model);
    glm_scale(model, (vec3){-2, 1, 1.5f});
    spy.buffer_bytes = 0;
    assert_ok(elem_decals_set_anchor(decals, ELEM_MAX_DECAL_ANCHORS, model[0]));
    assert_ok(elem_decals_set_anchor(decals, ELEM_MAX_DECAL_ANCHORS, model[0]));
    assert_between(spy.buffer_bytes, 1, 100);
    glm_mat4_mulv3(model, items[0].center, 1, items[0].center);
    glm_mat4_mulv3(model, items[0].up, 0, items[0].up);
    glm_vec3_mul(items[0].half_extents, (vec3){2, 1.5f, 1}, items[0].half_extents);
    assert_below(worst_error(decals_on_floor(&target, &view, 1), &view, items, 2, 60), 0.003);
    assert_ok(elem_decals_set_anchor(decals, ELEM_MAX_DECAL_ANCHORS, NULL));
    assert_below(worst_error(decals_on_floor(&target, &view, 1), &view, items + 1, 1, 60), 0.003);
}

static void marks_stay_through_an_origin_shift(void **state) {
    elem_decals *decals = decals_make(0);
    elem_decal decal = decal_on_floor(1, 0, 2, black), moved = decal_on_floor(-1, 0, 2, black);
    framebuffer target = target_float(96, 96);
    elem_view view = view_from_above((vec3){0, 0, 0}, 4);
    assert_ok(elem_set_origin(el, 1e6, 0, 1e6));
    assert_ok(elem_decals_update(decals, &decal, 1));
    assert_ok(elem_set_origin(el, 1e6 + 2, 0, 1e6));
    assert_below(worst_error(decals_on_floor(&target, &view, 1), &view, &moved, 1, 60), 0.003);
    assert_ok(elem_decals_update(decals, &decal, 1)); /* the same numbers now mean another place */
    assert_below(worst_error(decals_on_floor(&target, &view, 1), &view, &decal, 1, 60), 0.003);
}

RUN_TESTS(TEST(random_boxes_follow_the_formula), TEST(riser_back_and_character_stay_clean),
          TEST(mark_stays_while_flying_through_its_box), TEST(depth_conventions_give_one_picture),
          TEST(no_halo_beside_a_pole), TEST(order_holds_from_every_side_and_distance),
          TEST(coarse_depth_leaves_no_speckle), TEST(small_marks_keep_their_weight),
          TEST(clip_plane_and_background_stay_clean), TEST(anchor_carries_its_decals),
          TEST(marks_stay_through_an_origin_shift))
