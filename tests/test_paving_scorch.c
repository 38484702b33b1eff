/* The scorch, read back from rendered pixels. */
#include "support/support.h"

static const double turn = 2 * GLM_PI;
static const elem_light darkness = {{0, 1, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
static elem_paving *paving;

/* Makes the paving, with no light at all, and returns its patch. */
static elem_patch open_paving(elem_quality quality, int swept) {
    const elem_paving_desc desc = {quality, 0};
    elem_patch patch = elem_patch_defaults();
    patch.size[0] = patch.size[1] = 400;
    patch.sweep.enabled = swept;
    paving = elem_paving_create(el, &desc);
    assert_ok(elem_paving_update(paving, &patch, 1));
    assert_ok(elem_set_light(el, &darkness));
    return patch;
}

static framebuffer target_exact(int width, int height) {
    return target_make(width, height, GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0);
}

static image render(const framebuffer *target, const elem_view *view, double time) {
    assert_ok(elem_set_time(el, time));
    target_clear(0, 0, 0);
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

static elem_stroke blast(float x, float z, float width, double when) {
    return (elem_stroke){.from = {x, 0, z}, .to = {x, 0, z}, .width = width, .when = when};
}

/* Below the ramp's first stop, red goes with the square of the heat. */
static double time_constant(float red_before, float red_after, double seconds) {
    return 2 * seconds / log((double)red_before / red_after);
}

static void stone_and_mortar_cool_with_their_time_constants(void **state) {
    elem_patch patch = open_paving(ELEM_QUALITY_MEDIUM, 0);
    elem_stroke everywhere = blast(0, 0, 2000, 0);
    patch.heat_tau = 3;
    assert_ok(elem_paving_update(paving, &patch, 1));
    assert_ok(elem_paving_add_stroke(paving, &everywhere));
    /* A row joint runs along the foot of a column of 2 mm pixels, and a slab fills the rest. */
    framebuffer target = target_exact(1, 128);
    double least = 9, most = 0;
    for (int slab = 0; slab < 100; slab++) {
        vec3 center = {2.35f * (slab % 10) + 0.6f, 0, 3.4f * floorf(slab / 10.0f) - 0.128f};
        elem_view view = view_from_above(center, 0.001f);
        image a = render(&target, &view, 12), b = render(&target, &view, 14);
        image c = render(&target, &view, 16);
        int face = 64;
        for (int y = 64; y < 128; y++)
            face = pixel(a, 0, y)[0] > pixel(a, 0, face)[0] ? y : face;
        double stone = time_constant(pixel(a, 0, face)[0], pixel(b, 0, face)[0], 2);
        double later = time_constant(pixel(b, 0, face)[0], pixel(c, 0, face)[0], 2);
        double mortar = time_constant(pixel(a, 0, 3)[0], pixel(c, 0, 3)[0], 4);
        assert_near(later / stone, 1, 0.05);
        assert_near(mortar / stone / 1.9, 1, 0.05);
        least = fmin(least, stone / patch.heat_tau);
        most = fmax(most, stone / patch.heat_tau);
    }
    assert_near(least / 0.75, 1, 0.05);
    assert_near(most / 1.45, 1, 0.05);
}

static double axis_angle(const elem_sweep *sweep, double time) {
    return sweep->amplitude * sin(turn * time / sweep->period);
}

/* A pixel of a square picture from above, as the sweep's mouth at its middle sees it. */
static void polar(const elem_sweep *sweep, int index, int side, double half_width, double *angle,
                  double *reach) {
    int row = index / side;
    double x = ((index % side + 0.5) / side * 2 - 1) * half_width;
    double z = (1 - (row + 0.5) / side * 2) * half_width;
    *angle = remainder(atan2(x, z) - sweep->heading, turn);
    *reach = hypot(x, z);
}

/* Two pictures that differ only in heat_tau give a pixel's age over its time constant, and so its
 * age, once a stroke of known age has given that constant. */
static void age_in_pixels_agrees_with_a_search_back_in_time(void **state) {
    enum { SIDE = 96 };
    elem_patch patch = open_paving(ELEM_QUALITY_LOW, 0);
    elem_sweep *sweep = &patch.sweep;
    framebuffer target = target_exact(SIDE, SIDE);
    elem_view view = view_from_above((vec3){0, 0, 0}, 20);
    elem_stroke everywhere = blast(0, 0, 2000, 7);
    image pictures[4];
    patch.scorch_only = 1;
    sweep->heading = 2;
    sweep->flame_width = 0.01f;
    for (int i = 0; i < 4; i++) {
        patch.heat_tau = i % 2 ? 0.5f : 0.4f;
        sweep->enabled = i < 2;
        assert_ok(elem_paving_update(paving, &patch, 1));
        assert_ok(elem_paving_set_strokes(paving, &everywhere, i >= 2));
        assert_ok(elem_set_time(el, 9));
        target_clear(0, 0, 0);
        host_box(&view, (vec3){0, -1, 0}, (vec3){50, 1, 50}, GLM_VEC3_ZERO);
        assert_ok(elem_draw(el, &view));
        pictures[i] = image_read(&target);
    }
    double worst = 0, angle, reach;
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        double age = 0;
        polar(sweep, i, SIDE, 20, &angle, &reach);
        if (fabs(angle) > 0.65 || reach < 6 || reach > 14)
            continue;
        while ((axis_angle(sweep, 9 - age) > angle) == (axis_angle(sweep, 9) > angle))
            age += 0.002;
        if (age < 1 || fabs(angle - axis_angle(sweep, 9)) < 0.03)
            continue;
        double seen = 2 * log((double)pictures[1].rgba[i * 4] / pictures[0].rgba[i * 4]) /
                      log((double)pictures[3].rgba[i * 4] / pictures[2].rgba[i * 4]);
        worst = fabs(seen - age) <= worst || isnan(worst) ? worst : fabs(seen - age);
        count++;
    }
    assert_above(count, 300);
    assert_below(worst, 0.06);
}

static void front_lies_on_the_axis_throughout_a_period(void **state) {
    enum { SIDE = 128 };
    elem_patch patch = open_paving(ELEM_QUALITY_MEDIUM, 1);
    framebuffer target = target_exact(SIDE, SIDE);
    elem_view view = view_from_above((vec3){0, 0, 0}, 20);
    patch.heat_tau = 0.01f; /* leaves the front alone */
    patch.sweep.heading = -2.5f;
    assert_ok(elem_paving_update(paving, &patch, 1));
    for (int step = 0; step < 14; step++) {
        image picture = render(&target, &view, 30 * 86400 + step);
        double weight = 0, sum = 0, angle, reach;
        for (int i = 0; i < SIDE * SIDE; i++) {
            polar(&patch.sweep, i, SIDE, 20, &angle, &reach);
            weight += picture.rgba[i * 4];
            sum += picture.rgba[i * 4] * angle;
        }
        vec3 axis;
        assert_ok(elem_sweep_axis(el, &patch.sweep, axis));
        assert_above(weight, 100);
        assert_near(remainder(sum / weight + patch.sweep.heading - atan2(axis[0], axis[2]), turn),
                    0, 0.15 * patch.sweep.flame_width);
    }
}

static void scorch_loops_with_its_period_and_never_jumps(void **state) {
    elem_patch patch = open_paving(ELEM_QUALITY_MEDIUM, 1);
    framebuffer target = target_exact(96, 64);
    elem_view view = view_look((vec3){4, 9, 24}, (vec3){0, 0, 11}, 0.9f);
    patch.light = 1;
    assert_ok(elem_paving_update(paving, &patch, 1));
    image first = render(&target, &view, 2.3);
    assert_above(image_rms_difference(render(&target, &view, 9.3), first), 0.2);
    assert_below(image_max_difference(render(&target, &view, 2.3 + 14), first), 0.01);
    assert_below(image_max_difference(render(&target, &view, 2.3 - 14 * 200000), first), 0.01);
    const double wraps[] = {0, 7, 128, 128 + 256 * 10000};
    for (int i = 0; i < 4; i++) {
        image before = render(&target, &view, wraps[i] - 0.0005);
        assert_below(image_max_difference(render(&target, &view, wraps[i] + 0.0005), before), 0.15);
    }
    patch.sweep.use_sync_time = 1;
    patch.sweep.sync_time = 2.3;
    assert_ok(elem_paving_update(paving, &patch, 1));
    assert_below(image_max_difference(render(&target, &view, 555), first), 0.01);
}

static void each_patch_has_its_own_sweep(void **state) {
    elem_patch patches[3] = {open_paving(ELEM_QUALITY_LOW, 1)};
    framebuffer target = target_exact(120, 40);
    elem_view view = view_from_above((vec3){0, 0, 10}, 60);
    for (int i = 0; i < 3; i++) {
        patches[i] = patches[0];
        patches[i].size[0] = 40;
        patches[i].center[0] = patches[i].sweep.mouth[0] = 40.0f * i - 40;
        patches[i].sweep.enabled = i != 1;
        patches[i].sweep.reach_far = i ? 10 : 19;
    }
    assert_ok(elem_paving_update(paving, patches, 3));
    image picture = render(&target, &view, 1);
    double west = image_mean(image_crop(picture, 0, 0, 40, 40));
    assert_near(image_mean(image_crop(picture, 40, 0, 40, 40)), 0, 0);
    assert_between(image_mean(image_crop(picture, 80, 0, 40, 40)) / west, 0.15, 0.4);
}

static image over_floor(const framebuffer *target, const elem_view *view, double time) {
    assert_ok(elem_set_time(el, time));
    target_clear(0, 0, 0);
    host_box(view, (vec3){0, -1, 0}, (vec3){50, 1, 50}, (vec3){0.5f, 0.5f, 0.5f});
    host_box(view, (vec3){1, 0, 0}, (vec3){0.3f, 0.05f, 0.3f}, (vec3){0, 0, 1});
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

static void soot_darkens_the_hosts_floor_and_settles_to_half(void **state) {
    elem_patch patch = open_paving(ELEM_QUALITY_LOW, 0);
    elem_stroke stroke = blast(0, 0, 12, 100);
    framebuffer target = target_exact(96, 96);
    elem_view view = view_from_above((vec3){0, 0, 0}, 16);
    patch.scorch_only = 1;
    patch.glow = 0;
    patch.relief = 0.02f;
    assert_ok(elem_paving_update(paving, &patch, 1));
    assert_ok(elem_paving_set_strokes(paving, &stroke, 1));
    assert_near(pixel(over_floor(&target, &view, 99.99), 46, 48)[1], 0.5, 0);
    for (int age = 0; age < 200; age = 3 * age + 11) {
        image picture = over_floor(&target, &view, 100 + age);
        double soot = 0.5 + 0.5 * exp(-age / 22.0);
        assert_near(image_mean(image_crop(picture, 43, 43, 6, 10)) / 0.5, 1 - 0.955 * soot, 0.025);
        assert_near(pixel(picture, 2, 2)[1], 0.5, 0);
        assert_near(pixel(picture, 50, 48)[2], 1, 0); /* what stands on the floor stays clean */
    }
}

static void a_stroke_burns_as_far_as_its_flame_has_come(void **state) {
    open_paving(ELEM_QUALITY_LOW, 0);
    elem_stroke stroke = {{-8, 0, 0}, {8, 0, 0}, 2, 4, 1e9};
    framebuffer target = target_exact(80, 16);
    elem_view view = view_from_above((vec3){0, 0, 0}, 10);
    assert_ok(elem_paving_add_stroke(paving, &stroke));
    assert_near(image_mean(render(&target, &view, 1e9 - 0.01)), 0, 0);
    image halfway = render(&target, &view, 1e9 + 2);
    double tail = image_mean(image_crop(halfway, 8, 0, 8, 16));
    assert_above(tail, 0.01);
    assert_above(image_mean(image_crop(halfway, 32, 0, 8, 16)), 2 * tail);
    assert_near(image_mean(image_crop(halfway, 50, 0, 30, 16)), 0, 0);
    stroke.from[1] = stroke.to[1] = 3; /* on the storey above */
    assert_ok(elem_paving_set_strokes(paving, &stroke, 1));
    assert_near(image_mean(render(&target, &view, 1e9 + 2)), 0, 0);
}

/* The culling is checked against pictures too small to have any: a viewport of one tile. */
static void culling_loses_no_stroke(void **state) {
    static elem_stroke strokes[300];
    open_paving(ELEM_QUALITY_LOW, 0);
    for (int i = 0; i < 300; i++) {
        strokes[i] =
            blast(test_random(-40, 40), test_random(-60, 20), test_random(0.2, 2), -i / 99.0);
        strokes[i].to[0] += test_random(-4, 4);
        strokes[i].to[2] += test_random(-4, 4);
    }
    assert_ok(elem_paving_set_strokes(paving, strokes, 300));
    for (int ortho = 0; ortho < 2; ortho++) {
        framebuffer target = target_exact(96, 64);
        elem_view view = ortho ? view_from_above((vec3){0, 0, 0}, 20)
                               : view_look((vec3){0, 4, 10}, (vec3){2, 0, 0}, 0.9f);
        render(&target, &view, 0); /* the first bakes its textures */
        spy = (spy_counts){0};
        image whole = render(&target, &view, 0);
        assert_int_equal(spy.draws, 1);
        assert_int_equal(spy.dispatches, 1);
        assert_above(image_mean(whole), 0.001);
        /* Windows whose own tiles straddle those of the whole. */
        for (int i = 0; i < 15; i++) {
            int x = 8 + 16 * (i % 5), y = 8 + 16 * (i / 5);
            elem_view window = view;
            for (int column = 0; column < 16; column += 4) {
                float *m = window.projection + column;
                m[0] = 6 * m[0] - (x - 40) / 8.0f * m[3];
                m[1] = 4 * m[1] - (y - 24) / 8.0f * m[3];
            }
            glViewport(0, 0, 16, 16);
            image part = image_crop(render(&target, &window, 0), 0, 0, 16, 16);
            assert_below(image_max_difference(part, image_crop(whole, x, y, 16, 16)), 0.05);
        }
    }
}

static void a_blast_lies_where_a_slanted_orthographic_ray_meets_it(void **state) {
    elem_patch patch = open_paving(ELEM_QUALITY_LOW, 0);
    framebuffer target = target_exact(64, 64);
    mat4 look, projection;
    double from[3], way[3];
    glm_lookat((vec3){20, 15, 30}, (vec3){0, 0, 0}, GLM_YUP, look);
    glm_ortho(-12, 20, -9, 14, 0, 200, projection);
    elem_view view = elem_view_make(look[0], projection[0]);
    view_ray(&view, 45, 20, from, way);
    patch.center[1] = -2;
    double run = (patch.center[1] - from[1]) / way[1];
    elem_stroke stroke = blast(from[0] + run * way[0], from[2] + run * way[2], 3, 0);
    stroke.from[1] = stroke.to[1] = patch.center[1];
    assert_ok(elem_paving_update(paving, &patch, 1));
    assert_ok(elem_paving_add_stroke(paving, &stroke));
    image picture = render(&target, &view, 0);
    assert_above(pixel(picture, 45, 20)[0], 0.5);
    assert_near(image_mean(image_crop(picture, 37, 16, 16, 8)) / 32 / image_mean(picture), 1, 0.01);
}

/* The share of a white floor's light that the soot at the middle of the view takes. */
static double soot_taken(const framebuffer *target, const elem_view *view) {
    target_clear(1, 1, 1);
    host_box(view, (vec3){0, -1, 0}, (vec3){50, 1, 50}, GLM_VEC3_ONE);
    assert_ok(elem_draw(el, view));
    return 1 - pixel(image_read(target), 2, 2)[1];
}

static void a_full_list_fades_a_stroke_before_it_drops_it(void **state) {
    static elem_stroke strokes[ELEM_MAX_STROKES];
    elem_patch patch = open_paving(ELEM_QUALITY_LOW, 0);
    patch.scorch_only = 1;
    patch.glow = 0;
    assert_ok(elem_paving_update(paving, &patch, 1));
    framebuffer target = target_exact(4, 4);
    elem_view view = view_from_above((vec3){0, 0, 0}, 0.1f);
    elem_stroke here = blast(0, 0, 3, 0), elsewhere = blast(99, 0, 3, 0);
    assert_ok(elem_paving_add_stroke(paving, &here));
    double whole = soot_taken(&target, &view), last = whole;
    assert_above(whole, 0.9);
    for (int added = 1; added <= ELEM_MAX_STROKES; added++) {
        assert_ok(elem_paving_add_stroke(paving, &elsewhere));
        if (added < ELEM_MAX_STROKES - 129)
            continue;
        double now = soot_taken(&target, &view);
        assert_between(last - now, 0, added < ELEM_MAX_STROKES - 128 ? 0 : 0.03);
        last = now;
    }
    assert_near(last, 0, 0);

    /* Nothing is about to go from a list that is set whole. One more replaces only the first. */
    for (int i = 0; i < ELEM_MAX_STROKES; i++)
        strokes[i] = i == 0 ? here : elsewhere;
    assert_ok(elem_paving_set_strokes(paving, strokes, ELEM_MAX_STROKES));
    assert_near(soot_taken(&target, &view), whole, 0);
    strokes[0] = elsewhere;
    strokes[ELEM_MAX_STROKES - 1] = here;
    assert_ok(elem_paving_set_strokes(paving, strokes, ELEM_MAX_STROKES));
    assert_ok(elem_paving_add_stroke(paving, &elsewhere));
    assert_near(soot_taken(&target, &view), whole, 0);
}

static void a_sweep_casts_one_lamp_however_it_is_tiled(void **state) {
    elem_patch patches[2] = {open_paving(ELEM_QUALITY_LOW, 1)};
    elem_lamp whole[4], tiled[4];
    target_exact(8, 8);
    elem_view view = view_look((vec3){0, 9, 30}, (vec3){0, 0, 10}, 0.9f);
    assert_int_equal(elem_get_lamps(el, &view, whole, 4), 0);
    patches[0].light = 1;
    assert_ok(elem_paving_update(paving, patches, 1));
    assert_int_equal(elem_get_lamps(el, &view, whole, 4), 1);
    assert_between(elem_sweep_age(el, &patches[0].sweep, whole[0].position), 0, 2);
    patches[0].size[0] = 200;
    patches[1] = patches[0];
    patches[0].center[0] = -103;
    patches[1].center[0] = 97;
    assert_ok(elem_paving_update(paving, patches, 2));
    assert_int_equal(elem_get_lamps(el, &view, tiled, 4), 1);
    assert_near(tiled[0].color[0] / whole[0].color[0], 1, 1e-5);
}

static float extreme(double low, double high) {
    double pick = test_random(0, 1);
    return pick < 0.25 ? low : pick < 0.5 ? high : low + (high - low) * pow(test_random(0, 1), 12);
}

static void extreme_values_give_finite_pixels(void **state) {
    elem_patch patch = open_paving(ELEM_QUALITY_MEDIUM, 1);
    framebuffer target = target_float(24, 16);
    assert_ok(elem_set_light(el, NULL));
    for (int i = 0; i < 150; i++) {
        patch.size[0] = patch.size[1] = i % 3 ? 1e9f : 40;
        patch.scorch_only = i % 2;
        patch.heat_tau = extreme(0.01, 1e6);
        patch.soot_tau = extreme(0.01, 1e6);
        patch.glow = extreme(0, 1000);
        patch.light = extreme(0, 100);
        patch.sweep.amplitude = extreme(0, GLM_PI);
        patch.sweep.period = extreme(0.01, 1e6);
        patch.sweep.flame_width = extreme(0.001, GLM_PI);
        patch.sweep.reach_near = extreme(0, 5);
        patch.sweep.reach_far = patch.sweep.reach_near + extreme(1e-6, 9e8);
        elem_stroke stroke = {
            {0, 0, 0}, {extreme(0, 1e9)}, extreme(1e-9, 1e9), extreme(0, 1e6), -extreme(0, 9e11)};
        assert_ok(elem_paving_update(paving, &patch, 1));
        assert_ok(elem_paving_set_strokes(paving, &stroke, 1));
        elem_view view = view_look((vec3){0, extreme(0, 1000) * (i % 7 ? 1 : -1), -3},
                                   (vec3){0, 0, extreme(0, 100)}, 0.9f);
        assert_true(image_is_sane(render(&target, &view, extreme(0, 9e11))));
    }
}

/* The same camera, for a model that is moved by `model`. */
static elem_view view_of_model(const elem_view *view, mat4 model) {
    elem_view moved = *view;
    mat4 look, both;
    memcpy(look, view->view, sizeof look);
    glm_mat4_mul(look, model, both);
    memcpy(moved.view, both, sizeof both);
    return moved;
}

static void scorch_lies_on_a_slope_and_spares_a_wall(void **state) {
    open_paving(ELEM_QUALITY_LOW, 0);
    elem_stroke stroke = blast(0, 8, 2, 0);
    stroke.from[1] = stroke.to[1] = -2;
    elem_patch patch = elem_patch_defaults();
    patch.scorch_only = 1;
    patch.glow = 0;
    assert_ok(elem_paving_update(paving, &patch, 1));
    assert_ok(elem_paving_add_stroke(paving, &stroke));
    mat4 tipped;
    glm_rotate_make(tipped, atanf(0.25f), GLM_XUP);
    for (int samples = 0; samples <= 4; samples += 4) {
        framebuffer target = target_make(65, 65, GL_RGBA16F, GL_DEPTH_COMPONENT24, samples);
        elem_view view = view_look((vec3){5, 2, 16}, stroke.from, 0.9f);
        elem_view of_slope = view_of_model(&view, tipped);
        for (int walled = 0; walled < 2; walled++) {
            target_clear(1, 1, 1);
            host_box(&of_slope, (vec3){0, -1, 0}, (vec3){50, 1, 50}, GLM_VEC3_ONE);
            if (walled)
                host_box(&view, (vec3){0, 0, 8.3f}, (vec3){3, 3, 0.1f}, GLM_VEC3_ONE);
            assert_ok(elem_draw(el, &view));
            image picture = image_read(&target);
            assert_near(pixel(picture, 32, 32 + walled)[1], walled ? 1 : 0.045, 0.02);
            assert_near(image_mean(image_crop(picture, 0, 42, 65, 23)), 1, 0);
        }
    }
}

/* Stones, strokes and light, all turned with the camera, must look as they did. */
static void a_turned_and_tipped_patch_is_the_level_one_seen_askew(void **state) {
    elem_patch patch = open_paving(ELEM_QUALITY_MEDIUM, 0);
    framebuffer target = target_exact(96, 64);
    elem_view view = view_look((vec3){1, 1.5f, 4}, (vec3){0, 0, 1}, 0.9f);
    elem_light light = {{0.3f, 0.6f, -0.5f}, {1, 1, 1}, {0.2f, 0.2f, 0.2f}, {0.2f, 0.2f, 0.2f}};
    elem_stroke stroke = blast(1, 1, 1.5f, 0);
    patch.size[0] = 5;
    patch.size[1] = 7;
    mat4 turn_and_tip, back;
    glm_rotate_make(turn_and_tip, 0.4f, (vec3){1, 0, 2});
    glm_rotate(turn_and_tip, 0.7f, GLM_YUP);
    glm_mat4_inv(turn_and_tip, back);
    image pictures[2];
    for (int turned = 0; turned < 2; turned++) {
        if (turned) {
            patch.yaw = 0.7f;
            glm_vec3_scale(turn_and_tip[1], 3, patch.normal);
            glm_mat4_mulv3(turn_and_tip, light.direction, 0, light.direction);
            glm_mat4_mulv3(turn_and_tip, stroke.from, 1, stroke.from);
            glm_vec3_copy(stroke.from, stroke.to);
            view = view_of_model(&view, back);
        }
        assert_ok(elem_set_light(el, &light));
        assert_ok(elem_paving_update(paving, &patch, 1));
        assert_ok(elem_paving_set_strokes(paving, &stroke, 1));
        pictures[turned] = render(&target, &view, 3);
    }
    assert_above(image_mean(pictures[0]), 0.1);
    assert_below(image_rms_difference(pictures[0], pictures[1]), 0.005);
}

/* Two patches against one, 10 km out, with the eye on either side of a point where the turned
 * patches are measured anew. */
static void turned_patches_share_a_pattern_that_stays_put(void **state) {
    elem_patch whole = open_paving(ELEM_QUALITY_LOW, 0), halves[2];
    assert_ok(elem_set_light(el, &(elem_light){{0, 1, 0}, {1, 1, 1}, {0}, {0}}));
    glm_vec3_copy((vec3){10048, 0, 0}, whole.center);
    whole.yaw = 0.5f;
    whole.size[0] = whole.size[1] = 16;
    for (int i = 0; i < 2; i++) {
        halves[i] = whole;
        halves[i].size[0] = 8.002f; /* floats are a millimetre apart here */
        glm_vec3_muladds((vec3){cosf(0.5f), 0, -sinf(0.5f)}, i ? 4 : -4, halves[i].center);
    }
    framebuffer target = target_exact(64, 64);
    elem_view west = view_from_above((vec3){10047, 0, 0}, 4);
    elem_view east = view_from_above((vec3){10049, 0, 0}, 4);
    assert_ok(elem_paving_update(paving, &whole, 1));
    image one = image_crop(render(&target, &west, 0), 16, 0, 48, 64);
    assert_ok(elem_paving_update(paving, halves, 2));
    assert_above(image_mean(one), 0.05);
    assert_below(image_max_difference(one, image_crop(render(&target, &east, 0), 0, 0, 48, 64)),
                 0.005);
}

RUN_TESTS(TEST(scorch_lies_on_a_slope_and_spares_a_wall),
          TEST(a_turned_and_tipped_patch_is_the_level_one_seen_askew),
          TEST(turned_patches_share_a_pattern_that_stays_put),
          TEST(stone_and_mortar_cool_with_their_time_constants),
          TEST(age_in_pixels_agrees_with_a_search_back_in_time),
          TEST(front_lies_on_the_axis_throughout_a_period),
          TEST(scorch_loops_with_its_period_and_never_jumps), TEST(each_patch_has_its_own_sweep),
          TEST(soot_darkens_the_hosts_floor_and_settles_to_half),
          TEST(a_stroke_burns_as_far_as_its_flame_has_come), TEST(culling_loses_no_stroke),
          TEST(a_blast_lies_where_a_slanted_orthographic_ray_meets_it),
          TEST(a_full_list_fades_a_stroke_before_it_drops_it),
          TEST(a_sweep_casts_one_lamp_however_it_is_tiled), TEST(extreme_values_give_finite_pixels))
