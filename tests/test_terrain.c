/* The terrain's heights: where they come from, edits, and the answers on the CPU. */
#include "support/stage.h"

enum { W = 70, H = 90 };
static float heights[W * H], back[W * H];

/* A saddle 900 m up, in cells of 2 x 3 m. It is bilinear, so the grid holds it exactly. */
static double saddle(double x, double z) {
    return 900 + 0.2 * x - 0.1 * z + 0.003 * x * z;
}

static elem_terrain_desc saddle_desc(void) {
    for (int row = 0; row < H; row++)
        for (int column = 0; column < W; column++)
            heights[row * W + column] = (float)(saddle(2 * column - 69, 3 * row - 133.5) - 100);
    return (elem_terrain_desc){.heights = heights,
                               .width = W,
                               .height = H,
                               .origin = {-70, 100, -135},
                               .extent = {140, 270},
                               .no_draw = 1};
}

static elem_terrain *make_saddle(void) {
    elem_terrain_desc desc = saddle_desc();
    return elem_terrain_create(el, &desc);
}

static void heights_and_normals_follow_the_formula(void **state) {
    elem_terrain *terrain = make_saddle();
    for (int i = 0; i < 200; i++) {
        vec3 p = {(float)test_random(-69, 69), 0, (float)test_random(-133, 133)}, normal;
        vec3 exact = {-0.2f - 0.003f * p[2], 1, 0.1f - 0.003f * p[0]};
        glm_normalize(exact);
        assert_near(elem_terrain_height(terrain, p), saddle(p[0], p[2]), 2e-4);
        assert_ok(elem_terrain_normal(terrain, p, normal));
        assert_below(glm_vec3_distance(normal, exact), 1e-4);
    }
    assert_ok(elem_terrain_read(terrain, back));
    assert_memory_equal(back, heights, sizeof back);
}

/* Against a march in steps of 2 cm over rough ground. */
static void rays_find_the_first_hit(void **state) {
    elem_terrain_desc desc = saddle_desc();
    for (int i = 0; i < W * H; i++)
        heights[i] += (float)test_random(0, 3);
    elem_terrain *terrain = elem_terrain_create(el, &desc);
    int hits = 0;
    for (int i = 0; i < 60; i++) {
        vec3 from = {(float)test_random(-90, 90), 960, (float)test_random(-150, 150)}, p;
        vec3 way = {i % 5 ? (float)test_random(-1, 1) : 0, -0.7f,
                    i % 3 ? (float)test_random(-1, 1) : 0};
        glm_normalize(way);
        double marched = -1;
        for (int step = 0; step < 10000 && marched < 0; step++) {
            glm_vec3_copy(from, p);
            glm_vec3_muladds(way, 0.02f * (float)step, p);
            if (fabsf(p[0]) <= 70 && fabsf(p[2]) <= 135 && p[1] <= elem_terrain_height(terrain, p))
                marched = 0.02 * step;
        }
        elem_terrain_hit hit;
        assert_int_equal(elem_terrain_ray(terrain, from, way, 200, &hit), marched >= 0);
        if (marched >= 0)
            assert_near(hit.distance, marched - 0.01, 0.012);
        hits += marched >= 0;
    }
    assert_between(hits, 15, 55);
    assert_false(elem_terrain_ray(terrain, (vec3){0, 960, 0}, (vec3){0, -1, 0}, 50, NULL));
}

static void samples_and_textures_give_the_same_land(void **state) {
    const uint16_t samples[6] = {0, 65535, 300, 4000, 12, 50000};
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16, 2, 3, 0, GL_RED, GL_UNSIGNED_SHORT, samples);
    elem_terrain_desc descs[] = {{.samples = samples, .width = 2, .height = 3, .scale = 0.01f},
                                 {.texture = texture, .scale = 655.35f}};
    for (int i = 0; i < 2; i++) {
        descs[i].extent[0] = descs[i].extent[1] = 10;
        descs[i].no_draw = 1;
        elem_terrain *terrain = elem_terrain_create(el, &descs[i]);
        assert_ok(elem_terrain_read(terrain, back));
        for (int j = 0; j < 6; j++)
            assert_near(back[j], 0.01 * samples[j], 1e-4);
        elem_terrain_destroy(terrain);
    }
    glDeleteTextures(1, &texture);
}

static void edits_show_at_once_and_the_gpu_agrees(void **state) {
    elem_terrain *terrain = make_saddle();
    vec3 hill = {-29, 0, -61.5f}, pit = {31, 0, 58.5f}, yard = {1, 905, 1.5f};
    assert_ok(elem_terrain_raise(terrain, hill, 12, 5));
    assert_ok(elem_terrain_dig(terrain, pit, 12, 2));
    assert_ok(elem_terrain_flatten(terrain, yard, 20));
    assert_ok(elem_terrain_raise(terrain, (vec3){500, 0, 0}, 12, 5));
    assert_ok(elem_terrain_write(terrain, W - 2, H - 1, 2, 1, (float[]){7, 8}));
    for (int round = 0; round < 2; round++) { /* the second sees what came back from the GPU */
        assert_near(elem_terrain_height(terrain, hill), saddle(-29, -61.5) + 5, 2e-4);
        assert_near(elem_terrain_height(terrain, (vec3){-23, 0, -61.5f}), saddle(-23, -61.5) + 2.5,
                    2e-4);
        assert_near(elem_terrain_height(terrain, pit), saddle(31, 58.5) - 2, 2e-4);
        assert_near(elem_terrain_height(terrain, (vec3){6, 0, -2}), 905, 2e-4);
        assert_near(elem_terrain_height(terrain, (vec3){70, 0, 135}), 108, 2e-4);
        assert_ok(elem_terrain_read(terrain, back));
    }
    assert_memory_equal(back, heights, sizeof(float) * W * 10);
}

static void bad_input_is_named_and_loses_nothing(void **state) {
    elem_terrain_desc desc = saddle_desc();
    heights[2 * W + 5] = NAN;
    assert_refused(!elem_terrain_create(el, &desc), "(column 5, row 2)");
    desc = saddle_desc();
    desc.width = 0;
    assert_refused(!elem_terrain_create(el, &desc), "desc.width");
    desc.width = ELEM_MAX_TERRAIN_SIZE + 1;
    assert_refused(!elem_terrain_create(el, &desc), "desc.width");
    desc = saddle_desc();
    desc.extent[1] = 0;
    assert_refused(!elem_terrain_create(el, &desc), "desc.extent");
    elem_terrain *terrain = make_saddle();
    elem_erosion erosion = elem_erosion_defaults();
    erosion.talus_deg = NAN;
    assert_refused(elem_terrain_erode(terrain, &erosion), "erosion.talus_deg");
    assert_refused(elem_terrain_write(terrain, 0, 0, 2, 1, (float[]){1, INFINITY}), "heights[1]");
    assert_refused(elem_terrain_write(terrain, W - 1, 0, 2, 1, heights), "do not fit");
    assert_refused(elem_terrain_raise(terrain, (vec3){0, 0, 0}, 5, NAN), "height");
    assert_refused(!elem_terrain_ray(terrain, (vec3){0, 0, 0}, (vec3){0, 0, 0}, 1, NULL),
                   "direction");
    assert_ok(elem_terrain_read(terrain, back));
    assert_memory_equal(back, heights, sizeof back);
}

static void the_valley_floor_is_the_ground_while_it_lasts(void **state) {
    elem_terrain *terrain = make_saddle();
    int below = 0;
    for (int i = 0; i < W * H; i++)
        below += heights[i] + 100 < elem_get_ground(el);
    assert_near(below / (double)(W * H), 0.05, 0.005);
    elem_terrain_destroy(terrain);
    assert_near(elem_get_ground(el), 0, 0);
}

static void bolts_end_on_the_land(void **state) {
    make_saddle();
    elem_lightning *lightning = elem_lightning_create(el, NULL);
    elem_lightning_params params = elem_lightning_defaults();
    params.rate = 20;
    params.ground_share = 1;
    params.least_distance = 50;
    params.most_distance = 65;
    assert_ok(elem_lightning_update(lightning, &params));
    elem_strike strikes[8];
    assert_int_equal(elem_lightning_strikes(lightning, 0, 200, strikes, 8), 8);
    for (int i = 0; i < 8; i++)
        assert_near(strikes[i].position[1], saddle(strikes[i].position[0], strikes[i].position[2]),
                    1e-3);
}

/* A wall 20 m high runs north to south, and then east to west, under a light 14 degrees up. */
static void its_shadow_is_as_long_as_geometry_says(void **state) {
    framebuffer target = target_float(64, 64);
    for (int turn = 0; turn < 2; turn++) {
        for (int i = 0; i < 64 * 64; i++)
            heights[i] = abs((turn ? 63 - i / 64 : i % 64) - 8) <= 1 ? 20.0f : 0;
        elem_terrain_desc desc = {.heights = heights,
                                  .width = 64,
                                  .height = 64,
                                  .extent = {128, 128},
                                  .quality = ELEM_QUALITY_LOW};
        elem_terrain *terrain = elem_terrain_create(el, &desc);
        elem_light light = {.direction = {turn ? 0.3f : -1, 0.25f, turn ? 1 : 0.3f},
                            .color = {3, 3, 3}};
        assert_ok(elem_set_light(el, &light));
        elem_view view = view_from_above((vec3){64, 0, 64}, 64);
        target_clear(0, 0, 0);
        assert_ok(elem_terrain_draw(terrain, &view));
        image picture = image_read(&target); /* the shadow ends at 19 + 80 m, in pixel 49 */
        assert_below(image_mean(turn ? image_crop(picture, 10, 14, 20, 31)
                                     : image_crop(picture, 14, 10, 31, 20)),
                     1e-4);
        assert_above(image_mean(turn ? image_crop(picture, 10, 52, 20, 1)
                                     : image_crop(picture, 52, 10, 1, 20)),
                     0.02);
        elem_terrain_destroy(terrain);
    }
}

static image depths_from(elem_terrain *terrain, const elem_view *view, int side) {
    image depths = image_make(side, side);
    target_clear(0, 0, 0);
    assert_ok(elem_terrain_draw(terrain, view));
    glReadPixels(0, 0, side, side, GL_DEPTH_COMPONENT, GL_FLOAT, depths.rgba);
    return depths;
}

/* The eye slides along over rough ground, through every level of detail. A long lens is held on one
 * far spot, whose drawn height must change smoothly; a wide one looks down for holes. */
static void levels_of_detail_neither_crack_nor_pop(void **state) {
    enum { SIDE = 48 };
    for (int i = 0; i < W * H; i++)
        heights[i] = (float)test_random(0, 0.3);
    elem_terrain_desc desc = {
        .heights = heights, .width = W, .height = H, .extent = {W, H}, .quality = ELEM_QUALITY_LOW};
    elem_terrain *terrain = elem_terrain_create(el, &desc);
    target_float(SIDE, SIDE);
    for (int i = 0; i < 6; i++) {
        vec3 eye = {35, 30 + 4.0f * (float)i, 60};
        elem_view view = view_look(eye, (vec3){35, 0, 45}, 0.8f);
        spy.draws = 0;
        image depths = depths_from(terrain, &view, SIDE);
        assert_int_equal(spy.draws, 1);
        for (int j = 0; j < SIDE * SIDE; j++)
            assert_true(depths.rgba[j] < 1);
    }
    target_float(4, 4);
    double last = 0, least = 1e9, most = -1e9, jump = 0;
    for (int i = 0; i < 200; i++) {
        vec3 eye = {33.5f, 20 * powf(1.022f, (float)i), 41.5f};
        mat4 look, lens;
        glm_look(eye, (vec3){0, -1, 0}, (vec3){0, 0, -1}, look);
        glm_perspective(0.05f / eye[1], 1, eye[1] - 1, eye[1] + 1, lens);
        elem_view view = elem_view_make(look[0], lens[0]);
        double depth = depths_from(terrain, &view, 4).rgba[5], n = eye[1] - 1.0, f = n + 2;
        double height = eye[1] - n * f / (f - depth * 2);
        jump = i ? fmax(jump, fabs(height - last)) : 0;
        least = fmin(least, height);
        most = fmax(most, height);
        last = height;
        if (i == 0)
            assert_near(height, elem_terrain_height(terrain, eye), 0.005);
    }
    assert_above(most - least, 0.02);
    assert_below(jump, 0.15 * (most - least));
}

static image knoll_on(stage *s) {
    stage_create(s, PART_TERRAIN);
    stage_update(s, PART_TERRAIN);
    return stage_plain_shot(s, NULL);
}

static void it_looks_the_same_in_any_units(void **state) {
    stage usual = stage_on(el);
    image without = stage_plain_shot(&usual, NULL), wanted = knoll_on(&usual);
    for (int i = 0; i < 2; i++) {
        elem_desc desc = test_desc();
        desc.meters_per_unit = i ? 0.01f : 0.3048f;
        desc.left_handed = 1;
        stage s = stage_on(elem_create(&desc));
        s.unit = 1 / desc.meters_per_unit;
        glm_scale(s.to_host, (vec3){s.unit, s.unit, -s.unit});
        assert_below(image_rms_difference(knoll_on(&s), wanted),
                     0.01 * image_rms_difference(without, wanted));
        elem_destroy(s.el);
    }
}

/* A lamp takes it from the program for bare land to the whole one. */
static void a_lamp_changes_only_what_it_lights(void **state) {
    stage s = stage_on(el);
    image bare = knoll_on(&s);
    elem_lamp lamp = elem_lamp_defaults();
    lamp.position[1] = 2;
    lamp.range = 1;
    assert_ok(elem_set_lamps(el, &lamp, 1));
    assert_below(image_rms_difference(stage_plain_shot(&s, NULL), bare), 1e-4);
    lamp.position[0] = -4;
    lamp.range = 5;
    assert_ok(elem_set_lamps(el, &lamp, 1));
    assert_above(image_rms_difference(stage_plain_shot(&s, NULL), bare), 1e-3);
}

/* With no host's shader or other effect to ask for the ground's cover first. */
static void snow_lies_on_land_that_is_drawn_alone(void **state) {
    stage s = stage_on(el);
    image bare = knoll_on(&s);
    elem_ground_params winter = elem_ground_defaults();
    winter.snow = 1;
    assert_ok(elem_ground_update(elem_ground_create(el, NULL), &winter));
    assert_above(image_rms_difference(stage_plain_shot(&s, NULL), bare), 0.02);
}

static void a_change_of_quality_is_undone_exactly(void **state) {
    stage s = stage_on(el);
    image low = knoll_on(&s);
    assert_ok(elem_set_quality(el, ELEM_QUALITY_HIGH));
    assert_between(image_rms_difference(stage_plain_shot(&s, NULL), low), 1e-5, 0.02);
    assert_ok(elem_set_quality(el, ELEM_QUALITY_LOW));
    assert_near(image_rms_difference(stage_plain_shot(&s, NULL), low), 0, 0);
}

RUN_TESTS(TEST(heights_and_normals_follow_the_formula), TEST(rays_find_the_first_hit),
          TEST(samples_and_textures_give_the_same_land),
          TEST(edits_show_at_once_and_the_gpu_agrees), TEST(bad_input_is_named_and_loses_nothing),
          TEST(the_valley_floor_is_the_ground_while_it_lasts), TEST(bolts_end_on_the_land),
          SLOW_TEST(its_shadow_is_as_long_as_geometry_says),
          SLOW_TEST(levels_of_detail_neither_crack_nor_pop),
          SLOW_TEST(it_looks_the_same_in_any_units), SLOW_TEST(a_lamp_changes_only_what_it_lights),
          SLOW_TEST(snow_lies_on_land_that_is_drawn_alone),
          SLOW_TEST(a_change_of_quality_is_undone_exactly))
