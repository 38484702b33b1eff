/* More lamps than a view has room for, against the sum of every lamp by the header's formula. */
#include "support/support.h"

#include <time.h>

static elem_lamp lamps[ELEM_MAX_LAMPS], chosen[ELEM_MAX_VIEW_LAMPS];

static double floor_light(const elem_lamp *list, size_t count, double x, double z) {
    double sum = 0;
    for (const elem_lamp *lamp = list; lamp < list + count; lamp++) {
        vec3 away = {x - lamp->position[0], -lamp->position[1], z - lamp->position[2]};
        double d2 = glm_vec3_norm2(away), reach = d2 / (lamp->range * lamp->range), cone = 1;
        if (reach >= 1)
            continue;
        if (glm_vec3_norm2((float *)lamp->direction) > 0)
            cone =
                (glm_vec3_dot((float *)lamp->direction, away) / sqrt(d2) - cos(lamp->outer_angle)) /
                fmax(cos(lamp->inner_angle) - cos(lamp->outer_angle), 1e-4);
        sum += lamp->color[0] * pow((1 - reach * reach) * fmin(fmax(cone, 0), 1), 2) /
               (d2 + lamp->radius * lamp->radius) * lamp->position[1] / sqrt(d2);
    }
    return sum;
}

static double camp_light(const elem_lamp *list, size_t count) {
    double sum = 0;
    for (int i = 0; i < 100 * 64; i++)
        sum += floor_light(list, count, i % 100 - 50, floor(i / 100.0) - 32);
    return sum;
}

/* So many in every four are spots that point down. */
static void scatter(int count, float half_x, float half_z, int spots) {
    for (int i = 0; i < count; i++) {
        lamps[i] =
            elem_lamp_at(el, (vec3){test_random(-half_x, half_x), 2, test_random(-half_z, half_z)});
        lamps[i].direction[1] = i % 4 < spots ? -1 : 0;
    }
    assert_ok(elem_set_lamps(el, lamps, count));
    target_float(16, 9);
}

static void far_camp_keeps_its_light(void **state) {
    static const int camps[][2] = {{256, 0}, {257, 0}, {400, 0}, {1000, 0}, {1000, 4}, {1000, 2}};
    for (int i = 0; i < 6; i++) {
        scatter(camps[i][0], 40, 22, camps[i][1]);
        elem_view view = view_look((vec3){0, 120, 36}, GLM_VEC3_ZERO, 0.9f);
        size_t count = elem_get_lamps(el, &view, chosen, ELEM_MAX_VIEW_LAMPS);
        assert_near(camp_light(chosen, count) / camp_light(lamps, camps[i][0]), 1, 0.02);
    }
}

static void short_list_of_like_lamps_stays_lit(void **state) {
    scatter(100, 40, 22, 0);
    elem_view view = view_look((vec3){0, 120, 36}, GLM_VEC3_ZERO, 0.9f);
    assert_int_equal(elem_get_lamps(el, &view, chosen, 8), 8);
    for (int i = 0; i < 6; i++)
        assert_near(chosen[i].color[0], 1, 1e-6);
    assert_below(chosen[7].color[0], 1);
}

/* The greatest change of the floor's light ahead in one step, as a share of that light. `from` is
 * where the walk starts, and then where that step did. */
static double worst_step(double *from, double stride, int steps) {
    double before[60], worst = 0, start = *from;
    for (int step = 0; step <= steps; step++) {
        float z = start - stride * step;
        elem_view view = view_look((vec3){0, 2, z}, (vec3){0.05f * z, 2, z - 1}, 1);
        size_t count = elem_get_lamps(el, &view, chosen, ELEM_MAX_VIEW_LAMPS);
        for (int i = 0; i < 60; i++) {
            double x = (i % 3 - 1) * 0.2 * i, now = floor_light(chosen, count, x, -4 - 1.5 * i);
            double change = step > 0 ? fabs(now - before[i]) / fmax(now + before[i], 1) * 2 : 0;
            if (change > worst) {
                worst = change;
                *from = z + stride;
            }
            if (i < 8 && step == 0)
                assert_near(now / floor_light(lamps, 3000, x, -4 - 1.5 * i), 1, 0.05);
            before[i] = now;
        }
    }
    return worst;
}

/* A pop would stay as large however finely its step was cut. */
static void walking_among_thousands_makes_no_pop(void **state) {
    double from = 0;
    scatter(3000, 100, 100, 0);
    assert_below(worst_step(&from, 0.05, 100), 0.25);
    worst_step(&from, 0.05 / 16, 16);
    assert_below(worst_step(&from, 0.05 / 256, 16), 0.005);
}

static void boxed_lamps_merge_inside_their_rooms(void **state) {
    scatter(1000, 40, 22, 0);
    for (int i = 0; i < 1000; i++)
        glm_vec3_copy((vec3){2, 3, 2}, lamps[i].box_half_extents);
    assert_ok(elem_set_lamps(el, lamps, 1000));
    elem_view view = view_look((vec3){0, 120, 36}, GLM_VEC3_ZERO, 0.9f);
    size_t count = elem_get_lamps(el, &view, chosen, ELEM_MAX_VIEW_LAMPS);
    assert_above(count, 250);
    for (size_t i = 0; i < count; i++) {
        assert_near(chosen[i].box_half_extents[1], 3, 1e-5);
        assert_below(glm_vec3_distance(chosen[i].box_center, chosen[i].position), 1e-4);
    }
}

static double seconds_a_lamp(int count, float half_width) {
    double least = INFINITY;
    scatter(count, half_width, half_width, 0);
    for (int i = 0; i < 3; i++) {
        elem_view view = view_look((vec3){i, 2000, 1}, GLM_VEC3_ZERO, 1);
        clock_t start = clock();
        assert_above(elem_get_lamps(el, &view, chosen, ELEM_MAX_VIEW_LAMPS), 0);
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    return least / count;
}

static void time_grows_with_the_count(void **state) {
    double few = seconds_a_lamp(4096, 500);
    assert_below(seconds_a_lamp(ELEM_MAX_LAMPS, 500) / few, 4);
    assert_below(seconds_a_lamp(ELEM_MAX_LAMPS, 0) / few, 4); /* all in one place */
}

static void constructors_suit_any_axes_and_units(void **state) {
    elem_desc desc = test_desc();
    desc.meters_per_unit = 0.01f;
    glm_vec3_copy(GLM_ZUP, desc.up);
    elem_context *other = elem_create(&desc);
    assert_ok(elem_set_origin(other, 7, 8, 9));
    vec3 place = {100, 200, 300};
    elem_lamp lamp = elem_lamp_at(other, place);
    elem_fog_volume volume = elem_fog_volume_at(other, place);
    assert_memory_equal(lamp.position, place, sizeof place);
    assert_memory_equal(volume.center, place, sizeof place);
    assert_near(lamp.range, 1000, 1e-3);
    assert_near(lamp.radius, 10, 1e-5);
    elem_fog *fog = elem_fog_create(other, &(elem_fog_desc){.grid = {2, 2, 2}});
    vec3 below = {100, 200, 0}, above = {100, 200, 600};
    double haze = elem_fog_transmittance(fog, below, above);
    assert_ok(elem_fog_set_volumes(fog, &volume, 1));
    assert_near(elem_fog_transmittance(fog, below, above) / haze, exp(-0.1 * 1.5), 1e-3);
    elem_destroy(other);
}

static void refuses_bad_input(void **state) {
    scatter(9, 1, 1, 0);
    lamps[7].range = -1;
    assert_refused(elem_set_lamps(el, lamps, 9), "lamps[7].range is -1, but must be above 0");
    assert_refused(elem_set_lamps(el, lamps, ELEM_MAX_LAMPS + 1), "past the limit");
}

RUN_TESTS(TEST(far_camp_keeps_its_light), TEST(short_list_of_like_lamps_stays_lit),
          TEST(walking_among_thousands_makes_no_pop), TEST(boxed_lamps_merge_inside_their_rooms),
          TEST(time_grows_with_the_count), TEST(constructors_suit_any_axes_and_units),
          TEST(refuses_bad_input))
