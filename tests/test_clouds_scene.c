/* Clouds among the host's geometry, in fog, and in layers. */
#include "support/cloud_stage.h"

static void set_layers(elem_clouds_params params) {
    assert_ok(elem_clouds_update(clouds, &params));
}

/* Closed and level, from 1000 to 1600 m. */
static elem_clouds_params deck(float density) {
    return (elem_clouds_params){
        .cover = 1, .base_height = 1000, .thickness = 600, .density = density, .stratus = 1};
}

/* Over a white wall across the view, `distance` to the north of the eye. */
static image wall_seen(const framebuffer *target, vec3 eye, float distance, float fov) {
    framebuffer_bind(target);
    elem_view view = view_look(eye, (vec3){eye[0], eye[1], eye[2] - 100}, fov);
    target_clear(0, 0, 0);
    host_box(&view, (vec3){eye[0], eye[1], eye[2] - distance - 1}, (vec3){4000, 4000, 1},
             GLM_VEC3_ONE);
    assert_ok(elem_draw(el, &view));
    return image_read(target);
}

/* A black pillar rises through a sunlit deck, over a black ground. */
static image summit_seen(const framebuffer *target) {
    framebuffer_bind(target);
    elem_view view = view_look((vec3){700, 2600, 900}, (vec3){0, 1900, 0}, 0.7f);
    target_clear(0, 0, 0);
    host_box(&view, GLM_VEC3_ZERO, (vec3){6000, 1, 6000}, GLM_VEC3_ZERO);
    host_box(&view, GLM_VEC3_ZERO, (vec3){90, 2100, 90}, GLM_VEC3_ZERO);
    assert_ok(elem_draw(el, &view));
    return image_read(target);
}

static void a_summit_rises_through_a_deck_with_clean_edges(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    set_sun(0, 1, 0, 0, 1);
    set_layers(deck(0.05f));
    framebuffer target = target_float(96, 96);
    image seen = summit_seen(&target);
    assert_above(*pixel(seen, 4, 20), 0.5);
    assert_near(*pixel(seen, 48, 56), 0, 1e-3);
    /* Over the deck's top a pixel is either pillar or cloud: there is no halo on either side. */
    int between = 0, pillar = 0;
    for (int y = 44; y < 72; y++)
        for (int x = 0; x < 96; x++) {
            pillar += *pixel(seen, x, y) < 0.005;
            between += *pixel(seen, x, y) >= 0.005 && *pixel(seen, x, y) < 0.5;
        }
    assert_above(pillar, 300);
    assert_int_equal(between, 0);
}

static void multisampled_edges_match_a_supersampled_render(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    set_sun(0, 1, 0, 0, 1);
    set_layers(deck(0.05f));
    framebuffer fine = target_float(384, 384);
    framebuffer sampled = target_make(96, 96, GL_RGBA16F, GL_DEPTH_COMPONENT32F, 4);
    image expected = image_crop(image_shrink(summit_seen(&fine), 4), 24, 44, 48, 28);
    image seen = image_crop(summit_seen(&sampled), 24, 44, 48, 28);
    assert_below(image_rms_difference(seen, expected), 0.04);
    assert_below(image_max_difference(seen, expected), 0.3); /* a sample is 0.25 of 0.8 */
}

/* Beer and Lambert, for the opaque scene, for a transparent before it, and on the CPU. */
static void inside_a_cloud_the_view_fades_with_distance(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    set_sun(0, 1, 0, 0, 0);
    set_layers(deck(0.01f));
    framebuffer target = target_float(32, 32);
    vec3 eye = {0, 1300, 0};
    for (int meters = 3; meters < 400; meters *= 3) {
        double expected = exp(-0.01 * meters);
        assert_near(*pixel(wall_seen(&target, eye, meters, 0.05f), 16, 16), expected, 0.02);
        assert_near(elem_clouds_transmittance(clouds, eye, (vec3){0, 1300, -meters}), expected,
                    0.002);
        wall_seen(&target, eye, 5000, 0.05f);
        elem_view view = view_look(eye, (vec3){0, 1300, -100}, 0.05f);
        char call[64];
        snprintf(call, sizeof call, "elem_fog_transmittance(vec3(0, 1300, -%d))", meters);
        assert_near(image_mean(host_shows(&target, &view, call)), expected, 0.03);
        assert_ok(elem_set_time(el, meters)); /* with no draw of this view */
        assert_near(image_mean(host_shows(&target, &view, call)), expected, 0.03);
    }
}

static void flying_into_a_deck_whites_out_gradually(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    set_sun(0, 1, 0, 0, 0);
    set_layers(deck(0.05f));
    framebuffer target = target_float(16, 16);
    double before = 1, steepest = 0;
    for (int height = 900; height <= 1150; height += 2) {
        double now = image_mean(wall_seen(&target, (vec3){0, height, 0}, 60, 0.05f));
        steepest = fmax(steepest, fabs(now - before));
        before = now;
    }
    assert_below(before, 0.06);
    assert_below(steepest, 0.12);
}

static void the_cpu_sees_what_is_drawn(void **state) {
    make_clouds(ELEM_QUALITY_HIGH);
    set_sun(0, 1, 0, 0, 0);
    assert_ok(elem_set_time(el, 700));
    framebuffer target = target_float(16, 16);
    for (int kind = 0; kind < 3; kind++) {
        elem_clouds_params params = elem_clouds_defaults();
        params.stratus = kind == 1;
        params.towering = kind == 2;
        params.density = 0.005f;
        set_layers(params);
        double apart = 0, mean = 0;
        for (int i = 0; i < 100; i++) {
            vec3 eye = {test_random(4000, 16000), test_random(1200, kind == 2 ? 10000 : 2000),
                        test_random(-28000, -16000)};
            double seen = *pixel(wall_seen(&target, eye, 900, 0.002f), 8, 8);
            apart += fabs(seen - elem_clouds_transmittance(clouds, eye,
                                                           (vec3){eye[0], eye[1], eye[2] - 900})) /
                     100;
            mean += seen / 100;
        }
        assert_between(mean, 0.2, 0.9);
        assert_below(apart, 0.02);
    }
}

static elem_fog *make_ground_fog(void) {
    elem_fog *fog = elem_fog_create(el, &(elem_fog_desc){.quality = ELEM_QUALITY_LOW});
    elem_fog_params params = elem_fog_defaults();
    params.visibility = 50;
    params.albedo[1] = params.albedo[2] = 0; /* red, to tell it from cloud */
    assert_ok(elem_fog_update(fog, &params));
    return fog;
}

static void fog_lies_behind_clouds_from_above_and_before_them_from_below(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    set_sun(0, 1, 0, 0, 1);
    set_cover(0.5f);
    framebuffer target = target_float(48, 48);
    elem_view above = view_look((vec3){0, 5000, 0}, (vec3){0, 0, -4000}, 0.8f);
    image alone = drawn(&target, above, 0), from_below = drawn(&target, view_of_the_sky(0), 0);
    image passed = transmittance(&target, above);
    set_sun(0, 1, 0, 0, 1);
    elem_fog *fog = make_ground_fog();
    image both = drawn(&target, above, 0);
    for (int i = 0; i < 48 * 48 * 4; i += 4) {
        assert_near(both.rgba[i + 1], alone.rgba[i + 1], 0.01);
        assert_near(both.rgba[i] - alone.rgba[i], 0.55 * passed.rgba[i],
                    0.45 * passed.rgba[i] + 0.01);
    }
    target_clear(0, 0, 0);
    assert_ok(elem_clouds_draw(clouds, &above));
    assert_ok(elem_fog_draw(fog, &above));
    assert_below(image_max_difference(both, image_read(&target)), 0.005);
    set_layers(deck(0.001f));
    assert_near(elem_fog_transmittance(fog, (vec3){0, 1300, 0}, (vec3){500, 1300, 0}), exp(-0.5),
                0.01);
    assert_above(image_mean(from_below), 0.1);
    assert_below(pixel(drawn(&target, view_of_the_sky(0), 0), 24, 24)[1], 0.005);
}

static void from_orbit_fog_lies_under_the_farthest_clouds(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    set_sun(0, 1, 0, 1, 0.2f);
    set_layers(deck(0.05f));
    framebuffer target = target_float(48, 48);
    elem_view view = view_look((vec3){0, 4e5f, 0}, (vec3){0, 0, -6e5f}, 0.3f);
    image alone = drawn(&target, view, 0);
    make_ground_fog();
    assert_above(image_mean(alone), 0.2);
    assert_below(image_max_difference(alone, drawn(&target, view, 0)), 0.02);
}

static double cover_seen(const framebuffer *target, vec3 eye, vec3 at, float fov) {
    return 1 - image_mean(transmittance(target, view_look(eye, at, fov)));
}

static void each_kind_lies_at_its_own_heights(void **state) {
    static const float heights[][2] = {{1200, 2400}, {4000, 4300}, {1200, 10700}, {9000, 9500}};
    make_clouds(ELEM_QUALITY_LOW);
    framebuffer target = target_float(32, 32);
    for (int kind = 0; kind < 4; kind++) {
        set_layers((elem_clouds_params){.thickness = 100,
                                        .layers = {{(elem_cloud_kind)kind, .cover = 0.6f}}});
        float low = heights[kind][0] - 200, high = heights[kind][1] + (kind == 2 ? 1100 : 400);
        assert_above(cover_seen(&target, (vec3){0, low, 0}, (vec3){0, low + 30, -100}, 1), 0.05);
        assert_near(cover_seen(&target, (vec3){0, low, 0}, (vec3){0, low - 90, -100}, 1), 0, 0);
        assert_above(cover_seen(&target, (vec3){0, high, 0}, (vec3){0, high - 30, -100}, 1), 0.05);
        assert_near(cover_seen(&target, (vec3){0, high, 0}, (vec3){0, high + 90, -100}, 1), 0, 0);
    }
}

static void layers_are_seen_in_their_order(void **state) {
    make_clouds(ELEM_QUALITY_MEDIUM);
    set_sun(0, 1, 0, 0, 0);
    elem_clouds_params params = deck(0.001f);
    params.layers[0] = (elem_cloud_layer){ELEM_CLOUD_STRATUS, 1, 5000, 600, 0.001f};
    params.layers[1] = (elem_cloud_layer){ELEM_CLOUD_STRATUS, 1, 3000, 600, 0.002f};
    set_layers(params);
    framebuffer target = target_float(32, 32);
    const double depths[] = {0.6, 1.8, 2.4};
    for (int i = 0; i < 3; i++) {
        vec3 at = {0, 2300 + 2000 * i, 0};
        elem_view view = view_look((vec3){0, 0, 1}, at, 0.3f);
        target_clear(0, 0, 0);
        host_box(&view, at, (vec3){3000, 1, 3000}, GLM_VEC3_ONE);
        assert_ok(elem_draw(el, &view));
        assert_near(-log(image_mean(image_read(&target))) / depths[i], 1, 0.1);
    }
}

/* From a height h the horizon dips by acos(R / (R + h)), and a closed deck must reach it. */
static void a_deck_follows_the_planet_to_its_horizon(void **state) {
    make_clouds(ELEM_QUALITY_HIGH);
    set_layers(deck(0.05f));
    framebuffer target = target_float(16, 64);
    const float heights[] = {5e3f, 3e4f, 4e5f, 1e7f};
    for (int i = 0; i < 4; i++) {
        float dip = acosf((6.36e6f + 1600) / (6.36e6f + heights[i]));
        vec3 at = {0, heights[i] - 1e6f * sinf(dip), -1e6f * cosf(dip)};
        assert_near(cover_seen(&target, (vec3){0, heights[i], 0}, at, 0.02f), 0.5, 0.04);
    }
}

static void above_a_deck_it_is_sunny(void **state) {
    assert_non_null(elem_sky_create(el, &(elem_sky_desc){.size = 32}));
    vec3 wing = {0, 1700, 0}, under = {0, 900, 0};
    double exposure = elem_get_exposure_at(el, wing);
    double clear = elem_get_light_at(el, wing, wing).color[1] / exposure;
    make_clouds(ELEM_QUALITY_LOW);
    set_layers(deck(0.05f));
    elem_light light = elem_get_light_at(el, wing, wing);
    assert_near(light.color[1] / elem_get_exposure_at(el, wing) / clear, 1, 1e-5);
    assert_between(elem_get_exposure_at(el, wing) / exposure, 1, 1.26);
    assert_between(light.ambient_down[1] /
                       (light.color[1] * light.direction[1] + light.ambient_up[1]),
                   0.7, 0.85);
    assert_near(elem_clouds_shadow(clouds, wing), 1, 0);
    assert_near(elem_get_light_at(el, under, wing).color[1], 0, 1e-6);
}

/* Red over blue, of a layer alone. */
static double glow_of(const framebuffer *target, elem_cloud_layer layer) {
    set_layers((elem_clouds_params){.thickness = 100, .layers = {layer}});
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 1000, -100}, 1);
    assert_ok(elem_clouds_draw(clouds, &view));
    const float *mean = pixel(image_shrink(image_read(target), 32), 0, 0);
    return mean[0] / mean[2];
}

static void high_cloud_stays_lit_longest(void **state) {
    elem_sky *sky = elem_sky_create(el, &(elem_sky_desc){.size = 32});
    elem_sky_params air = elem_sky_defaults();
    glm_vec3_copy((vec3){1, -0.033f, 0}, air.sun_direction); /* it has set for the lowest 3 km */
    assert_ok(elem_sky_update(sky, &air));
    make_clouds(ELEM_QUALITY_LOW);
    framebuffer target = target_float(32, 32);
    assert_below(glow_of(&target, (elem_cloud_layer){ELEM_CLOUD_CIRRUS, 1, .base_height = 1000}),
                 1);
    assert_above(glow_of(&target, (elem_cloud_layer){ELEM_CLOUD_CIRRUS, .cover = 1}), 1.5);
}

/* The mean over a hemisphere, weighted by the cosine, from five faces of a cube. */
static double mean_radiance(const framebuffer *target, vec3 eye, float up) {
    const int size = target->width;
    double sum = 0, weights = 0;
    for (int face = 0; face < 5; face++) {
        vec3 axis = {face == 1 ? 1 : -(face == 2), face == 0 ? up : 0,
                     face == 3 ? 1 : -(face == 4)};
        mat4 look, projection;
        glm_look(eye, axis, face ? (vec3){0, up, 0} : GLM_ZUP, look);
        glm_perspective(GLM_PI_2f, 1, 1, 100, projection);
        image seen = drawn(target, elem_view_make(look[0], projection[0]), 0);
        for (int i = face ? size * size / 2 : 0; i < size * size; i++) {
            int row = i / size;
            double x = (i % size + 0.5) * 2 / size - 1, y = (row + 0.5) * 2 / size - 1;
            double weight = (face ? y : 1) / pow(1 + x * x + y * y, 2);
            const float *rgb = seen.rgba + 4 * i;
            sum += weight * (0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2]);
            weights += weight;
        }
    }
    return sum / weights;
}

static void decks_are_true_to_the_path_tracer(void **state) {
    FILE *file = fopen("tests/data/clouds_traced.csv", "r");
    assert_non_null(file);
    make_clouds(ELEM_QUALITY_HIGH);
    framebuffer target = target_float(96, 96);
    char line[1024];
    int rows = 0;
    for (float depth, sun, level, traced; fgets(line, sizeof line, file);) {
        if (sscanf(line, "%f,%f,%*f,%f,%*[a-z],%*f,%f", &depth, &sun, &level, &traced) != 4)
            continue;
        set_layers(deck(depth / 600));
        set_sun(cosf(glm_rad(sun)), sinf(glm_rad(sun)), 0, 1, 0);
        double mean = 0;
        for (int i = 0; i < 8; i++)
            mean += mean_radiance(&target, (vec3){4100 * i, level ? 900 : 1750, 12300 * i},
                                  level ? 1 : -1) /
                    8;
        assert_near(mean / traced, 1, 0.15);
        rows++;
    }
    fclose(file);
    assert_int_equal(rows, 12);
}

/* The default sky over the upper half of the screen, drawn again a pixel off: with the lens
 * shifted, and with the camera turned. A turn does not move all pixels alike, so each is looked up.
 */
static double change_by_a_pixel(const framebuffer *target, int axis, int turns) {
    const int width = target->width, height = target->height;
    const float focal = height / 2.0f / tanf(0.525f);
    framebuffer_bind(target);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -100}, 1.05f), moved = view;
    if (turns)
        moved = view_look((vec3){0, 2, 0}, (vec3){-!axis, 2 - axis, -focal}, 1.05f);
    else
        moved.projection[8 + axis] -= 2.0f / (axis ? height : width);
    image first = drawn(target, view, 0), second = drawn(target, moved, 0);
    double squares = 0, sum = 0, count = 0;
    for (int y = height / 2; y < height - 4; y++)
        for (int x = 4; x < width - 4; x++, count++) {
            double u = x + 0.5 - width / 2.0, v = y + 0.5 - height / 2.0;
            double grown = 1 / (1 - turns * (axis ? v : u) / (focal * focal));
            double to_x = (u + !axis) * grown + width / 2.0 - 0.5,
                   to_y = (v + axis) * grown + height / 2.0 - 0.5;
            double there = 0;
            for (int corner = 0; corner < 4; corner++) {
                int column = (int)to_x + corner % 2, row = (int)to_y + corner / 2;
                there += (1 - fabs(to_x - column)) * (1 - fabs(to_y - row)) *
                         pixel(second, column, row)[1];
            }
            squares += pow(there - pixel(first, x, y)[1], 2);
            sum += there;
        }
    return sqrt(squares * count) / sum;
}

static void a_shift_of_one_pixel_changes_little(void **state) {
    assert_non_null(elem_sky_create(el, &(elem_sky_desc){.size = 128}));
    make_clouds(ELEM_QUALITY_MEDIUM);
    framebuffer small = target_float(480, 270), full = target_float(1920, 1080);
    for (int axis = 0; axis < 2; axis++) {
        assert_below(change_by_a_pixel(&small, axis, 0), 0.01);
        assert_below(change_by_a_pixel(&full, axis, 1), 0.01);
    }
}

RUN_TESTS(TEST(a_summit_rises_through_a_deck_with_clean_edges),
          SLOW_TEST(multisampled_edges_match_a_supersampled_render),
          TEST(inside_a_cloud_the_view_fades_with_distance),
          TEST(flying_into_a_deck_whites_out_gradually), TEST(the_cpu_sees_what_is_drawn),
          SLOW_TEST(fog_lies_behind_clouds_from_above_and_before_them_from_below),
          SLOW_TEST(from_orbit_fog_lies_under_the_farthest_clouds),
          TEST(each_kind_lies_at_its_own_heights), TEST(layers_are_seen_in_their_order),
          TEST(a_deck_follows_the_planet_to_its_horizon), TEST(above_a_deck_it_is_sunny),
          TEST(high_cloud_stays_lit_longest), SLOW_TEST(decks_are_true_to_the_path_tracer),
          SLOW_TEST(a_shift_of_one_pixel_changes_little))
