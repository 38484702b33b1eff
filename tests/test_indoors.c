/* What is indoors, against the share of the sky that traced rays find. */
#include "support/probe.h"

/* A room 6 m square with thin walls and eaves. The last box shuts its door. */
static const stage_box house[] = {
    {{0, -1, 0}, {200, 1, 200}},           {{0, 3.02f, 0}, {3.6f, 0.02f, 3.6f}},
    {{0, 1.5f, -3}, {3, 1.5f, 0.1f}},      {{-3, 1.5f, 0}, {0.1f, 1.5f, 3}},
    {{3, 1.5f, 0}, {0.1f, 1.5f, 3}},       {{-1.8f, 1.5f, 3}, {1.2f, 1.5f, 0.1f}},
    {{1.8f, 1.5f, 3}, {1.2f, 1.5f, 0.1f}}, {{0, 2.6f, 3}, {0.6f, 0.4f, 0.1f}},
    {{0, 1.1f, 3}, {0.6f, 1.1f, 0.1f}}};
static const stage room = {house, 8}, closed = {house, 9};

static elem_view look_from(float x, float z) {
    target_float(64, 64);
    return view_look((vec3){x, 1.7f, z}, (vec3){x, 1.5f, z - 5}, 1);
}

static elem_casters *cast(stage boxes, const elem_view *view) {
    elem_casters *casters = elem_get_casters(el);
    casters = casters ? casters : elem_casters_create(el, &(elem_casters_desc){.lamps = -1});
    probe_cast(casters, boxes, view);
    return casters;
}

/* The share of all directions over the horizon in which a point at knee height sees the sky. */
static double traced(stage boxes, double x, double z) {
    int open = 0;
    for (int i = 0; i < 4000; i++) {
        double up = (i + 0.5) / 4000, out = sqrt(1 - up * up), turn = 2.399963 * i;
        open += isinf(stage_hit(boxes, (double[3]){x, 0.5, z},
                                (double[3]){out * cos(turn), up, out * sin(turn)})) != 0;
    }
    return open / 4000.0;
}

static double open_at(const elem_view *view, float x, float z) {
    probe plane = probe_floor(x, z, 0.01f);
    return pixel(probe_read(&plane, view), 32, 32)[PROBE_SKY];
}

static double extreme(const probe *plane, const elem_view *view, int most) {
    image drawn = probe_read(plane, view);
    double found = !most;
    for (int i = 0; i < PROBE_SIDE * PROBE_SIDE; i++)
        found = (most ? fmax : fmin)(found, drawn.rgba[4 * i + PROBE_SKY]);
    return found;
}

/* Light that walls throw back, and an eye that adapts, lift it over the direct share, but not past
 * about the root of that. */
static void light_falls_off_from_the_door(void **state) {
    elem_view view = look_from(0, 2);
    cast(room, &view);
    double last = 1;
    for (int turn = 0; turn < 4; turn++) {
        float z = 2.25f - 1.5f * (float)turn;
        double open = open_at(&view, 0, z), direct = traced(room, 0, z);
        assert_between(open, fmax(direct, 0.025), fmin(last, 2 * sqrt(direct)));
        last = open;
    }
    assert_between(open_at(&view, 2.5f, -2.5f), 0.015, last);
    assert_below(last, 0.5 * open_at(&view, 0, 2.25f));
}

static void a_closed_room_is_dark_and_its_outside_is_not(void **state) {
    elem_view view = look_from(0, 2);
    const probe inner[] = {probe_floor(0, 0, 2.9f),
                           {{-2.9f, 0, -2.9f}, {5.8f, 0, 0}, {0, 3, 0}},
                           {{-2.9f, 3, -2.9f}, {5.8f, 0, 0}, {0, 0, 5.8f}}};
    const probe outer[] = {{{3.1f, 0, 3}, {0, 0, -6}, {0, 2.7f, 0}},
                           {{3.15f, 0, 3}, {1, 0, 0}, {0, 0, -6}}};
    cast(closed, &view);
    for (int i = 0; i < 3; i++)
        assert_below(extreme(&inner[i], &view, 1), 0.01);
    for (int i = 0; i < 2; i++)
        assert_above(extreme(&outer[i], &view, 0), 0.6);
}

/* A block through an awning, with its faces on the boundaries between cells. */
static void rounding_does_not_speckle_a_wall_on_the_grid(void **state) {
    const stage_box boxes[] = {
        house[0], {{0, 1.6f, 0}, {6, 0.1f, 4}}, {{1, 1.5f, 0}, {1, 1.5f, 1}}};
    elem_view view = look_from(4, 6);
    cast((stage){boxes, 3}, &view);
    for (int side = 0; side < 2; side++) {
        probe wall = side ? (probe){{2, 0, 1}, {0, 0, -2}, {0, 3, 0}}
                          : (probe){{0, 0, 1}, {2, 0, 0}, {0, 3, 0}};
        float *across = side ? &wall.corner[0] : &wall.corner[2];
        *across += 2e-4f;
        image outside = probe_read(&wall, &view);
        *across -= 4e-4f;
        assert_below(image_max_difference(probe_read(&wall, &view), outside), 0.01);
    }
}

static void a_tree_an_arch_and_a_porch_shade_little_and_a_maze_not_at_all(void **state) {
    stage town = STAGE({{0, -1, 0}, {200, 1, 200}}, {{-12, 1.5f, 0}, {0.2f, 1.5f, 0.2f}},
                       {{-12, 4, 0}, {2.5f, 1.2f, 2.5f}}, {{-1.6f, 1.5f, 9}, {0.4f, 1.5f, 1}},
                       {{1.6f, 1.5f, 9}, {0.4f, 1.5f, 1}}, {{0, 3.3f, 9}, {2, 0.3f, 1}},
                       {{12, 2, -2}, {3, 2, 2}}, {{12, 2.9f, 1}, {3, 0.1f, 1.2f}},
                       {{-1, 1.5f, -10}, {0.2f, 1.5f, 5}}, {{1, 1.5f, -10}, {0.2f, 1.5f, 5}});
    const float places[3][2] = {{-11, 0.5f}, {0, 9}, {12, 1.2f}};
    elem_view view = look_from(0, 0);
    cast(town, &view);
    for (int i = 0; i < 3; i++)
        assert_between(open_at(&view, places[i][0], places[i][1]),
                       fmax(traced(town, places[i][0], places[i][1]), 0.55), 0.999);
    probe lane = {{-0.75f, 0, -5}, {1.5f, 0, 0}, {0, 0, -10}};
    assert_above(extreme(&lane, &view, 0), 0.99);
}

/* Trees hide it from some sides, so the maps disagree about the air around its pillars. */
static void the_pillars_of_a_colonnade_have_no_dark_patches(void **state) {
    stage_box boxes[16] = {house[0], {{-1.75f, 4.25f, -2}, {7, 0.25f, 1}}};
    for (int i = 0; i < 6; i++)
        boxes[2 + i] = (stage_box){{2.5f * i - 8, 2, -2}, {0.35f, 2, 0.35f}};
    for (int i = 0; i < 8; i++)
        boxes[8 + i] = (stage_box){{7 - 4 * i, 3.2f, 3 - i * 9 % 20}, {1.2f, 1.4f, 0.05f}};
    elem_view view = look_from(9, 12);
    cast((stage){boxes, 16}, &view);
    for (int i = 0; i < 6; i++) {
        probe face = {{2.5f * i - 8.35f, 0, -1.65f}, {0.7f, 0, 0}, {0, 3.5f, 0}};
        assert_above(extreme(&face, &view, 0), 0.8);
    }
}

static void the_ground_under_a_cart_is_shaded_but_not_black(void **state) {
    elem_view view = look_from(0, 5);
    probe under = {{-0.8f, 0, 1.9f}, {1.6f, 0, 0}, {0, 0, -3.8f}};
    cast(STAGE({{0, -1, 0}, {200, 1, 200}}, {{0, 0.8f, 0}, {0.9f, 0.6f, 2}}), &view);
    assert_between(extreme(&under, &view, 0), 0.3, 0.8);
}

static void a_closed_room_askew_to_the_grid_is_dark_too(void **state) {
    elem_view view = look_from(0, 2);
    elem_casters *casters = cast((stage){house, 1}, &view);
    for (int turn = 0; turn < 3; turn++) {
        float yaw = 0.2f + 0.29f * (float)turn;
        for (elem_view pass; elem_casters_next(casters, &view, &pass);) {
            mat4 turned;
            memcpy(turned, pass.view, sizeof turned);
            glm_rotate_y(turned, yaw, turned);
            memcpy(pass.view, turned, sizeof turned);
            stage_draw(closed, &pass, 0);
        }
        probe planes[2] = {probe_floor(0, 0, 2.9f), {{-2.9f, 0, -2.9f}, {5.8f, 0, 0}, {0, 3, 0}}};
        for (int i = 0; i < 2; i++) {
            glm_vec3_rotate(planes[i].corner, yaw, GLM_YUP);
            glm_vec3_rotate(planes[i].across, yaw, GLM_YUP);
            glm_vec3_rotate(planes[i].up, yaw, GLM_YUP);
            image drawn = probe_read(&planes[i], &view);
            double sum = 0;
            for (int k = PROBE_SKY; k < 4 * PROBE_SIDE * PROBE_SIDE; k += 4)
                sum += drawn.rgba[k];
            assert_below(sum / (PROBE_SIDE * PROBE_SIDE), 0.01);
        }
    }
}

/* These eyes lie on both sides of a step of the grid. */
static void the_light_in_a_room_stays_as_the_camera_walks(void **state) {
    probe plane = probe_floor(0, 0, 4);
    elem_view views[2] = {look_from(2.9f, 8), look_from(3.1f, 9.5f)};
    cast(room, &views[0]);
    image before = probe_read(&plane, &views[0]);
    assert_ok(elem_casters_still(elem_get_casters(el)));
    cast(room, &views[1]);
    image after = probe_read(&plane, &views[1]);
    double worst = 0;
    for (int i = PROBE_SKY; i < 4 * PROBE_SIDE * PROBE_SIDE; i += 4)
        worst = fmax(worst, fabs(before.rgba[i] - after.rgba[i]));
    assert_below(worst, 0.03);
}

static void a_door_that_shuts_darkens_the_room_within_half_a_second(void **state) {
    elem_view view = look_from(0, 2);
    elem_casters *casters = cast(room, &view);
    for (int frame = 1; frame <= 12; frame++) {
        assert_ok(elem_set_time(el, frame / 30.0));
        assert_int_equal(probe_cast(casters, closed, &view), 4 + 1 + 1);
    }
    assert_below(open_at(&view, 0, 2), 0.01);
}

static void a_second_loop_shuts_the_door_at_once(void **state) {
    elem_view view = look_from(0, 2);
    elem_casters *casters = cast(room, &view);
    assert_ok(elem_set_time(el, 1 / 30.0));
    probe_cast(casters, closed, &view);
    assert_ok(elem_casters_still(casters));
    assert_int_equal(probe_cast(casters, closed, &view), 11);
    assert_below(open_at(&view, 0, 2), 0.01);
}

static void a_sheltering_volume_shuts_out_sky_sun_and_far_air(void **state) {
    framebuffer target = target_float(16, 16);
    elem_view view = view_look((vec3){0, 2, 0}, (vec3){0, 2, -1}, 0.5f);
    stage wall = STAGE({{0, 0, -301}, {900, 900, 1}});
    assert_non_null(elem_sky_create(el, NULL));
    assert_non_null(elem_air_create(el, NULL));
    elem_fog *fog = stage_fog(8, 8);
    elem_fog_params clear = stage_even_fog(INFINITY);
    assert_ok(elem_fog_update(fog, &clear));
    double outdoors = image_mean(stage_render(wall, &target, &view, 0));
    elem_fog_volume cave = elem_fog_volume_defaults();
    glm_vec3_fill(cave.half_extents, 400);
    cave.softness = cave.density = 0;
    cave.shelter = 0.75f;
    assert_ok(elem_fog_set_volumes(fog, &cave, 1));
    assert_near(image_mean(stage_render(wall, &target, &view, 0)) / outdoors, 0.25, 0.03);
    probe plane = probe_floor(400, 0, 10);
    image edge = probe_read(&plane, &view);
    for (int channel = PROBE_SUN; channel <= PROBE_SKY; channel += PROBE_SKY)
        assert_near(pixel(edge, 31, 9)[channel] / pixel(edge, 32, 9)[channel], 0.25, 0.01);
}

/* Slices of fog that end under the ground are not indoors. */
static void fog_on_open_ground_is_unchanged(void **state) {
    stage ground = {house, 1};
    framebuffer target = target_float(64, 36);
    elem_view view = view_look((vec3){0, 1.7f, 0}, (vec3){0, 0, -8}, 1);
    stage_light((vec3){0, 1, 0}, 0, 1);
    elem_fog_params mist = stage_even_fog(40);
    assert_ok(elem_fog_update(stage_fog(112, 64), &mist));
    image before = stage_render(ground, &target, &view, 0);
    cast(ground, &view);
    assert_below(image_max_difference(stage_render(ground, &target, &view, 0), before), 0.01);
    cast(closed, &view);
    assert_below(image_mean(stage_render(closed, &target, &view, 0)), 0.03 * image_mean(before));
}

/* The fire asks on the CPU, which reads a copy of the grid. */
static void wind_bends_a_flame_in_the_open_but_not_in_a_room(void **state) {
    framebuffer target = target_float(48, 48);
    elem_view view = view_look((vec3){0, 1, 2.5f}, (vec3){0, 1, 0}, 1);
    elem_flame flame = elem_flame_defaults();
    assert_ok(elem_fire_update(elem_fire_create(el, NULL), &flame, 1));
    double bent[2];
    for (int roofed = 0; roofed < 2; roofed++) {
        image shots[2];
        assert_ok(elem_set_time(el, 5 + 5 * roofed));
        cast(roofed ? closed : (stage){house, 1}, &view);
        for (int i = 0; i < 2; i++) {
            assert_ok(elem_set_wind(el, &(elem_wind){{i ? 8 : -8, 0, 0}, 0}));
            shots[i] = image_finish(stage_render((stage){house, 1}, &target, &view, 0));
        }
        bent[roofed] = image_rms_difference(shots[0], shots[1]);
    }
    assert_above(bent[0], 0.02);
    assert_below(bent[1], 0.02 * bent[0]);
}

RUN_TESTS(TEST(the_pillars_of_a_colonnade_have_no_dark_patches),
          TEST(rounding_does_not_speckle_a_wall_on_the_grid),
          TEST(a_closed_room_askew_to_the_grid_is_dark_too),
          TEST(the_ground_under_a_cart_is_shaded_but_not_black),
          TEST(fog_on_open_ground_is_unchanged),
          TEST(wind_bends_a_flame_in_the_open_but_not_in_a_room),
          TEST(light_falls_off_from_the_door), TEST(a_closed_room_is_dark_and_its_outside_is_not),
          TEST(a_tree_an_arch_and_a_porch_shade_little_and_a_maze_not_at_all),
          TEST(the_light_in_a_room_stays_as_the_camera_walks),
          SLOW_TEST(a_door_that_shuts_darkens_the_room_within_half_a_second),
          TEST(a_second_loop_shuts_the_door_at_once),
          TEST(a_sheltering_volume_shuts_out_sky_sun_and_far_air))
