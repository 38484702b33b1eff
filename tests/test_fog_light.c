/* The lit fog against a march of 1,024 steps a ray, in doubles, with exact shadows. */
#include "support/fog_stage.h"

typedef struct world {
    stage boxes;
    elem_fog_params fog;
    double sun[3], sun_color, ambient;
    const elem_lamp *lamps;
    int lamp_count;
} world;

static const stage_box ground = {{0, -1, 0}, {60, 1, 60}};

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double phase_times_pi(double cosine, double g) {
    double base = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (4 * base * sqrt(base));
}

static double lamp_source(const elem_lamp *lamp, const double p[3], const double ray[3], double g) {
    double away[3], axis[3];
    for (int i = 0; i < 3; i++) {
        away[i] = p[i] - lamp->position[i];
        axis[i] = lamp->direction[i];
    }
    double d2 = dot(away, away), reach = d2 / (lamp->range * lamp->range), cone = 1;
    if (reach >= 1)
        return 0;
    if (dot(axis, axis) > 0)
        cone = (dot(axis, away) / sqrt(d2 * dot(axis, axis)) - cos(lamp->outer_angle)) /
               (cos(lamp->inner_angle) - cos(lamp->outer_angle));
    double window = (1 - reach * reach) * fmin(fmax(cone, 0), 1);
    d2 += lamp->radius * lamp->radius;
    return lamp->color[0] * window * window / d2 * phase_times_pi(-dot(away, ray) / sqrt(d2), g);
}

/* Haze that does not shade itself, under an even ambient light, has a source in closed form. The
 * light of a layer that does is checked against traced photons in test_fog_traced.c. */
static double source(const world *w, const double p[3], const double ray[3]) {
    const elem_fog_params *f = &w->fog;
    double lit = w->sun_color > 0 && isinf(stage_hit(w->boxes, p, w->sun));
    double sum = w->sun_color * lit * phase_times_pi(dot(ray, w->sun), f->anisotropy) + w->ambient;
    for (int i = 0; i < w->lamp_count; i++)
        sum += lamp_source(&w->lamps[i], p, ray, f->anisotropy);
    return f->albedo[0] * sum;
}

static double march(const world *w, const double eye[3], const double ray[3], double *light) {
    double hit = stage_hit(w->boxes, eye, ray), left = 1, t = 0;
    *light = 0;
    for (int i = 1; i <= 1024; i++) {
        double end = isinf(hit) ? 5 * expm1(i * 8.0 / 1024) : hit * i / 1024, p[3];
        for (int k = 0; k < 3; k++)
            p[k] = eye[k] + ray[k] * (t + end) / 2;
        double extinction = 3.912 / w->fog.visibility * exp(-fmax(p[1], 0) / w->fog.scale_height);
        double taken = left * -expm1(-extinction * (end - t));
        *light += taken * source(w, p, ray);
        left -= taken;
        t = end;
    }
    return left;
}

/* The default grid has a column for every ten pixels of 1080p, and this target for every two. */
static void check_against_march(const world *w, vec3 from, vec3 at) {
    assert_ok(elem_fog_update(elem_fog_create(el, NULL), &w->fog));
    stage_light((vec3){w->sun[0], w->sun[1], w->sun[2]}, w->sun_color, w->ambient);
    assert_ok(elem_set_lamps(el, w->lamps, w->lamp_count));
    framebuffer target = target_make(384, 216, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
    elem_view view = view_look(from, at, 1);
    stage_depth_range(&view, from[1] / 10, 10000);
    elem_shadow shadow = elem_shadow_defaults();
    if (w->sun_color > 0) {
        shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT24, 1024, 0);
        assert_ok(elem_fit_shadow(el, &view, 40, &shadow));
        stage_cast(w->boxes, &shadow);
    }
    framebuffer_bind(&target);
    stage_draw(w->boxes, &view, 0);
    glClearBufferfv(GL_COLOR, 0,
                    (float[4]){0, 1, 0, 1}); /* green then holds the transmittance too */
    assert_ok(elem_draw(el, &view));
    image picture = image_read(&target);
    double worst = 0, relative = 0, squares = 0, reference_squares = 0, count = 0;
    for (int i = 0; i < 384 * 216; i += 47, count++) {
        double eye[3], ray[3], light;
        view_ray(&view, i % 384, i / 384, eye, ray);
        double left = march(w, eye, ray, &light), drawn = picture.rgba[4 * i];
        worst = fmax(worst, fabs(picture.rgba[4 * i + 1] - drawn - left) / fmax(left, 0.1));
        relative += pow(drawn / light - 1, 2);
        squares += pow(drawn - light, 2);
        reference_squares += light * light;
    }
    assert_below(worst, 0.02);
    assert_below(sqrt(relative / count), 0.05);
    assert_below(sqrt(squares / reference_squares), 0.05);
    glDeleteTextures(1, &shadow.texture);
}

static world haze_over(stage boxes, float visibility) {
    world w = {boxes, elem_fog_defaults(), {0, 1, 0}, 0, 0.01, NULL, 0};
    w.fog.visibility = visibility;
    w.fog.scale_height = 25;
    w.fog.patchiness = w.fog.self_shadow = 0;
    return w;
}

static void sunlit_pillar_matches_a_march(void **state) {
    world w = haze_over(STAGE(ground, {{1, 6, -12}, {1.5f, 6, 1}}), 120);
    memcpy(w.sun, (double[3]){0.168, 0.6, -0.782}, sizeof w.sun);
    w.sun_color = 3;
    w.ambient = 0.1;
    check_against_march(&w, (vec3){-2, 1.7f, 4}, (vec3){0, 4, -12});
}

static void eight_lamps_match_a_march(void **state) {
    world w = haze_over(STAGE(ground, {{0, 4, -24}, {9, 4, 0.5f}}), 80);
    elem_lamp lamps[8];
    for (int i = 0; i < 8; i++) {
        lamps[i] = elem_lamp_defaults();
        glm_vec3_copy((vec3){i % 2 ? 4 : -3, test_random(1.5, 4), -2.7f * i}, lamps[i].position);
        glm_vec3_fill(lamps[i].color, test_random(3, 12));
        lamps[i].direction[1] = i % 3 == 1 ? -1 : 0;
    }
    w.lamps = lamps;
    w.lamp_count = 8;
    check_against_march(&w, (vec3){0, 1.7f, 7}, (vec3){0, 2, -10});
}

static void layer_seen_from_far_above_matches_a_march(void **state) {
    world w = haze_over(STAGE({{0, -50, 0}, {2500, 50, 2500}}), 150);
    w.ambient = 0.5;
    check_against_march(&w, (vec3){0, 900, 0}, (vec3){0, 0, -400});
}

static double bank_pixel(elem_fog *fog, float visibility, float height, float toward_y,
                         float grey) {
    elem_fog_params params = elem_fog_defaults();
    params.visibility = visibility;
    assert_ok(elem_fog_update(fog, &params));
    framebuffer target = target_float(9, 9);
    elem_view view = view_look((vec3){0, height, 0}, (vec3){0, height + toward_y, -1}, 0.5f);
    return pixel(stage_render((stage){0}, &target, &view, grey), 4, 4)[0];
}

static void thick_bank_is_darker_below_and_hides_the_sun(void **state) {
    elem_fog *fog = stage_fog(9, 9);
    stage_light((vec3){0, 1, -1}, 2, 0.3f);
    double below = bank_pixel(fog, 10, 2, 0, 0), top = bank_pixel(fog, 10, 180, 0, 0);
    assert_below(below / top, 0.7);
    assert_above(below, 0.3 * (0.3 + 2 * sqrt(0.5))); /* yet brighter than light ground */
    assert_below(bank_pixel(fog, 10, 2, 1, 1000) / bank_pixel(fog, 10, 2, 1, 0), 1.05);
    assert_above(bank_pixel(fog, 1000, 2, 1, 1000), 500);
}

/* The greatest step between two rows, in code values, in a narrow view across the horizon. */
static double horizon_step(elem_fog *fog, float visibility, float height, stage boxes) {
    elem_fog_params params = elem_fog_defaults();
    params.visibility = visibility;
    params.scale_height = 25;
    assert_ok(elem_fog_update(fog, &params));
    framebuffer target = target_float(4, 200); /* the pixels and rows of 1080p */
    elem_view view = view_look((vec3){0, height, 0}, (vec3){0, height - 0.03f, -1}, 0.2f);
    stage_depth_range(&view, 10, 20000);
    image drawn = image_finish(stage_render(boxes, &target, &view, 0.05f));
    return 255 *
           image_max_difference(image_crop(drawn, 0, 0, 4, 199), image_crop(drawn, 0, 1, 4, 199));
}

static void meets_the_sky_with_no_line(void **state) {
    elem_sky *sky = elem_sky_create(el, &(elem_sky_desc){.size = 128});
    elem_fog *fog = stage_fog(2, 21);
    stage plain = STAGE({{0, -1, 0}, {9000, 1, 9000}});
    for (int low = 0; low < 2; low++) {
        elem_sky_params air = elem_sky_defaults();
        glm_vec3_copy((vec3){1, low ? 0.1f : 1, -0.3f}, air.sun_direction);
        assert_ok(elem_sky_update(sky, &air));
        assert_above(horizon_step(fog, INFINITY, 40, plain), 40);
        assert_below(horizon_step(fog, 300, 40, plain), 2);
        assert_below(horizon_step(fog, 300, 300, plain), 2);
        assert_below(horizon_step(fog, 100, 2000, plain), 2);
    }
}

static image halo(const framebuffer *target, stage boxes, float x, float eye_z) {
    elem_lamp lamp = elem_lamp_defaults();
    glm_vec3_copy((vec3){x, 0, -10}, lamp.position);
    glm_vec3_fill(lamp.color, 20);
    lamp.radius = 0;
    assert_ok(elem_set_lamps(el, &lamp, 1));
    elem_view view = view_look((vec3){0, 0, eye_z}, (vec3){0, 0, -10}, 0.2f);
    return stage_render(boxes, target, &view, 0);
}

static double brightest(image picture) {
    double most = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        most = fmax(most, picture.rgba[4 * i]);
    return most;
}

/* Columns as far apart, in angle and in pixels, as the default's at 1080p. */
static framebuffer halo_target(void) {
    elem_fog_params params = stage_even_fog(100);
    assert_ok(elem_fog_update(stage_fog(21, 21), &params));
    stage_light(GLM_YUP, 0, 0);
    return target_float(201, 201);
}

static void small_lamp_has_a_round_and_steady_halo(void **state) {
    framebuffer target = halo_target();
    double peaks[2] = {INFINITY, 0}, sums[2] = {INFINITY, 0}, unevenness[2] = {0, 0};
    for (int step = 0; step <= 10; step++) { /* a pixel each, across one column */
        image picture = halo(&target, (stage){0}, 0.009983f * step, 0);
        double sum = image_mean(image_crop(picture, 50 + step, 50, 100, 100));
        peaks[0] = fmin(peaks[0], brightest(picture)),
        peaks[1] = fmax(peaks[1], brightest(picture));
        sums[0] = fmin(sums[0], sum), sums[1] = fmax(sums[1], sum);
        for (int radius = 10; radius < 80; radius += 5) { /* 3, 4, 5 */
            double on_axis = pixel(picture, 100 + step + radius, 100)[0];
            double slanted = pixel(picture, 100 + step + radius * 3 / 5, 100 + radius * 4 / 5)[0];
            double *worst = &unevenness[radius >= 20];
            *worst = fmax(*worst, fabs(slanted / on_axis - 1));
        }
    }
    assert_below(peaks[1] / peaks[0], 1.03);
    assert_below(sums[1] / sums[0], 1.005);
    assert_below(unevenness[0], 0.12); /* within two columns: under a pixel and a half of radius */
    assert_below(unevenness[1], 0.05);
}

static void torch_on_a_wall_does_not_pulse_as_the_eye_walks(void **state) {
    framebuffer target = halo_target();
    double glow[12], worst = 0;
    for (int i = 0; i < 12; i++)
        glow[i] = brightest(halo(&target, STAGE({{0, 0, -10.4f}, {9, 9, 0.1f}}), 0, 0.15f * i));
    for (int i = 1; i < 12; i++)
        worst = fmax(worst, fabs(glow[i] / glow[i - 1] - 1));
    assert_below(worst, 0.1);
    assert_above(glow[0] / brightest(halo(&target, (stage){0}, 0, 0)), 0.6);
}

static void all_256_lamps_add_up(void **state) {
    elem_fog_params params = stage_even_fog(100);
    assert_ok(elem_fog_update(stage_fog(48, 32), &params));
    stage_light(GLM_YUP, 0, 0);
    elem_lamp lamps[256];
    for (int i = 0; i < 256; i++) {
        lamps[i] = elem_lamp_defaults();
        glm_vec3_copy((vec3){test_random(-6, 6), test_random(-4, 4), test_random(-25, -12)},
                      lamps[i].position);
        lamps[i].range = test_random(2, 4);
        lamps[i].radius = 1;
    }
    world w = {{0}, params, {0, 1, 0}, 0, 0, lamps, 256};
    assert_ok(elem_set_lamps(el, lamps, 256));
    framebuffer target = target_float(48, 32);
    elem_view view = view_look(GLM_VEC3_ZERO, (vec3){0, 0, -1}, 0.4f);
    image drawn = stage_render(w.boxes, &target, &view, 0);
    double worst = 0;
    for (int i = 0; i < 48 * 32; i += 41) {
        double eye[3], ray[3], light;
        view_ray(&view, i % 48, i / 48, eye, ray);
        march(&w, eye, ray, &light);
        worst = fmax(worst, fabs(drawn.rgba[4 * i] / light - 1));
    }
    assert_below(worst, 0.05);
}

RUN_TESTS(TEST(sunlit_pillar_matches_a_march), TEST(eight_lamps_match_a_march),
          TEST(layer_seen_from_far_above_matches_a_march),
          TEST(thick_bank_is_darker_below_and_hides_the_sun), TEST(meets_the_sky_with_no_line),
          TEST(small_lamp_has_a_round_and_steady_halo),
          TEST(torch_on_a_wall_does_not_pulse_as_the_eye_walks), TEST(all_256_lamps_add_up))
