/* Water that flows, against exact answers. */
#include "support/support.h"

enum { MOST = 256 * 128 };
static const double G = 9.81;
static float bed[MOST], depths[MOST], again[MOST], currents[2 * MOST];
static int columns, rows;
static float cell;
static elem_terrain *terrain;
static elem_water *water;
static elem_water_params params;

#define EACH_CELL                                     \
    for (int i = 0, x = 0, z = 0; i < columns * rows; \
         i++, x = i % columns, z = i / columns, (void)z, (void)x)

static void lay_out(int across, int down, float meters) {
    columns = across;
    rows = down;
    cell = meters;
    params = elem_water_defaults();
    memset(bed, 0, sizeof bed);
    memset(depths, 0, sizeof depths);
}

static void pour(void) {
    elem_terrain_desc desc = {
        .heights = bed, .width = columns, .height = rows, .extent = {columns * cell, rows * cell}};
    elem_terrain_destroy(elem_get_water(el) ? terrain : NULL);
    elem_water_destroy(elem_get_water(el));
    assert_non_null(terrain = elem_terrain_create(el, &desc));
    assert_non_null(water = elem_water_create(el, NULL));
    assert_ok(elem_water_set_depths(water, depths));
    assert_ok(elem_water_update(water, &params));
}

static void run(int steps, float seconds) {
    for (int i = 0; i < steps; i++)
        assert_ok(elem_water_step(water, seconds));
    assert_ok(elem_water_read(water, depths));
    assert_ok(elem_water_read_currents(water, currents));
    EACH_CELL {
        assert_true(depths[i] >= 0 && depths[i] < 1e4);
    }
}

static double volume(void) {
    double sum = 0;
    EACH_CELL {
        sum += depths[i];
    }
    return sum * cell * cell;
}

static void rough_bed(float altitude) {
    EACH_CELL {
        bed[i] = altitude + 2 * sinf(0.5f * x) * cosf(0.4f * z) + (float)test_random(-0.5, 0.5);
    }
}

/* Ritter (1892), along either axis. */
static double dam_break_error(int steps, int southward) {
    const double H = 3, t = 8, c = sqrt(G * H);
    double error = 0, sum = 0;
    lay_out(southward ? 2 : 400, southward ? 400 : 2, 0.5f);
    EACH_CELL {
        depths[i] = (southward ? z : x) < 160 ? (float)H : 0;
    }
    params.manning = 0;
    pour();
    run(steps, (float)(t / steps));
    EACH_CELL {
        double at = ((southward ? z : x) + 0.5 - 160) * cell;
        double exact = at < 2 * c * t ? pow(2 * c - at / t, 2) / (9 * G) : 0;
        error += at >= -c * t ? fabs(depths[i] - exact) : 0;
        sum += at >= -c * t ? exact : 0;
    }
    return error / sum;
}

static void a_dam_break_follows_ritter(void **state) {
    assert_below(dam_break_error(1, 0), 0.015);
    assert_below(dam_break_error(1, 1), 0.015);
}

static void a_dam_break_follows_ritter_frame_by_frame(void **state) {
    assert_below(dam_break_error(480, 0), 0.015);
}

/* Rain on a plane: a distance s below the top edges, q is the rain times s. That has a crease where
 * the two edges' water meets. The surface's own slope rounds it, as a diffusion across the flow of
 * 0.6 depth / slope for each metre along it, so s is the mean of the lesser of two distances whose
 * difference is normally distributed. */
static double steady_flow_error(double degrees) {
    const double slope = 0.02, rain = 1e-3, east = cos(glm_rad(degrees)),
                 south = sin(glm_rad(degrees));
    double worst = 0;
    lay_out(56, 56, 8);
    EACH_CELL {
        bed[i] = (float)(-slope * cell * (x * east + z * south));
    }
    params.rain = (float)(rain * 3.6e6);
    params.open_edges = 1;
    pour();
    run(1, 900);
    EACH_CELL {
        if (x < 36 || z < 36)
            continue; /* near the top */
        double a = cell * (x + 1) / east, b = cell * (z + 1) / fmax(south, 1e-9), s = fmin(a, b);
        double depth = pow(0.03 * rain * s / sqrt(slope), 0.6);
        if (south > 0) {
            double spread = sqrt(2 * 0.6 / 1.6 * depth / slope * s) / (east * south);
            double off = fabs(a - b) / spread;
            s -= spread * (exp(-off * off / 2) / sqrt(2 * GLM_PI) - off * erfc(off / sqrt(2)) / 2);
        }
        worst = fmax(worst, fabs(depths[i] / pow(0.03 * rain * s / sqrt(slope), 0.6) - 1));
    }
    return worst;
}

static void steady_flow_follows_manning_at_any_angle(void **state) {
    assert_below(steady_flow_error(0), 0.03);
    assert_below(steady_flow_error(20), 0.03);
    assert_below(steady_flow_error(45), 0.03);
    assert_below(steady_flow_error(80), 0.03);
}

static void a_high_lake_with_islands_stays_at_rest(void **state) {
    lay_out(40, 23, 1);
    rough_bed(900);
    pour();
    assert_ok(elem_water_fill(water, 901));
    run(3, 10);
    EACH_CELL {
        assert_true(fabs(depths[i] - fmax(901 - bed[i], 0)) < 2e-4);
        assert_true(hypot(currents[2 * i], currents[2 * i + 1]) < 2e-3);
    }
}

static void an_hour_keeps_the_volume(void **state) {
    lay_out(27, 23, 2);
    rough_bed(900);
    EACH_CELL {
        depths[i] = x < 9 ? 5 : 0;
    }
    pour();
    double before = volume();
    run(60, 60);
    assert_near(volume() / before, 1, 1e-5);
}

static void a_deep_lake_gains_its_rain(void **state) {
    lay_out(8, 8, 1);
    params.rain = 13;
    params.evaporation = 1;
    params.infiltration = 2;
    pour();
    assert_ok(elem_water_fill(water, 4));
    run(2160, 1 / 60.0f);
    assert_near((depths[27] - 4) * 1e5, 10, 0.1); /* mm in a hundred times as long */
}

static void a_catchment_gives_up_its_rain(void **state) {
    lay_out(27, 23, 10);
    EACH_CELL {
        bed[i] = 0.3f * x + 1.0f * abs(z - 11);
    }
    params.rain = 100;
    params.open_edges = 1;
    pour();
    run(2, 700);
    double before = volume(), fallen = 100 / 3.6e6 * 100 * columns * rows * cell * cell;
    run(1, 100);
    assert_near((volume() - before) / fallen, 0, 0.01);
    assert_above(depths[11 * columns + 3], 10 * depths[5 * columns + 3]);
}

static void springs_drains_and_melt_give_their_flow(void **state) {
    elem_water_source sources[40] = {{{30, 0, 12.2f}, 3, 2}, {{0, 0, 0}, 0, 0.5f}};
    sources[39] = (elem_water_source){{20, 0, 5}, 1, -1};
    lay_out(40, 23, 1);
    EACH_CELL {
        bed[i] = x < 4 ? 0.2f : 0;
    }
    params.melt = 36000;
    params.melt_height = 0.1f;
    pour();
    assert_ok(elem_water_fill(water, 1));
    run(0, 0);
    double before = volume();
    assert_ok(elem_water_set_sources(water, sources, 40));
    run(1, 10);
    assert_near(volume() - before, 10 * (1.5 + 0.01 * 4 * rows), 0.01);
    sources[1].position[0] = -5;
    assert_refused(elem_water_set_sources(water, sources, 2), "sources[1].position is off");
}

static void the_sea_fills_and_the_tide_comes_in(void **state) {
    lay_out(20, 8, 2);
    EACH_CELL {
        bed[i] = 0.2f * (float)abs(x - 10) * -1 + 1;
    }
    params.sea = 1;
    pour();
    run(1, 5);
    assert_near(depths[1], 0.8, 1e-4);
    params.level = 0.5f;
    assert_ok(elem_water_update(water, &params));
    run(1, 200);
    assert_near(depths[3 * columns + 15], 0.5, 0.02);
    assert_below(depths[3 * columns + 10], 0.005);
}

/* 2 m stand on 9 of 20 columns, behind a dyke. Once that is dug through, they lie level on the 18
 * columns and in the gap. */
static void a_dug_channel_lets_a_lake_through(void **state) {
    lay_out(20, 8, 1);
    EACH_CELL {
        bed[i] = x == 9 || x == 10 ? 3 : 0;
        depths[i] = x < 9 ? 2 : 0;
    }
    params.manning = 0.3f;
    pour();
    run(1, 10);
    assert_near(depths[15], 0, 0);
    const float gap[2 * 2] = {0};
    assert_ok(elem_terrain_write(terrain, 9, 3, 2, 2, gap));
    run(1, 150);
    assert_near(depths[2], 2.0 * 9 * 8 / (18 * 8 + 4), 0.01);
    assert_near(depths[15], 2.0 * 9 * 8 / (18 * 8 + 4), 0.01);
}

static void fast_water_wears_its_bed_and_silts_up_below(void **state) {
    const elem_water_source spring = {{1, 0, 4}, 1, 6};
    double change = 0, above = 0, below = 0;
    lay_out(54, 8, 1);
    EACH_CELL {
        bed[i] = 0.08f * fmaxf(25.0f - x, 0);
    }
    params.wear = params.open_edges = 1;
    pour();
    assert_ok(elem_water_set_sources(water, &spring, 1));
    run(1, 40);
    assert_ok(elem_terrain_read(terrain, again));
    EACH_CELL {
        change += again[i] - bed[i];
        *(x < 18 ? &above : &below) += again[i] - bed[i];
    }
    assert_below(above, -0.5);
    assert_above(below, 0.5);
    assert_near(change, 0, 1e-3);
}

static void any_step_is_stable_or_refused(void **state) {
    lay_out(27, 23, 0.5f);
    EACH_CELL {
        bed[i] = (float)test_random(0, 30);
        depths[i] = (float)fmax(test_random(-100, 200), 0);
    }
    params.manning = 0;
    pour();
    double before = volume();
    for (int i = 0; i < 40; i++)
        run(1, (float)pow(10, test_random(-7, 0.3)));
    assert_near(volume() / before, 1, 1e-5);
    spy.dispatches = 0;
    assert_refused(elem_water_step(water, 1.01f * elem_water_longest_step(water)), "WATER_WORK");
    assert_refused(elem_water_step(water, NAN), "seconds");
    assert_refused(elem_water_step(water, -1), "seconds");
    assert_int_equal(spy.dispatches, 0);
}

static void uneven_frames_do_not_stir_a_lake(void **state) {
    lay_out(27, 11, 0.25f);
    EACH_CELL {
        depths[i] = 3 + (float)test_random(-0.02, 0.02);
    }
    pour();
    for (int i = 0; i < 1500; i++)
        assert_ok(elem_water_step(water, i % 2 ? 0.024f : (float)test_random(0.001, 0.024)));
    run(0, 0);
    EACH_CELL {
        assert_true(fabs(depths[i] - 3) < 0.01);
    }
}

static void start_a_flood(void) {
    lay_out(40, 23, 1);
    rough_bed(0);
    EACH_CELL {
        depths[i] = x < 12 ? 4 : 0;
    }
    params.rain = 50;
    params.open_edges = 1;
    pour();
    run(5, 0.3f);
}

static void a_restored_run_goes_on_the_same(void **state) {
    start_a_flood();
    size_t size = elem_water_state_size(water);
    char *saved = test_malloc(3 * size), *first = saved + size, *second = first + size;
    assert_ok(elem_water_save(water, saved, size));
    run(7, 0.21f);
    assert_ok(elem_water_save(water, first, size));
    pour();
    assert_ok(elem_water_load(water, saved, size));
    run(7, 0.21f);
    assert_ok(elem_water_save(water, second, size));
    assert_memory_equal(first, second, size);

    assert_refused(elem_water_save(water, saved, size - 1), "the state takes");
    assert_refused(elem_water_load(water, saved, size - 1), "cut short");
    assert_refused(elem_water_load(water, saved + 4, size), "not from elem_water_save");
    memset(saved + 800, 255, 4);
    assert_refused(elem_water_load(water, saved, size), "corrupt at byte 800");
    assert_ok(elem_water_save(water, second, size));
    assert_memory_equal(first, second, size);
    lay_out(23, 40, 1);
    pour();
    assert_refused(elem_water_load(water, first, size), "size is 40 x 23");
    test_free(saved);
}

static void a_point_is_answered_a_little_late(void **state) {
    const float place[3] = {13.5f, 0, 17.5f};
    const int i = 17 * 40 + 13;
    elem_water_sample here;
    start_a_flood();
    assert_ok(elem_water_at(water, place, &here));
    assert_near(here.age, 1.5, 1e-3);
    assert_false(here.wet);
    glFinish();
    assert_ok(elem_water_at(water, place, &here));
    assert_true(here.wet && here.age == 0);
    assert_near(here.depth, depths[i], 1e-6);
    assert_near(here.level, bed[i] + depths[i], 1e-5);
    assert_near(here.current[0], currents[2 * i], 1e-5);
    assert_near(here.current[2], currents[2 * i + 1], 1e-5);
}

static void bad_input_and_a_lost_terrain_lose_nothing(void **state) {
    start_a_flood();
    memcpy(again, depths, sizeof again);
    depths[45] = NAN;
    assert_refused(elem_water_set_depths(water, depths), "column 5 of row 1, is not finite");
    depths[45] = -1;
    assert_refused(elem_water_set_depths(water, depths), "depths[45]");
    assert_refused(elem_water_set_depths(water, NULL), "depths");
    params.manning = NAN;
    assert_refused(elem_water_update(water, &params), "params.manning");
    elem_terrain_destroy(terrain);
    assert_refused(elem_water_step(water, 1), "terrain has been destroyed");
    assert_refused(elem_water_fill(water, 1), "terrain has been destroyed");
    run(0, 0);
    assert_memory_equal(depths, again, sizeof(float) * columns * rows);
    elem_water_destroy(water);
    assert_refused(elem_water_read(elem_water_create(el, NULL), depths),
                   "create it after a terrain");
}

RUN_TESTS(SLOW_TEST(a_dam_break_follows_ritter_frame_by_frame), TEST(a_dam_break_follows_ritter),
          SLOW_TEST(steady_flow_follows_manning_at_any_angle),
          TEST(a_high_lake_with_islands_stays_at_rest), SLOW_TEST(an_hour_keeps_the_volume),
          SLOW_TEST(a_deep_lake_gains_its_rain), SLOW_TEST(a_catchment_gives_up_its_rain),
          TEST(springs_drains_and_melt_give_their_flow),
          SLOW_TEST(the_sea_fills_and_the_tide_comes_in), TEST(a_dug_channel_lets_a_lake_through),
          TEST(fast_water_wears_its_bed_and_silts_up_below), TEST(any_step_is_stable_or_refused),
          SLOW_TEST(uneven_frames_do_not_stir_a_lake), TEST(a_restored_run_goes_on_the_same),
          TEST(a_point_is_answered_a_little_late), TEST(bad_input_and_a_lost_terrain_lose_nothing))
