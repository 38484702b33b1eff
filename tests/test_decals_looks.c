/* Paint, water, the host's textures and the built-in shapes. */
#include "support/decal_scene.h"

static const vec3 white = {1, 1, 1};

/* A sun in the east, 45 degrees up, and no ambient light. */
static void light_from_the_east(void) {
    assert_ok(elem_set_light(el, &(elem_light){{1, 1, 0}, {1, 1, 1}, {0}, {0}}));
}

static elem_decal matte_paint(elem_decal_shape shape, float radius) {
    elem_decal decal = decal_on_floor(0, 0, radius, white);
    decal.shape = shape;
    decal.blend = ELEM_DECAL_PAINT;
    decal.roughness = 1;
    decal.softness = 0;
    return decal;
}

/* Each quarter has one colour: bottom left, bottom right, top left, top right. Its own parameters
 * are left at GL's defaults, under which it is incomplete without mipmaps. */
static GLuint quartered(int size, GLenum format, const vec4 colors[4], int mipmapped) {
    image texels = image_make(size, size);
    for (int i = 0; i < size * size; i++)
        memcpy(texels.rgba + i * 4, colors[i % size * 2 / size + i / size * 2 / size * 2],
               sizeof(vec4));
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, size, size, 0, GL_RGBA, GL_FLOAT, texels.rgba);
    if (mipmapped)
        glGenerateMipmap(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, 0);
    return texture;
}

static GLuint plain_texture(int size, GLenum format, const vec3 color) {
    vec4 colors[4];
    for (int i = 0; i < 4; i++)
        glm_vec4((float *)color, 1, colors[i]);
    return quartered(size, format, (const vec4 *)colors, 0);
}

static void paint_is_lit_and_mixes_with_the_rest(void **state) {
    elem_decals *decals = decals_make(0);
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    elem_decal items[3] = {decal_on_floor(0, 0, 9, (vec3){0, 0, 0}),
                           matte_paint(ELEM_DECAL_RECTANGLE, 0.5f),
                           decal_on_floor(0, 0, 9, (vec3){1, 0.5f, 1})};
    light_from_the_east();
    assert_ok(elem_decals_update(decals, items, 3));
    spy.draws = 0;
    image drawn = decals_on_floor(&target, &view, 0.02f);
    assert_int_equal(spy.draws, 1);
    assert_near(middle_of(drawn)[0], sqrt(0.5), 0.02);
    assert_near(middle_of(drawn)[1], sqrt(0.5) / 2, 0.01);
    assert_near(pixel(drawn, 2, 2)[0], 0, 0);

    /* A normal map that leans 30 degrees toward the mark's right, which is east, then mirrored. */
    elem_decals_params params = {.atlas_normals =
                                     plain_texture(2, GL_RGBA16, (vec3){0.75f, 0.5f, 0.93f})};
    assert_ok(elem_decals_set_params(decals, &params));
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        items[0] = matte_paint(ELEM_DECAL_ATLAS, 0.5f);
        items[0].atlas_rect[0] = (float)mirrored;
        items[0].atlas_rect[2] = (float)!mirrored;
        assert_ok(elem_decals_update(decals, items, 1));
        assert_near(middle_of(decals_on_floor(&target, &view, 0))[0],
                    cos(glm_rad(mirrored ? 75 : 15)), 0.02);
    }
    glDeleteTextures(1, &params.atlas_normals);
    assert_refused(elem_draw(el, &view), "params.atlas_normals");
}

static void puddle_darkens_and_mirrors_the_sky(void **state) {
    elem_decal puddle = decal_on_floor(0, 0, 30, white);
    elem_decal_style(&puddle, ELEM_DECAL_PUDDLE);
    assert_ok(elem_decals_update(decals_make(0), &puddle, 1));
    assert_ok(elem_set_light(el, &(elem_light){{0, 1, 0}, {0}, {0, 0, 1}, {0, 0, 1}}));
    framebuffer target = target_float(8, 8);
    elem_view steep = view_look((vec3){0, 5, 1}, (vec3){0, 0, 0}, 0.01f);
    elem_view grazing = view_look((vec3){0, 0.2f, 5}, (vec3){0, 0, 0}, 0.01f);
    const float *from_above = middle_of(decals_on_floor(&target, &steep, 0.1f));
    const float *along = middle_of(decals_on_floor(&target, &grazing, 0.1f));
    assert_between(from_above[0], 0.02, 0.04);
    assert_between(from_above[2] - from_above[0], 0.02, 0.12);
    assert_below(along[0], 0.01);
    assert_between(along[2], 0.7, 1);
}

/* With no light, all that water shows is the red box, where the mirror image of that lies. */
static void water_mirrors_the_scene_on_request(void **state) {
    elem_decals *decals = decals_make(0);
    elem_decal water = decal_on_floor(0, 0, 30, white);
    water.blend = ELEM_DECAL_WET;
    water.roughness = 0;
    assert_ok(elem_decals_update(decals, &water, 1));
    assert_ok(elem_set_light(el, &(elem_light){{0, 1, 0}, {0}, {0}, {0}}));
    for (int kind = 0; kind < 5; kind++) {
        assert_ok(elem_decals_set_params(decals, &(elem_decals_params){.mirrors_scene = kind < 4}));
        framebuffer target = target_make(64, 64, kind & 1 ? GL_RGBA8 : GL_R11F_G11F_B10F,
                                         GL_DEPTH24_STENCIL8, kind & 2 ? 4 : 0);
        elem_view view = view_look((vec3){1, 1.5f, 6}, (vec3){0, 0, 0}, 0.8f);
        host_box(&view, (vec3){0, -0.7f, 0}, (vec3){1, 0.7f, 0.01f}, (vec3){1, 0, 0});
        image expected = image_read(&target);
        decal_floor(&view, 0);
        host_box(&view, (vec3){0, 0.7f, 0}, (vec3){1, 0.7f, 0.01f}, (vec3){1, 0, 0});
        image before = image_read(&target), drawn = decals_drawn(&target, &view);
        int shown = 0, wanted = 0, stray = 0;
        for (int i = 0; i < 64 * 64 * 4; i += 4) {
            int is_red = before.rgba[i] == 0 && drawn.rgba[i] > 0.1f;
            wanted += expected.rgba[i] > 0;
            shown += is_red && expected.rgba[i] > 0;
            stray += is_red && expected.rgba[i] == 0;
        }
        assert_near((double)shown / wanted, kind < 4, 0.2);
        assert_below((double)stray / wanted, 0.1);
    }
}

static void atlas_reads_upright_in_any_format(void **state) {
    static const vec4 colors[4] = {
        {0.6f, 0, 0, 1}, {0, 0.6f, 0, 1}, {0, 0, 0.6f, 1}, {0, 0, 0, 0.4f}};
    static const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA8};
    elem_decals *decals = decals_make(0);
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    for (int i = 0; i < 8; i++) {
        elem_decal decal = decal_on_floor(0, 0, 1, white);
        decal.shape = ELEM_DECAL_ATLAS;
        elem_decals_params params = {.atlas = quartered(128, formats[i % 4], colors, i / 4),
                                     .atlas_is_linear = i % 4 == 3};
        assert_ok(elem_decals_set_params(decals, &params));
        assert_ok(elem_decals_update(decals, &decal, 1));
        image drawn = decals_on_floor(&target, &view, 1);
        double expected = i % 4 < 2 ? pow((0.6 + 0.055) / 1.055, 2.4) : 0.6;
        assert_near(pixel(drawn, 8, 8)[0], expected, 0.005);
        assert_near(pixel(drawn, 23, 8)[1], expected, 0.005);
        assert_near(pixel(drawn, 8, 23)[2], expected, 0.005);
        assert_near(pixel(drawn, 23, 23)[0], 0.6, 0.005);

        /* One quarter, small and seen at a slant, shows nothing of its neighbours. */
        decal.atlas_rect[2] = decal.atlas_rect[3] = 0.5f;
        assert_ok(elem_decals_update(decals, &decal, 1));
        elem_view slant = view_look((vec3){3, 2, 5}, (vec3){0, 0, 0}, 0.9f);
        drawn = decals_on_floor(&target, &slant, 1);
        for (const float *p = drawn.rgba; p < drawn.rgba + 32 * 32 * 4; p += 4)
            if (p[0] < 1)
                assert_near(p[0], p[1] + (1 - p[1]) * expected, 0.006);
        glDeleteTextures(1, &params.atlas);
    }
}

/* White spots, whose clear texels have this grey. */
static void upload_spots(int size, float clear) {
    image texels = image_make(size, size);
    for (int i = 0; i < size * size; i++) {
        float alpha = hypot(i % size % 16 - 7.5, i / size % 16 - 7.5) < 5.5;
        glm_vec4_fill(texels.rgba + i * 4, alpha ? 1 : clear);
        texels.rgba[i * 4 + 3] = alpha;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_FLOAT, texels.rgba);
    glGenerateMipmap(GL_TEXTURE_2D);
}

/* The mark is red, so red shows any rim, and green the coverage. */
static void clear_texels_leave_no_rim_at_any_distance(void **state) {
    elem_decals *decals = decals_make(0);
    elem_decal decal = decal_on_floor(0, 0, 1, (vec3){1, 0, 0});
    decal.shape = ELEM_DECAL_ATLAS;
    decal.softness = 0;
    assert_ok(elem_decals_update(decals, &decal, 1));
    framebuffer target = target_float(32, 32);
    elem_decals_params params = {.atlas = plain_texture(1, GL_RGBA8, white)};
    assert_ok(elem_decals_set_params(decals, &params));
    glBindTexture(GL_TEXTURE_2D, params.atlas);
    for (int size = 64; size < 100; size += 31) {
        upload_spots(size, 0);
        for (int step = 0; step < 6; step++) {
            elem_view view = view_from_above((vec3){0, 0, 0}, 0.15f * powf(2.1f, step));
            image drawn = decals_on_floor(&target, &view, 1);
            float least_red = 1;
            for (int i = 0; i < 32 * 32; i++)
                least_red = fminf(least_red, drawn.rgba[i * 4]);
            assert_above(least_red, 0.995);
            if (step == 5)
                assert_near(middle_of(drawn)[1], 1 - GLM_PI * 5.5 * 5.5 / 256, 0.03);
        }
    }
    glDeleteTextures(1, &params.atlas);
}

static void distant_marks_follow_an_atlas_that_changes(void **state) {
    elem_decals *decals = decals_make(0);
    elem_decal decal = decal_on_floor(0, 0, 1, white);
    decal.shape = ELEM_DECAL_ATLAS;
    assert_ok(elem_decals_update(decals, &decal, 1));
    framebuffer target = target_float(8, 8);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1.5f);
    elem_decals_params params = {.atlas = plain_texture(603, GL_RGBA8, white)};
    assert_ok(elem_decals_set_params(decals, &params));
    image before = decals_on_floor(&target, &view, 1);
    glClearTexImage(params.atlas, 0, GL_RGBA, GL_FLOAT, (vec4){0, 1, 0, 1});
    decals_on_floor(&target, &view, 1);
    image after = decals_on_floor(&target, &view, 1);
    assert_above(image_max_difference(after, before), 0.99);
    assert_ok(elem_decals_set_params(decals, &params));
    assert_near(image_max_difference(after, decals_on_floor(&target, &view, 1)), 0, 0);
    glDeleteTextures(1, &params.atlas);
}

/* In left-handed axes, +X is on the left of someone who looks down with -Z ahead. */
static void atlas_is_not_mirrored_in_left_handed_centimetres(void **state) {
    static const vec4 colors[4] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {0, 0, 0, 1}};
    elem_desc desc = test_desc();
    desc.left_handed = 1;
    desc.meters_per_unit = 0.01f;
    elem_context *other = elem_create(&desc);
    elem_decals *decals = elem_decals_create(other, NULL);
    elem_decal decal = decal_on_floor(0, 0, 1, white);
    decal.shape = ELEM_DECAL_ATLAS;
    elem_decals_params params = {.atlas = quartered(16, GL_RGBA8, colors, 0)};
    assert_ok(elem_decals_set_params(decals, &params));
    assert_ok(elem_decals_add(decals, &decal));
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    view.projection[0] *= -1;
    decal_floor(&view, 1);
    assert_ok(elem_draw(other, &view));
    image drawn = image_read(&target);
    assert_near(pixel(drawn, 8, 8)[0], 1, 0.001);
    assert_near(pixel(drawn, 23, 8)[0], 0, 0.001);
    elem_destroy(other);
    glDeleteTextures(1, &params.atlas);
}

/* The buffer says that the floor leans; a wide fade by angle then shows what was read. */
static void host_normals_replace_those_from_depth(void **state) {
    static const struct {
        elem_normal_encoding encoding;
        int in_eye_space;
        vec3 stored;
    } cases[] = {{ELEM_NORMALS_SIGNED, 0, {0, 0.6f, -0.8f}},
                 {ELEM_NORMALS_UNSIGNED, 0, {0.5f, 0.8f, 0.1f}},
                 {ELEM_NORMALS_UNSIGNED, 1, {0.5f, 0.9f, 0.8f}},
                 {ELEM_NORMALS_OCTAHEDRAL, 0, {0.5f + 2 / 7.0f, 1, 0}},
                 {ELEM_NORMALS_OCTAHEDRAL, 1, {0.5f, 0.5f + 2 / 7.0f, 0}}};
    elem_decals *decals = decals_make(0);
    elem_decal decal = decal_on_floor(0, 0, 9, (vec3){0, 0, 0});
    decal.facing_cos = 0;
    decal.facing_fade = 1;
    assert_ok(elem_decals_update(decals, &decal, 1));
    framebuffer target = target_float(8, 8);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    for (int i = 0; i < 6; i++) {
        elem_decals_params params = {.normal_encoding = cases[i % 5].encoding,
                                     .normals_in_eye_space = cases[i % 5].in_eye_space};
        if (i < 5) {
            params.scene_normals = plain_texture(8, GL_RGBA16F, cases[i].stored);
        } else {
            glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &params.scene_normals);
            glTextureStorage2DMultisample(params.scene_normals, 4, GL_RGBA16F, 8, 8, GL_TRUE);
            target = target_make(8, 8, GL_RGBA16F, 0, 4);
            glNamedFramebufferTexture(target.name, GL_COLOR_ATTACHMENT0, params.scene_normals, 0);
            target_clear(0, 0.6f, -0.8f);
            target = target_make(8, 8, GL_RGBA16F, GL_DEPTH24_STENCIL8, 4);
        }
        assert_ok(elem_decals_set_params(decals, &params));
        assert_near(middle_of(decals_on_floor(&target, &view, 1))[0],
                    1 - decal_smoothstep(0, 1, 0.6), 0.003);
        elem_view told = view;
        told.normal_texture = params.scene_normals;
        told.normal_encoding = params.normal_encoding;
        told.normals_in_eye_space = params.normals_in_eye_space;
        target_float(9, 8);
        assert_refused(elem_draw(el, &told), "params.scene_normals is too small");
        assert_ok(elem_decals_set_params(decals, &(elem_decals_params){0}));
        assert_refused(elem_draw(el, &told), "view.normal_texture is too small");
        assert_near(middle_of(decals_on_floor(&target, &told, 1))[0],
                    1 - decal_smoothstep(0, 1, 0.6), 0.003);
        glDeleteTextures(1, &params.scene_normals);
    }
}

/* The overlay is drawn first, so the second draw shows that the decals' own did not stay. */
static void overlay_takes_the_views_normals_beside_the_decals_own(void **state) {
    elem_overlay *overlay =
        elem_overlay_create(el, &(elem_overlay_desc){.width = 16, .height = 16});
    elem_overlay_params wide = {.opacity = 1, .facing_fade = 1};
    elem_overlay_mark mark = elem_overlay_mark_at(el, GLM_VEC3_ZERO);
    mark.half_size[0] = mark.half_size[1] = 9;
    assert_ok(elem_overlay_update(overlay, &wide));
    assert_ok(elem_overlay_add(overlay, 0, &mark, 1));
    elem_decals *decals = decals_make(0);
    elem_decal decal = decal_on_floor(0, 0, 9, (vec3){0, 0, 0});
    elem_decals_params params = {.scene_normals = plain_texture(8, GL_RGBA16F, (vec3){1, 0, 0})};
    assert_ok(elem_decals_update(decals, &decal, 1));
    assert_ok(elem_decals_set_params(decals, &params));
    framebuffer target = target_float(8, 8);
    elem_view view = view_from_above((vec3){0, 0, 0}, 1);
    view.normal_texture = plain_texture(8, GL_RGBA16F, (vec3){0, 0.6f, 0.8f});
    for (int i = 0; i < 2; i++)
        assert_near(middle_of(decals_on_floor(&target, &view, 1))[0],
                    1 - decal_smoothstep(0, 1, 0.6), 0.003);
    view.normal_encoding = 3;
    assert_refused(elem_overlay_draw(overlay, &view), "view.normal_encoding");
    glDeleteTextures(2, (GLuint[]){params.scene_normals, view.normal_texture});
}

static void built_in_shapes_vary_filter_and_never_brighten(void **state) {
    elem_decals *decals =
        elem_decals_create(el, &(elem_decals_desc){.quality = ELEM_QUALITY_LOW, .preload = 1});
    spy.compiles = 0;
    framebuffer coarse = target_float(48, 48), fine = target_float(192, 192);
    elem_view above = view_from_above((vec3){0, 0, 0}, 1);
    elem_view slant = view_look((vec3){1, 1.5f, 5}, (vec3){0, 0, 0}, 0.4f);
    light_from_the_east();
    for (int shape = ELEM_DECAL_BULLET_HOLE; shape <= ELEM_DECAL_FOOTPRINT; shape++) {
        elem_decal decal = decal_on_floor(0, 0, 1, (vec3){0, 1, 0});
        decal.shape = (elem_decal_shape)shape;
        assert_ok(elem_decals_update(decals, &decal, 1));
        image first = decals_on_floor(&fine, &above, 1);
        float brightest = 0, darkest_green = 1;
        for (int i = 0; i < 192 * 192 * 4; i += 4) {
            brightest = fmaxf(brightest, first.rgba[i]);
            darkest_green = fminf(darkest_green, first.rgba[i + 1]);
        }
        assert_near(brightest, 1, 0);
        assert_near(darkest_green, 1, 0.001);
        assert_between(image_mean(first), 0.6, 0.99);
        if (shape != ELEM_DECAL_TREAD) /* the rest end within their boxes */
            assert_near(image_mean(image_crop(first, 0, 0, 192, 1)), 1, 0.002);
        assert_below(image_rms_difference(decals_on_floor(&coarse, &slant, 1),
                                          image_shrink(decals_on_floor(&fine, &slant, 1), 4)),
                     0.02);
        decal.seed++;
        assert_ok(elem_decals_update(decals, &decal, 1));
        assert_above(image_rms_difference(decals_on_floor(&fine, &above, 1), first), 0.02);
        decal.seed--;
        decal.shape =
            ELEM_DECAL_BULLET_HOLE; /* baked first, and carried over as the texture grew */
        assert_ok(elem_decals_update(decals, &decal, 1));
        assert_below(middle_of(decals_on_floor(&coarse, &above, 1))[0], 0.01);
    }
    assert_int_equal(spy.compiles, 0);
}

static void finished_target_matches_the_float_one(void **state) {
    elem_decal items[4];
    for (int i = 0; i < 4; i++) {
        items[i] = decal_on_floor(i - 1.5f, 0, 1, (vec3){0.2f, 0.5f, 0.8f});
        items[i].blend = (elem_decal_blend)i;
    }
    assert_ok(elem_decals_update(decals_make(0), items, 4));
    light_from_the_east();
    framebuffer floats = target_float(96, 64), bytes = target_bytes(96, 64);
    elem_view view = view_look((vec3){0, 5, 4}, (vec3){0, 0, 0}, 0.8f);
    image linear = decals_on_floor(&floats, &view, powf((64 / 255.0f + 0.055f) / 1.055f, 2.4f));
    image finished = decals_on_floor(&bytes, &view, 64 / 255.0f);
    assert_near(pixel(finished, 0, 0)[0] * 255, 64, 0.05);
    assert_below(image_max_difference(finished, image_finish(linear)) * 255, 1.5);
}

static float extreme(float low, float high) {
    double choice = test_random(0, 4);
    return choice < 1   ? low
           : choice < 2 ? high
           : choice < 3 ? fmaxf(low, 1e-30f)
                        : (float)test_random(fmax(low, -1), 1);
}

static void extreme_values_give_finite_pixels(void **state) {
    elem_decals *decals = decals_make(0);
    framebuffer target = target_float(16, 16);
    assert_ok(elem_set_light(el, &(elem_light){{0, 1, -1}, {1e4f, 1e4f, 1e4f}, {1e4f, 0, 0}, {0}}));
    for (int round = 0; round < 60; round++) {
        elem_decal items[24];
        for (elem_decal *d = items; d < items + 24; d++) {
            *d = elem_decal_from_hit((vec3){test_random(-1, 1), 0, 0},
                                     (vec3){extreme(-1e9f, 1), 1, 0}, 1);
            d->shape = (elem_decal_shape)test_random(0, 4);
            d->blend = (elem_decal_blend)test_random(0, 4);
            d->anchor = test_random(0, 1) < 0.2;
            for (int i = 0; i < 3; i++) {
                d->half_extents[i] = extreme(1e-9f, 1e9f);
                d->color[i] = extreme(0, 1);
                d->emission[i] = extreme(0, 1e4f);
                d->atlas_rect[i] = extreme(0, 1);
            }
            d->softness = extreme(0, 1);
            d->facing_cos = extreme(-1, 0.9f);
            d->facing_fade = extreme(0, 2);
            d->depth_fade = extreme(0, 1);
            d->roughness = extreme(0, 1);
            d->bump = extreme(0, 10);
            d->cooling = extreme(0, 1e9f);
            d->lifetime = extreme(0, 1e9f);
        }
        mat4 model;
        glm_scale_make(model, (vec3){extreme(1e-9f, 1e9f), 1, 1});
        elem_decals_set_anchor(decals, 1, model[0]);
        forgive_logged(); /* it may count as singular */
        assert_ok(elem_decals_update(decals, items, 24));
        elem_view view = view_look((vec3){0, test_random(0, 3), 2}, (vec3){0, 0, 0}, 1);
        assert_true(image_is_sane(decals_on_floor(&target, &view, 1)));
    }
}

RUN_TESTS(TEST(paint_is_lit_and_mixes_with_the_rest), TEST(puddle_darkens_and_mirrors_the_sky),
          TEST(water_mirrors_the_scene_on_request), TEST(atlas_reads_upright_in_any_format),
          TEST(atlas_is_not_mirrored_in_left_handed_centimetres),
          TEST(clear_texels_leave_no_rim_at_any_distance),
          TEST(distant_marks_follow_an_atlas_that_changes),
          TEST(overlay_takes_the_views_normals_beside_the_decals_own),
          TEST(host_normals_replace_those_from_depth),
          TEST(built_in_shapes_vary_filter_and_never_brighten),
          TEST(finished_target_matches_the_float_one), TEST(extreme_values_give_finite_pixels))
