/* Erosion, measured on the heights that come back. */
#include "support/support.h"

enum { W = 75, H = 62, CELLS = W * H };
static const double cell = 10;
static float before[CELLS], after[CELLS];

static elem_terrain *make(const float *heights, elem_terrain_shape shape) {
    elem_terrain_desc desc = {.heights = heights,
                              .width = W,
                              .height = H,
                              .extent = {10 * W, 10 * H},
                              .shape = shape,
                              .no_draw = 1};
    return elem_terrain_create(el, &desc);
}

static int is_inner(int i) {
    return i % W > 0 && i % W < W - 1 && i / W > 0 && i / W < H - 1;
}

/* The steepest way down from an inner cell, and its slope; the cell itself for a pit. */
static int receiver(const float *heights, int i, double *slope) {
    int best = i;
    *slope = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            double down = (heights[i] - heights[i + dy * W + dx]) / (cell * fmax(hypot(dx, dy), 1));
            best = down > *slope ? i + dy * W + dx : best;
            *slope = fmax(*slope, down);
        }
    return best;
}

static int pits(const float *heights) {
    int count = 0;
    double slope;
    for (int i = 0; i < CELLS; i++)
        count += is_inner(i) && receiver(heights, i, &slope) == i;
    return count;
}

static double relief(const float *heights) {
    float low = heights[0], high = low;
    for (int i = 0; i < CELLS; i++) {
        low = fminf(low, heights[i]);
        high = fmaxf(high, heights[i]);
    }
    return high - low;
}

/* Waves of every length, which owe nothing to the library's own noise, 2 km up. */
static void make_noise(void) {
    for (int i = 0; i < CELLS; i++)
        before[i] = 2000 + (float)test_random(0, 1);
    for (int wave = 0; wave < 40; wave++) {
        double k = 0.07 * pow(1.09, wave), turn = test_random(0, 7), phase = test_random(0, 7);
        for (int row = 0; row < H; row++)
            for (int x = 0; x < W; x++)
                before[row * W + x] +=
                    (float)(0.7 / k * sin(k * (x * cos(turn) + row * sin(turn)) + phase));
    }
}

static void noise_loses_its_pits_and_keeps_its_relief(void **state) {
    make_noise();
    elem_terrain *terrain = make(before, 0);
    assert_ok(elem_terrain_erode(terrain, NULL));
    assert_ok(elem_terrain_read(terrain, after));
    assert_above(pits(before), 50);
    assert_below(pits(after), 0.15 * pits(before));
    assert_between(relief(after) / relief(before), 0.6, 1);
}

/* Large enough for gorges, which a finer grid must not dam again. */
static void generated_mountains_drain(void **state) {
    enum { SIDE = 256 };
    static float heights[SIDE * SIDE];
    elem_terrain_desc desc = {
        .width = SIDE, .height = SIDE, .extent = {8000, 8000}, .seed = 3, .no_draw = 1};
    elem_terrain *terrain = elem_terrain_create(el, &desc);
    int count[2] = {0, 0};
    for (int eroded = 0; eroded < 2; eroded++) {
        if (eroded)
            assert_ok(elem_terrain_erode(terrain, NULL));
        assert_ok(elem_terrain_read(terrain, heights));
        for (int y = 1; y < SIDE - 1; y++)
            for (int x = 1; x < SIDE - 1; x++) {
                int lower = 0;
                for (int i = 0; i < 9; i++)
                    lower |=
                        heights[(y + i / 3 - 1) * SIDE + x + i % 3 - 1] < heights[y * SIDE + x];
                count[eroded] += !lower;
            }
    }
    assert_below(count[1], 0.15 * count[0]);
}

static void slices_give_the_same_land_and_keep_edits(void **state) {
    static float sliced[CELLS];
    elem_erosion erosion = elem_erosion_defaults();
    erosion.steps = 10;
    make_noise();
    elem_terrain *terrain = make(before, 0);
    assert_ok(elem_terrain_erode(terrain, &erosion));
    assert_ok(elem_terrain_read(terrain, after));
    assert_ok(elem_terrain_write(terrain, 0, 0, W, H, before));
    assert_ok(elem_terrain_erode_begin(terrain, &erosion));
    float progress = 0;
    for (int slices = 0; progress < 1; slices++) {
        assert_below(slices, 500);
        assert_ok(elem_terrain_erode_slice(terrain, 5, &progress));
        if (slices == 1)
            assert_ok(elem_terrain_raise(terrain, (vec3){5, 0, 5}, 4, 30));
        glFinish();
    }
    for (int i = 0; i < 3; i++) { /* the CPU's copy follows with no read */
        assert_ok(elem_terrain_erode_slice(terrain, 1, NULL));
        glFinish();
    }
    assert_near(elem_terrain_height(terrain, (vec3){305, 0, 205}), after[20 * W + 30], 1e-3);
    assert_ok(elem_terrain_read(terrain, sliced));
    assert_near(sliced[0], after[0] + 30, 0.01);
    assert_memory_equal(sliced + 1, after + 1, sizeof after - sizeof *after);
}

static void a_tower_slumps_to_the_talus_angle_and_keeps_its_mass(void **state) {
    for (int i = 0; i < CELLS; i++)
        before[i] = abs(i % W - 40) < 9 && abs(i / W - 30) < 7 ? 200.0f : (float)test_random(0, 2);
    elem_terrain *terrain = make(before, 0);
    elem_erosion erosion = elem_erosion_defaults();
    erosion.hydraulic = 0;
    assert_ok(elem_terrain_erode(terrain, &erosion));
    assert_ok(elem_terrain_read(terrain, after));
    double mass = 0, gain = 0, loose = 0, rock = 0, slope;
    for (int i = 0; i < CELLS; i++) {
        mass += before[i];
        gain += after[i] - before[i];
        if (!is_inner(i))
            continue;
        receiver(after, i, &slope);
        loose = after[i] > before[i] + 0.1 ? fmax(loose, slope) : loose;
        rock = fmax(rock, slope);
    }
    assert_below(fabs(gain) / mass, 0.001);
    assert_between(atan(loose) * 180 / GLM_PI, 33, 37);
    assert_below(atan(rock) * 180 / GLM_PI, 47);
}

static void a_steady_state_has_the_slopes_of_the_stream_power_law(void **state) {
    static double area[CELLS];
    for (int i = 0; i < CELLS; i++)
        before[i] = is_inner(i) ? (float)test_random(0, 1) : 0;
    elem_terrain *terrain = make(before, 0);
    elem_erosion erosion = elem_erosion_defaults();
    erosion.hydraulic = 2;
    erosion.uplift = 0.04f;
    erosion.steps = 4000;
    erosion.grids = 1;
    assert_ok(elem_terrain_erode(terrain, &erosion));
    assert_ok(elem_terrain_read(terrain, after));
    double slope, n = 0, sx = 0, sy = 0, sxx = 0, sxy = 0;
    for (int i = 0; i < CELLS; i++)
        for (int at = i, last = -1; is_inner(at) && at != last;
             at = receiver(after, last = at, &slope))
            area[at]++;
    for (int i = 0; i < CELLS; i++)
        if (area[i] >= 5 && receiver(after, i, &slope) != i) {
            n++;
            sx += log(area[i]);
            sy += log(slope);
            sxx += log(area[i]) * log(area[i]);
            sxy += log(area[i]) * log(slope);
        }
    assert_above(n, 300);
    assert_between(-(n * sxy - sx * sy) / (n * sxx - sx * sx), 0.4, 0.6);
}

static void generated_land_has_its_relief_and_an_island_its_coast(void **state) {
    for (int shape = 0; shape <= ELEM_TERRAIN_DUNES; shape++) {
        elem_terrain *terrain = make(NULL, shape);
        assert_ok(elem_terrain_read(terrain, after));
        assert_between(relief(after), 15, 120);
        for (int i = 0; i < CELLS && shape == ELEM_TERRAIN_ISLAND; i++)
            assert_true(is_inner(i) || after[i] < 0);
        assert_above(after[H / 2 * W + W / 2], 0);
        elem_terrain_destroy(terrain);
    }
}

RUN_TESTS(TEST(noise_loses_its_pits_and_keeps_its_relief), SLOW_TEST(generated_mountains_drain),
          SLOW_TEST(slices_give_the_same_land_and_keep_edits),
          TEST(a_tower_slumps_to_the_talus_angle_and_keeps_its_mass),
          SLOW_TEST(a_steady_state_has_the_slopes_of_the_stream_power_law),
          SLOW_TEST(generated_land_has_its_relief_and_an_island_its_coast))
