/* The casters' loop, and its shadows against traced rays. */
#include "support/gl_state.h"
#include "support/probe.h"

static const stage_box parts[] = {{{0, -1, 0}, {200, 1, 200}},
                                  {{1, 1.5f, -3}, {1, 1.5f, 0.1f}},
                                  {{-3, 2, -6}, {1, 0.05f, 1}},
                                  {{4, 3, -12}, {1, 3, 1}}};
static const stage yard = {parts, 4};
static const double sun[3] = {0.48, 0.6, -0.64};
static const elem_casters_desc sun_alone = {.lamps = -1, .no_indoors = 1};

static elem_view usual_view(void) {
    target_float(96, 64);
    stage_light((vec3){sun[0], sun[1], sun[2]}, 1, 0);
    return view_look((vec3){0, 5, 8}, (vec3){0, 0, -5}, 1.2f);
}

/* Toward the sun, or a lamp if there is one. */
static int sees(const double p[3], double dx, double dz, const float *lamp) {
    double from[3] = {p[0] + dx, p[1] + 1e-3, p[2] + dz}, way[3], length = INFINITY;
    for (int i = 0; i < 3; i++)
        way[i] = lamp ? lamp[i] - from[i] : sun[i];
    if (lamp)
        length = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    for (int i = 0; i < 3 && lamp; i++)
        way[i] /= length;
    return stage_hit(yard, from, way) >= length;
}

/* Further than `margin` from a shadow's edge, the light is that of `unshaded` or none. */
static void check_ground(image drawn, const image *unshaded, const probe *plane, const float *lamp,
                         double margin) {
    double worst = 0, shaded = 0;
    for (int i = 0; i < PROBE_SIDE * PROBE_SIDE; i++) {
        int x = i % PROBE_SIDE, y = i / PROBE_SIDE, lit = 0,
            channel = lamp ? PROBE_LAMPS : PROBE_SUN;
        double p[3], whole = unshaded ? pixel(*unshaded, x, y)[channel] : 1;
        probe_point(plane, x, y, p);
        for (int k = 0; k < 25; k++)
            lit += sees(p, margin * (k % 5 - 2) / 2, margin * (floor(k / 5.0) - 2) / 2, lamp);
        if (lit % 25 == 0 && whole > 1e-3) {
            worst = fmax(worst, fabs(pixel(drawn, x, y)[channel] / whole - (lit == 25)));
            shaded += lit == 0;
        }
    }
    assert_above(shaded, 30);
    assert_below(worst, 0.02);
}

static void check_sun(const elem_view *view) {
    probe plane = probe_floor(0, -5, 7);
    check_ground(probe_read(&plane, view), NULL, &plane, NULL, 0.25);
}

static void sun_shadows_are_those_of_traced_rays(void **state) {
    elem_view view = usual_view();
    elem_casters *casters = elem_casters_create(el, &sun_alone);
    for (int quality = 0; quality < 3; quality++) {
        assert_ok(elem_set_quality(el, quality));
        probe_cast(casters, yard, &view);
        check_sun(&view);
    }
}

/* No acne on the lit side of a wall or the ground, and no light at the foot of its dark side. */
static void surfaces_are_clean_and_shadows_touch_their_casters(void **state) {
    elem_view view = usual_view();
    elem_casters *casters = elem_casters_create(el, &sun_alone);
    const probe face = {{2, 0.1f, -3.1f}, {-2, 0, 0}, {0, 2.9f, 0}};
    const probe foot = {{0.5f, 0, -2.8f}, {1, 0, 0}, {0, 0, -0.09f}},
                open = probe_floor(0, -40, 20);
    for (int turn = 0; turn < 4; turn++) {
        float rise = 0.15f * powf(1.9f, (float)turn);
        stage_light((vec3){0.3f * cosf(rise), sinf(rise), -0.954f * cosf(rise)}, 1, 0);
        probe_cast(casters, (stage){parts, 2}, &view);
        image lit[2] = {probe_read(&face, &view), probe_read(&open, &view)};
        image dark = probe_read(&foot, &view);
        double least = 1, most = 0;
        for (int i = 0; i < PROBE_SIDE * PROBE_SIDE; i++) {
            least = fmin(least, fmin(lit[0].rgba[4 * i], lit[1].rgba[4 * i]));
            most = fmax(most, dark.rgba[4 * i]);
        }
        assert_above(least, 0.98);
        assert_below(most, 0.02);
    }
}

/* Toward a low sun, the ground leaves each cascade through its end. */
static void a_long_shadow_has_no_gaps(void **state) {
    usual_view();
    stage_light((vec3){0, 0.02f, -1}, 1, 0);
    elem_view view = view_look((vec3){0, 1.7f, 0}, (vec3){0, 1, -9}, 1);
    probe_cast(elem_casters_create(el, &sun_alone), STAGE({{0, 0, -150}, {50, 30, 1}}), &view);
    image drawn = probe_read(&(probe){{-1, 0, 0}, {2, 0, 0}, {0, 0, -75}}, &view);
    for (int y = 0; y < PROBE_SIDE; y++)
        assert_below(pixel(drawn, 32, y)[PROBE_SUN], 0.01);
}

/* The place lies well inside one cascade from all these eyes. */
static void edges_do_not_crawl_as_the_camera_walks(void **state) {
    usual_view();
    target_float(PROBE_SIDE, PROBE_SIDE);
    elem_casters *casters = elem_casters_create(el, &sun_alone);
    probe plane = probe_floor(-3.6f, -2.9f, 0.2f);
    image first = {0};
    for (int step = 0; step < 4; step++) {
        vec3 eye = {-3 + 0.173f * step, 1.7f, -1 - 0.11f * step};
        elem_view view = view_look(eye, (vec3){-3.6f + 0.1f * step, 0, -3}, 1);
        probe_cast(casters, yard, &view);
        image now = probe_read(&plane, &view);
        first = step ? first : now;
        assert_below(image_max_difference(now, first), 0.02);
    }
    int soft = 0;
    for (int i = 0; i < PROBE_SIDE * PROBE_SIDE; i++)
        soft += first.rgba[4 * i] > 0.1 && first.rgba[4 * i] < 0.9;
    assert_above(soft, 2 * PROBE_SIDE);
}

static elem_lamp lamp_at(float x, float y, float z) {
    elem_lamp lamp = elem_lamp_at(el, (vec3){x, y, z});
    lamp.range = 14;
    return lamp;
}

static void lamp_shadows_are_those_of_traced_rays(void **state) {
    elem_view view = usual_view();
    probe plane = probe_floor(0, -5, 6);
    elem_lamp lamps[3] = {lamp_at(0.5f, 2, -1), lamp_at(-3.5f, 4, -5), lamp_at(0, 2.5f, -6)};
    glm_vec3_copy((vec3){0.3f, -0.6f, 1}, lamps[2].direction);
    elem_casters *casters = elem_casters_create(el, &(elem_casters_desc){.no_indoors = 1});
    for (int i = 0; i < 3; i++) {
        assert_ok(elem_set_lamps(el, &lamps[i], 1));
        assert_ok(elem_enable(el, casters, 0));
        image unshaded = probe_read(&plane, &view);
        assert_ok(elem_enable(el, casters, 1));
        assert_between(probe_cast(casters, yard, &view), i < 2 ? 10 : 5, i < 2 ? 10 : 9);
        check_ground(probe_read(&plane, &view), &unshaded, &plane, lamps[i].position, 0.25);
    }
}

/* One lamp has a shadow, and a second outshines it little by little. */
static void lamps_change_places_with_no_pop(void **state) {
    elem_view view = usual_view();
    probe plane = probe_floor(1, -4, 0.3f);
    elem_casters *casters = elem_casters_create(
        el, &(elem_casters_desc){ELEM_QUALITY_LOW, .lamps = 1, .no_indoors = 1});
    elem_lamp lamps[2] = {lamp_at(1, 1, -2), lamp_at(-1, 1, -2)};
    lamps[1].range = 1; /* it does not reach the plane */
    double last = 0, jump = 0;
    for (int turn = 0; turn < 21; turn++) {
        float gain = 0.7f + 0.02f * (float)turn;
        glm_vec3_fill(lamps[1].color, gain);
        assert_ok(elem_set_lamps(el, lamps, 2));
        assert_ok(elem_casters_still(casters));
        probe_cast(casters, yard, &view);
        double now = pixel(probe_read(&plane, &view), 32, 32)[PROBE_LAMPS];
        jump = fmax(jump, fabs(now - last));
        last = now;
    }
    assert_above(last, 0.05);
    assert_below(jump, 0.2 * last);
}

static void a_lamp_behind_a_wall_lights_no_fog_before_it(void **state) {
    stage wall = STAGE({{0, 0, -8}, {40, 40, 0.5f}});
    framebuffer target = target_float(32, 32);
    elem_view view = view_look((vec3){0, 0, 0}, (vec3){0, 0, -1}, 1);
    stage_light((vec3){0, 1, 0}, 0, 0);
    elem_fog_params mist = stage_even_fog(60);
    assert_ok(elem_fog_update(stage_fog(16, 16), &mist));
    elem_lamp lamp = lamp_at(0, 0, -10);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    double through = image_mean(stage_render(wall, &target, &view, 0));
    probe_cast(elem_casters_create(el, &(elem_casters_desc){.no_indoors = 1}), wall, &view);
    assert_above(through, 1e-4);
    assert_below(image_mean(stage_render(wall, &target, &view, 0)), 0.02 * through);
}

/* Reversed depth, both kinds of clip control, and a host that culls and clears in every pass. */
static void any_depth_convention_gives_the_same_maps(void **state) {
    elem_view usual = usual_view();
    probe plane = probe_floor(0, -5, 6);
    elem_lamp lamp = lamp_at(0.5f, 2, -1);
    assert_ok(elem_set_lamps(el, &lamp, 1));
    elem_casters *casters =
        elem_casters_create(el, &(elem_casters_desc){.quality = ELEM_QUALITY_LOW});
    image wanted = {0};
    for (int host = 0; host < 4; host++) {
        elem_view view = usual;
        int reversed = host & 1;
        for (int i = 2; i < 16 && reversed; i += 4)
            view.projection[i] = -view.projection[i];
        glClipControl(host & 2 ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                      host == 1 || host == 2 ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        glClearDepth(!reversed);
        for (elem_view pass; elem_casters_next(casters, &view, &pass);) {
            glDepthFunc(reversed ? GL_GREATER : GL_LESS);
            glEnable(GL_CULL_FACE);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            stage_draw(yard, &pass, 0);
        }
        assert_false(glIsEnabled(GL_CULL_FACE));
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        glClearDepth(1);
        image drawn = probe_read(&plane, &usual);
        wanted = host ? wanted : drawn;
        assert_below(image_rms_difference(drawn, wanted), 0.004);
    }
    check_sun(&usual);
}

static void only_stale_maps_are_drawn_while_nothing_moves(void **state) {
    elem_view view = usual_view();
    elem_casters *casters = elem_casters_create(el, NULL);
    elem_lamp lamps[2] = {lamp_at(0, 2, 0), lamp_at(3, 2, -8)};
    assert_ok(elem_set_lamps(el, lamps, 2));
    assert_int_equal(probe_cast(casters, yard, &view), 4 + 1 + 12 + 2 * 6);
    assert_ok(elem_casters_still(casters));
    spy.dispatches = 0;
    assert_int_equal(probe_cast(casters, yard, &view), 0);
    assert_int_equal(spy.dispatches, 0);
    lamps[1].position[0]++;
    glm_vec3_fill(lamps[1].color, 50); /* and now the stronger */
    assert_ok(elem_set_lamps(el, lamps, 2));
    assert_ok(elem_casters_still(casters));
    assert_int_equal(probe_cast(casters, yard, &view), 6);
    stage_light((vec3){0, 0.6f, 0.8f}, 1, 0);
    assert_ok(elem_casters_still(casters));
    assert_int_equal(probe_cast(casters, yard, &view), 4);
    view = usual_view();
    assert_ok(elem_set_time(el, 0.016));
    assert_int_equal(probe_cast(casters, yard, &view), 4 + 1 + 1 + 2 * 6);
    check_sun(&view);
}

static void split_screen_keeps_maps_for_each_player(void **state) {
    elem_view views[2] = {usual_view(), view_look((vec3){900, 2, 0}, (vec3){999, 0, 0}, 1)};
    elem_casters *casters =
        elem_casters_create(el, &(elem_casters_desc){.lamps = -1, .views = 2, .no_indoors = 1});
    for (int i = 0; i < 4; i++) {
        assert_ok(elem_casters_still(casters));
        assert_int_equal(probe_cast(casters, yard, &views[i % 2]), i < 2 ? 4 : 0);
    }
    check_sun(&views[0]);
}

static void an_orthographic_camera_far_off_gets_its_shadows(void **state) {
    usual_view();
    elem_view view = view_from_above((vec3){0, 300, -5}, 8);
    probe_cast(elem_casters_create(el, &sun_alone), yard, &view);
    check_sun(&view);
}

static void a_loop_that_is_left_or_nested_breaks_nothing(void **state) {
    static gl_state before;
    elem_view view = usual_view(), pass, inner;
    elem_casters *casters = elem_casters_create(el, &sun_alone);
    gl_state_read(&before);
    assert_true(elem_casters_next(casters, &view, &pass));
    assert_refused(!elem_casters_next(casters, &view, &inner), "does not nest");
    assert_ok(elem_draw(el, &pass));
    assert_true(elem_casters_next(casters, &view, &pass));
    assert_ok(elem_casters_end(casters));
    gl_state_assert_unchanged(&before, "elem_casters_end");

    assert_true(elem_casters_next(casters, &view, &pass));
    assert_refused(elem_draw(el, &view) == ELEM_OK, "elem_casters_end");
    gl_state_assert_unchanged(&before, "elem_draw after a break");

    int passes = 0; /* a clock that runs within the loop */
    for (; passes < 100 && elem_casters_next(casters, &view, &pass); passes++)
        assert_ok(elem_set_time(el, passes + 1));
    assert_refused(passes < 100, "starting anew");
    gl_state_assert_unchanged(&before, "a loop that starts anew");

    assert_true(elem_casters_next(casters, &view, &pass)); /* left, and found in the next frame */
    assert_ok(elem_set_time(el, 1000));
    target_float(20, 10);
    assert_int_equal(probe_cast(casters, yard, &view), 4);
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    assert_true(viewport[2] == 20 && !glIsEnabled(GL_SCISSOR_TEST) && !glIsEnabled(GL_DEPTH_CLAMP));
    check_sun(&view);

    glBindSamplers(0, 16, NULL); /* what elem_bind left goes with the casters */
    glBindTextures(0, 16, NULL);
    gl_state_read(&before);
    assert_true(elem_casters_next(casters, &view, &pass));
    elem_casters_destroy(casters);
    gl_state_assert_unchanged(&before, "elem_casters_destroy");
}

static void the_hosts_own_shadow_map_comes_first(void **state) {
    elem_view view = usual_view();
    elem_casters *casters = elem_casters_create(el, &sun_alone);
    probe_cast(casters, (stage){parts, 1}, &view);
    elem_shadow shadow = elem_shadow_defaults();
    shadow.texture = stage_depth_texture(GL_DEPTH_COMPONENT24, 1024, 0);
    assert_ok(elem_fit_shadow(el, &view, 25, &shadow));
    stage_cast(yard, &shadow);
    check_sun(&view);
    assert_int_equal(probe_cast(casters, yard, &view), 0);
    check_sun(&view);
}

static void refuses_bad_input(void **state) {
    elem_view view = usual_view(), none = elem_view_make(NULL, NULL), pass;
    assert_refused(!elem_casters_create(el, &(elem_casters_desc){.lamps = 9}), "lamps");
    assert_refused(!elem_casters_create(el, &(elem_casters_desc){.distance = NAN}), "distance");
    assert_refused(!elem_casters_create(el, &(elem_casters_desc){.views = 5}), "views");
    elem_casters *casters = elem_casters_create(el, &sun_alone);
    assert_ptr_equal(elem_get_casters(el), casters);
    assert_false(elem_casters_next(NULL, &view, &pass));
    assert_refused(!elem_casters_next(casters, &view, NULL), "NULL");
    assert_refused(!elem_casters_next(casters, &view, &view), "different");
    assert_refused(!elem_casters_next(casters, &none, &pass), "singular");
}

RUN_TESTS(TEST(a_long_shadow_has_no_gaps), TEST(sun_shadows_are_those_of_traced_rays),
          TEST(surfaces_are_clean_and_shadows_touch_their_casters),
          TEST(edges_do_not_crawl_as_the_camera_walks), TEST(lamp_shadows_are_those_of_traced_rays),
          TEST(lamps_change_places_with_no_pop), TEST(a_lamp_behind_a_wall_lights_no_fog_before_it),
          TEST(any_depth_convention_gives_the_same_maps),
          TEST(only_stale_maps_are_drawn_while_nothing_moves),
          TEST(split_screen_keeps_maps_for_each_player),
          TEST(an_orthographic_camera_far_off_gets_its_shadows),
          TEST(a_loop_that_is_left_or_nested_breaks_nothing),
          TEST(the_hosts_own_shadow_map_comes_first), TEST(refuses_bad_input))
