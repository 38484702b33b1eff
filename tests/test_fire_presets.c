#include "support/support.h"

static void each_preset_is_one_lamp_over_its_flame(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    elem_fire *fire = elem_fire_create(el, NULL);
    framebuffer target = target_float(32, 32);
    double brightest = 0;
    for (int kind = ELEM_FIRE_CANDLE; kind <= ELEM_FIRE_BONFIRE; kind++) {
        elem_bed bed;
        elem_flame flame;
        elem_lamp lamps[4];
        assert_ok(elem_fire_preset(el, (elem_fire_kind)kind, (vec3){3, 1, 0}, &bed, &flame));
        assert_ok(elem_beds_update(beds, &bed, 1));
        assert_ok(elem_fire_update(fire, &flame, 1));
        elem_view view = view_look((vec3){3, 1 + flame.height, 4 * flame.height},
                                   (vec3){3, 1 + flame.height / 2, 0}, 0.4f);
        target_clear(0, 0, 0);
        assert_ok(elem_draw(el, &view));
        assert_between(image_mean(image_read(&target)), 0.02, 1);
        assert_int_equal(elem_get_lamps(el, &view, lamps, 4), 1);
        assert_near(lamps[0].position[0], 3, 1e-6);
        assert_between(lamps[0].position[1], 1, 1 + flame.height);
        assert_true(lamps[0].color[0] > lamps[0].color[1] && lamps[0].color[1] > lamps[0].color[2]);
        assert_above(lamps[0].range, brightest);
        if (kind != ELEM_FIRE_TORCH) /* which is made to light its bearer's way */
            brightest = lamps[0].range;
    }
}

static void dousing_hands_the_light_to_the_bed(void **state) {
    elem_beds *beds = elem_beds_create(el, NULL);
    elem_fire *fire = elem_fire_create(el, NULL);
    elem_bed bed;
    elem_flame flame;
    elem_lamp lamps[4];
    target_float(8, 8);
    elem_view view = view_look((vec3){0, 1, 3}, GLM_VEC3_ZERO, 1);
    assert_ok(elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, GLM_VEC3_ZERO, &bed, &flame));
    double first = 0, last = 0, steepest = 0;
    size_t count = 0;
    for (int frame = 0; frame < 300; frame++) {
        assert_ok(elem_fire_step(el, &bed, &flame, 0, 1 / 60.0f));
        assert_ok(elem_beds_update(beds, &bed, 1));
        assert_ok(elem_fire_update(fire, &flame, 1));
        count = elem_get_lamps(el, &view, lamps, 4);
        double red = lamps[0].color[0] + (count > 1 ? lamps[1].color[0] : 0);
        first = frame ? first : red;
        steepest = frame ? fmax(steepest, fabs(red / last - 1)) : 0;
        last = red;
    }
    assert_int_equal(count, 1);
    assert_below(steepest, 0.1);
    assert_between(last / first, 0.02, 0.3);
    assert_near(bed.heat, exp(-5 / 60.0), 1e-4);
    assert_below(flame.burn, 0);
    assert_ok(elem_fire_step(el, &bed, &flame, 1, 30));
    assert_above(fmin(bed.heat, flame.burn), 0.999);
    assert_below(bed.light.strength, 0);
}

static void light_fades_by_day_and_stays_in_its_box(void **state) {
    elem_fire *fire = elem_fire_create(el, NULL);
    elem_firelight *firelight = elem_firelight_create(el, NULL);
    elem_flame flame = elem_flame_defaults();
    glm_vec3_copy((vec3){-1, 0, 0}, flame.light.box_center);
    glm_vec3_copy((vec3){1.5f, 2, 2}, flame.light.box_half_extents);
    assert_ok(elem_fire_update(fire, &flame, 1));
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 2);
    host_box(&view, (vec3){0, -1, 0}, (vec3){9, 1, 9}, (vec3){0.125f, 0.125f, 0.125f});
    assert_ok(elem_firelight_draw(firelight, &view));
    image floor = image_read(&target);
    assert_above(pixel(floor, 8, 16)[0], 0.2);
    assert_near(pixel(floor, 23, 16)[0], 0.125, 1e-4);
    elem_lamp night, day;
    elem_light noon = {{0, 1, 0}, {2, 2, 2}, {0.4f, 0.4f, 0.4f}, {0.1f, 0.1f, 0.1f}};
    assert_int_equal(elem_get_lamps(el, &view, &night, 1), 1);
    assert_ok(elem_set_light(el, &noon));
    assert_int_equal(elem_get_lamps(el, &view, &day, 1), 1);
    assert_below(day.color[0] / night.color[0], 0.15);
}

static void lights_of_thousands_do_not_pop(void **state) {
    enum { ROW = 50, COUNT = ROW * ROW };
    static elem_flame flames[COUNT];
    double light[2][9] = {{0}};
    for (int i = 0; i < COUNT; i++) {
        int row = i / ROW;
        assert_ok(elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, (vec3){3 * (i % ROW), 0, 3 * row}, NULL,
                                   &flames[i]));
    }
    assert_ok(elem_fire_update(elem_fire_create(el, NULL), flames, COUNT));
    target_float(8, 8);
    double jump = 0;
    for (int frame = 0; frame < 120; frame++) { /* a walk through them at 6 m/s */
        elem_lamp lamps[ELEM_MAX_VIEW_LAMPS];
        elem_view view = view_look((vec3){75, 2, 140 - frame * 0.1f}, (vec3){75, 0, 0}, 1);
        size_t count = elem_get_lamps(el, &view, lamps, ELEM_MAX_VIEW_LAMPS);
        assert_above(count, 200);
        for (int i = 0; i < 9; i++) { /* far lamps merge, so this is the light on the ground */
            double *now = &light[frame % 2][i], before = light[!(frame % 2)][i];
            *now = 0;
            for (size_t k = 0; k < count; k++) {
                double d2 = glm_vec3_distance2(lamps[k].position, (vec3){76.5f, 0, 121.5f - 6 * i});
                double window = fmax(1 - pow(d2 / (lamps[k].range * lamps[k].range), 2), 0);
                *now += lamps[k].color[0] * window * window / (d2 + pow(lamps[k].radius, 2));
            }
            assert_above(*now, 0.1);
            if (frame > 0)
                jump = fmax(jump, fabs(*now / before - 1));
        }
    }
    assert_below(jump, 0.2);
}

static void presets_are_in_the_hosts_units(void **state) {
    elem_desc desc = test_desc();
    desc.up[2] = 1;
    desc.meters_per_unit = 0.01f;
    elem_context *other = elem_create(&desc);
    elem_bed bed, same_bed;
    elem_flame flame, same_flame;
    assert_ok(elem_fire_preset(el, ELEM_FIRE_BRAZIER, (vec3){1, 2, -3}, &bed, &flame));
    assert_ok(
        elem_fire_preset(other, ELEM_FIRE_BRAZIER, (vec3){100, 300, 200}, &same_bed, &same_flame));
    elem_destroy(other);
    assert_near(same_bed.diameter / bed.diameter, 100, 1e-3);
    assert_near(same_flame.height / flame.height, 100, 1e-3);
    assert_int_equal(same_flame.seed, flame.seed);
    assert_ok(elem_fire_preset(el, ELEM_FIRE_BRAZIER, (vec3){2, 2, -3}, &same_bed, NULL));
    assert_int_not_equal(same_bed.seed, bed.seed);
    assert_above(same_bed.light.strength, 1);
}

static void presets_have_the_light_strengths_that_the_header_lists(void **state) {
    static const float strengths[] = {12, 24, 1.5f, 1, 1};
    for (int kind = ELEM_FIRE_CANDLE; kind <= ELEM_FIRE_BONFIRE; kind++) {
        elem_flame flame;
        assert_ok(elem_fire_preset(el, (elem_fire_kind)kind, GLM_VEC3_ZERO, NULL, &flame));
        assert_near(flame.light.strength, strengths[kind], 0);
    }
    assert_near(elem_flame_at(el, GLM_VEC3_ZERO).light.strength, 1, 0);
}

static void a_blue_fire_gets_blue_coals(void **state) {
    elem_bed bed;
    elem_flame flame;
    assert_ok(elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, GLM_VEC3_ZERO, &bed, &flame));
    assert_ok(elem_fire_step(el, &bed, &flame, 1, 0));
    assert_below(glm_vec3_norm(bed.color), 0);
    glm_vec3_copy((vec3){0.2f, 0.9f, 3}, flame.color);
    assert_ok(elem_fire_step(el, &bed, &flame, 1, 0));
    assert_memory_equal(bed.color, flame.color, sizeof bed.color);
}

static void refuses_bad_input(void **state) {
    elem_bed bed = elem_bed_defaults();
    elem_flame flame = elem_flame_defaults();
    assert_refused(elem_fire_preset(el, (elem_fire_kind)6, GLM_VEC3_ZERO, &bed, &flame), "kind");
    assert_refused(elem_fire_preset(el, ELEM_FIRE_TORCH, NULL, &bed, &flame), "position is NULL");
    assert_refused(elem_fire_preset(el, ELEM_FIRE_TORCH, (vec3){0, NAN, 0}, &bed, &flame), "NaN");
    assert_refused(elem_fire_step(el, &bed, NULL, 0, 1), "flame is NULL");
    assert_refused(elem_fire_step(el, &bed, &flame, 0, -1), "seconds");
    assert_near(bed.heat * bed.diameter, 0.7, 1e-6);
}

RUN_TESTS(TEST(each_preset_is_one_lamp_over_its_flame), TEST(dousing_hands_the_light_to_the_bed),
          TEST(light_fades_by_day_and_stays_in_its_box), TEST(lights_of_thousands_do_not_pop),
          TEST(presets_are_in_the_hosts_units),
          TEST(presets_have_the_light_strengths_that_the_header_lists),
          TEST(a_blue_fire_gets_blue_coals), TEST(refuses_bad_input))
