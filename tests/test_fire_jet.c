#include "support/support.h"

enum { SIDE = 112, BINS = 160 };

/* Red light by angle from a sweep's heading, in a picture from above its mouth. A bin is 0.0125. */
static void by_angle(image picture, const elem_sweep *sweep, double bins[BINS]) {
    memset(bins, 0, BINS * sizeof *bins);
    for (int bin = 0; bin < BINS; bin++)
        for (int step = 0; step < 40; step++) {
            double angle = sweep->heading + (bin + 0.5) / 80 - 1, reach = 7 + step * 0.25;
            int x = (int)((reach * sin(angle) + 20) * picture.width / 40);
            int y = (int)((20 - reach * cos(angle)) * picture.height / 40);
            bins[bin] += pixel(picture, x, y)[0];
        }
}

/* The centre of what is above half the peak. */
static double brightest_angle(const double bins[BINS]) {
    double peak = 0, sum = 0, moment = 0;
    for (int bin = 0; bin < BINS; bin++)
        peak = fmax(peak, bins[bin]);
    for (int bin = 0; bin < BINS; bin++) {
        sum += fmax(bins[bin] - peak / 2, 0);
        moment += fmax(bins[bin] - peak / 2, 0) * ((bin + 0.5) / 80 - 1);
    }
    return moment / sum;
}

/* The stone cools at once here, so all that glows on it is the front. */
static void jets_axis_lies_on_the_scorch_front(void **state) {
    elem_light dark = {{0, 1, 0}, {0}, {0}, {0}};
    elem_fire *fire = elem_fire_create(el, NULL);
    elem_paving *paving = elem_paving_create(el, &(elem_paving_desc){.quality = ELEM_QUALITY_LOW});
    elem_jet jet = elem_jet_defaults();
    elem_patch patch = elem_patch_defaults();
    glm_vec3_copy((vec3){170, 2, 141}, jet.sweep.mouth);
    glm_vec3_copy((vec3){170, 0, 141}, patch.center);
    jet.sweep.heading = 2;
    jet.smoke = jet.sparks = jet.light.strength = patch.light = 0;
    patch.heat_tau = 0.01f;
    assert_ok(elem_set_light(el, &dark));
    framebuffer target = target_float(2 * SIDE, 2 * SIDE);
    elem_view view = view_from_above(patch.center, 20);
    double worst = 0, worst_from_law = 0;
    for (int frame = 0; frame < 28; frame++) {
        double time = 1000 + frame * 0.5, flame[BINS], scorch[BINS];
        jet.sweep.use_sync_time = frame % 2;
        jet.sweep.sync_time = time;
        patch.sweep = jet.sweep;
        assert_ok(elem_set_time(el, frame % 2 ? 77 : time));
        assert_ok(elem_fire_update_jets(fire, &jet, 1));
        assert_ok(elem_paving_update(paving, &patch, 1));
        target_clear(0, 0, 0);
        assert_ok(elem_fire_draw(fire, &view));
        by_angle(image_read(&target), &jet.sweep, flame);
        target_clear(0, 0, 0);
        assert_ok(elem_paving_draw(paving, &view));
        by_angle(image_read(&target), &jet.sweep, scorch);
        worst = fmax(worst, fabs(brightest_angle(flame) - brightest_angle(scorch)));
        worst_from_law =
            fmax(worst_from_law, fabs(brightest_angle(flame) - 0.72 * sin(2 * GLM_PI * time / 14)));
    }
    assert_below(worst, jet.sweep.flame_width / 4);
    assert_below(worst_from_law, jet.sweep.flame_width / 5);
}

/* It is updated once; the clock alone turns it and its lamps. */
static void jet_reaches_by_its_burn_and_carries_its_lamps(void **state) {
    elem_fire *fire = elem_fire_create(el, NULL);
    elem_jet jet = elem_jet_defaults();
    framebuffer target = target_float(SIDE, SIDE);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 28);
    jet.smoke = jet.sparks = 0;
    for (int halves = 1; halves <= 2; halves++) {
        jet.burn = halves / 2.0f;
        assert_ok(elem_fire_update_jets(fire, &jet, 1));
        assert_ok(elem_set_time(el, halves * 2.5));
        double angle = 0.72 * sin(2 * GLM_PI * halves * 2.5 / 14), farthest = 0;
        target_clear(0, 0, 0);
        assert_ok(elem_fire_draw(fire, &view));
        image picture = image_read(&target);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                if (pixel(picture, x, y)[0] > 0.3)
                    farthest = fmax(farthest, (x * 0.5 - 27.75) * sin(angle) +
                                                  (27.75 - y * 0.5) * cos(angle));
        assert_near(farthest / (19 * jet.burn), 1, 0.13);
        elem_lamp lamps[8];
        assert_int_equal(elem_get_lamps(el, &view, lamps, 8), 3);
        for (int i = 0; i < 3; i++)
            assert_near(atan2(lamps[i].position[0], lamps[i].position[2]), angle, 1e-4);
    }
}

static void jet_is_unbroken_at_every_quality(void **state) {
    elem_jet jet = elem_jet_defaults();
    framebuffer target = target_float(SIDE, SIDE);
    elem_view view = view_look((vec3){30, 4, 9}, (vec3){0, 1, 9}, 0.5f); /* 1 to 17 m along it */
    jet.smoke = jet.sparks = 0;
    for (int quality = 0; quality <= ELEM_QUALITY_HIGH; quality++) {
        elem_fire *fire = elem_fire_create(el, &(elem_fire_desc){(elem_quality)quality});
        assert_ok(elem_fire_update_jets(fire, &jet, 1));
        target_clear(0, 0, 0);
        assert_ok(elem_fire_draw(fire, &view));
        image picture = image_read(&target);
        double faintest = INFINITY;
        for (int x = 0; x < SIDE; x++)
            faintest = fmin(faintest, image_mean(image_crop(picture, x, 0, 1, SIDE)) * SIDE);
        assert_above(faintest, 1);
    }
}

RUN_TESTS(TEST(jet_is_unbroken_at_every_quality), TEST(jets_axis_lies_on_the_scorch_front),
          TEST(jet_reaches_by_its_burn_and_carries_its_lamps))
