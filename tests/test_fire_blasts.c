#include "support/fire_stage.h"

static elem_fire *fire_of(const elem_blast *blast) {
    elem_fire *fire = elem_fire_create(el, NULL);
    assert_ok(elem_fire_add_blast(fire, blast));
    return fire;
}

static void it_swells_rolls_up_into_smoke_and_replays(void **state) {
    elem_blast blast = elem_blast_defaults();
    blast.birth = 100;
    blast.sparks = blast.dust = blast.light.strength = 0;
    elem_fire *fire = fire_of(&blast);
    framebuffer target = target_float(64, 64);
    elem_view view = fire_view(20, 5);
    fire_weather(0, 0);
    assert_below(image_mean(fire_at(fire, &target, &view, 99.99)), 0);
    fire_spread first = fire_measure(fire_at(fire, &target, &view, 100), 20, 5, 0.3);
    image full = fire_at(fire, &target, &view, 100.35);
    fire_spread ball = fire_measure(full, 20, 5, 0.3);
    assert_between((first.right - first.left) / 2 / blast.radius, 0.2, 0.5);
    assert_near((ball.right - ball.left) / 2 / blast.radius, 1, 0.25);
    assert_below(image_mean(fire_at(fire, &target, &view, 101.4)), 0);
    fire_weather(0, 1);
    assert_between(fire_measure(fire_at(fire, &target, &view, 103), 20, 5, 0).y, 3, 6);
    assert_below(image_mean(fire_at(fire, &target, &view, 106)), 0);
    fire_weather(3, 1);
    assert_between(fire_measure(fire_at(fire, &target, &view, 103), 20, 5, 0).x, 2, 9);
    fire_weather(0, 0);
    assert_below(image_max_difference(full, fire_at(fire, &target, &view, 100.35)), 0);
    assert_ok(elem_fire_rewind_blasts(fire, 99));
    assert_below(image_mean(fire_at(fire, &target, &view, 100.35)), 0);
}

static void the_flash_lights_the_fog_and_fades(void **state) {
    elem_blast blast = elem_blast_defaults();
    assert_ok(elem_set_time(el, 7));
    elem_fire *fire = fire_of(&blast); /* born now */
    elem_fog *fog =
        elem_fog_create(el, &(elem_fog_desc){.grid = {8, 8, 16}, .density_size = {8, 8, 8}});
    framebuffer target = target_float(16, 16);
    elem_view view = view_look((vec3){0, 2, 12}, (vec3){0, 2, 0}, 1);
    double before = INFINITY;
    elem_lamp lamp;
    fire_weather(0, 0);
    for (int i = 0; i < 5; i++) {
        assert_ok(elem_set_time(el, 7 + 0.25 * i));
        target_clear(0, 0, 0);
        assert_ok(elem_fog_draw(fog, &view));
        double glow = image_mean(image_read(&target));
        assert_between(glow, 1e-6, 0.7 * before);
        before = glow;
    }
    fire_at(fire, &target, &view, 8.11);
    assert_int_equal(elem_get_lamps(el, &view, &lamp, 1), 0);
}

/* In mid-air they fall; on the ground they stay above it, and the dust spreads along it. */
static void sparks_fly_on_arcs_and_dust_hugs_the_ground(void **state) {
    elem_blast blast = elem_blast_defaults();
    blast.birth = blast.smoke = blast.burn_time = blast.dust = 0;
    blast.sparks = 8;
    elem_fire *fire = fire_of(&blast);
    framebuffer target = target_float(192, 192);
    elem_view view = fire_view(28, 0);
    fire_weather(0, 0);
    double early = fire_measure(fire_at(fire, &target, &view, 0.2), 28, 0, 0).y;
    double late = fire_measure(fire_at(fire, &target, &view, 1), 28, 0, 0).y;
    assert_near(early, -0.2, 0.35);
    assert_between(late, -4.9, -2); /* drag slows the fall */
    blast.dust = 1;
    assert_ok(elem_fire_rewind_blasts(fire, ELEM_LONG_AGO));
    assert_ok(elem_fire_add_blast(fire, &blast));
    assert_above(fire_measure(fire_at(fire, &target, &view, 1), 28, 0, 0).bottom, -0.3);
    blast.sparks = 0;
    assert_ok(elem_fire_rewind_blasts(fire, ELEM_LONG_AGO));
    assert_ok(elem_fire_add_blast(fire, &blast));
    fire_weather(0, 1);
    fire_spread dust = fire_measure(fire_at(fire, &target, &view, 1), 28, 0, 0.02);
    assert_between(fmin(dust.right, -dust.left), 3.5, 6);
    assert_below(dust.top, 1.5);
}

static void two_hundred_are_as_many_passes_as_one(void **state) {
    elem_blast blast = elem_blast_defaults();
    elem_fire *fire = fire_of(&blast);
    framebuffer target = target_float(48, 48);
    elem_view view = fire_view(8, 2);
    fire_at(fire, &target, &view, 0.2); /* which bakes its noise */
    spy = (spy_counts){0};
    fire_at(fire, &target, &view, 0.3);
    long passes = spy.draws + spy.dispatches;
    for (int i = 1; i < 200; i++) {
        blast.position[2] = -0.2f * i;
        assert_ok(elem_fire_add_blast(fire, &blast));
    }
    spy = (spy_counts){0};
    assert_true(image_is_sane(fire_at(fire, &target, &view, 0.6)));
    assert_int_equal(spy.draws + spy.dispatches, passes);
}

static void gunfire_does_not_push_out_a_smoke_screen(void **state) {
    elem_blast screen = elem_blast_preset(el, ELEM_BLAST_SMOKE_GRENADE, GLM_VEC3_ZERO);
    elem_blast flash = elem_blast_preset(el, ELEM_BLAST_MUZZLE_FLASH, GLM_VEC3_ZERO);
    elem_fire *fire = fire_of(&screen);
    for (int i = 0; i < ELEM_MAX_BLASTS + 50; i++)
        assert_ok(elem_fire_add_blast(fire, &flash));
    framebuffer target = target_float(16, 16);
    elem_view view = fire_view(2, 1);
    fire_weather(0, 0);
    fire_at(fire, &target, &view, 9);
    target_clear(1, 1, 1);
    assert_ok(elem_fire_draw(fire, &view));
    assert_below(image_mean(image_read(&target)), 0.01);
}

static void each_preset_shows_and_a_scorch_comes_with_the_blast(void **state) {
    elem_fire *fire = elem_fire_create(el, NULL);
    framebuffer target = target_float(32, 32);
    elem_blast blast;
    fire_weather(0, 1);
    for (int kind = ELEM_BLAST_SMOKE_GRENADE; kind >= 0; kind--) {
        blast = elem_blast_preset(el, (elem_blast_kind)kind, GLM_VEC3_ZERO);
        blast.birth = 0;
        elem_view view = fire_view(4 * blast.radius, blast.radius);
        assert_ok(elem_fire_rewind_blasts(fire, ELEM_LONG_AGO));
        assert_ok(elem_fire_add_blast(fire, &blast));
        assert_above(image_mean(fire_at(fire, &target, &view, blast.swell_time)), 0.02);
    }
    elem_decals *decals = elem_decals_create(el, &(elem_decals_desc){.quality = ELEM_QUALITY_LOW});
    elem_view above = view_from_above(GLM_VEC3_ZERO, 0.8f);
    blast = elem_blast_preset(el, ELEM_BLAST_GRENADE, (vec3){0, 0.3f, 0});
    blast.birth = 50;
    assert_ok(elem_blast_scorch(el, decals, &blast));
    for (int after = 0; after < 2; after++) {
        assert_ok(elem_set_time(el, after ? 90 : 49));
        target_clear(0, 0, 0);
        host_box(&above, (vec3){0, -1, 0}, (vec3){9, 1, 9}, GLM_VEC3_ONE);
        assert_ok(elem_decals_draw(decals, &above));
        assert_near(image_mean(image_read(&target)), after ? 0.25 : 1, after ? 0.25 : 0);
    }
}

static float extreme(float low, float high) {
    double pick = test_random(0, 1);
    return pick < 0.15  ? high
           : pick < 0.3 ? low
                        : glm_clamp(powf(10, test_random(-2, 1)), low, high);
}

static void extreme_blasts_and_flights_give_finite_pixels(void **state) {
    elem_fire *fire = elem_fire_create(el, NULL);
    framebuffer target = target_float(16, 16);
    elem_blast blast = elem_blast_defaults();
    elem_flame flame = elem_flame_defaults();
    elem_jet jet = elem_jet_defaults();
    for (int i = 0; i < 200; i++) {
        blast.radius = extreme(1e-9f, 1e9f);
        blast.focus = flame.roundness = extreme(0, 1);
        blast.swell_time = extreme(0.001f, 100);
        blast.burn_time = extreme(0, 100);
        blast.smoke_time = extreme(0.001f, 600);
        blast.pour_time = extreme(0, 600);
        blast.dust = blast.smoke = extreme(0, 8);
        blast.color[i % 3] = extreme(0, 100);
        blast.direction[i % 3] = jet.direction[i % 3] = -extreme(0, 1e9f);
        flame.velocity[i % 3] = jet.velocity[i % 3] = extreme(0, 1e9f);
        flame.acceleration[i % 3] = jet.stop_normal[i % 3] = extreme(0, 1e9f);
        flame.diameter = jet.length = extreme(1e-9f, 1e9f);
        blast.birth = flame.end = jet.birth = 0;
        assert_ok(elem_fire_rewind_blasts(fire, ELEM_LONG_AGO));
        assert_ok(elem_fire_add_blast(fire, &blast));
        assert_ok(elem_fire_update(fire, &flame, 1));
        assert_ok(elem_fire_update_jets(fire, &jet, 1));
        elem_view view =
            view_look((vec3){extreme(0, 100), extreme(0, 100), 0.2f}, GLM_VEC3_ZERO, 1);
        assert_true(image_is_sane(fire_at(fire, &target, &view, extreme(0, 50))));
    }
}

static void refuses_bad_blasts(void **state) {
    elem_fire *fire = elem_fire_create(el, NULL);
    elem_blast blast = elem_blast_defaults();
    faults.allocation = 1;
    assert_refused(elem_fire_add_blast(fire, &blast), "out of memory");
    assert_refused(elem_fire_add_blast(fire, NULL), "blast is NULL");
    assert_refused(elem_fire_rewind_blasts(fire, NAN), "seconds");
    assert_refused(elem_blast_preset(el, (elem_blast_kind)5, GLM_VEC3_ZERO).radius == 2, "kind");
    blast.light.box_half_extents[0] = 1;
    assert_refused(elem_fire_add_blast(fire, &blast), "blast.light.box_half_extents");
    blast.radius = 0;
    assert_refused(elem_fire_add_blast(fire, &blast), "blast.radius is 0");
}

RUN_TESTS(TEST(it_swells_rolls_up_into_smoke_and_replays), TEST(the_flash_lights_the_fog_and_fades),
          TEST(sparks_fly_on_arcs_and_dust_hugs_the_ground),
          TEST(two_hundred_are_as_many_passes_as_one),
          TEST(gunfire_does_not_push_out_a_smoke_screen),
          TEST(each_preset_shows_and_a_scorch_comes_with_the_blast),
          TEST(extreme_blasts_and_flights_give_finite_pixels), TEST(refuses_bad_blasts))
