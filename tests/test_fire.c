#include "support/support.h"

static elem_flame bare_flame(void) {
    elem_flame flame = elem_flame_defaults();
    flame.sparks = flame.smoke = flame.light.strength = 0;
    return flame;
}

static void blow(float east, float gustiness) {
    elem_wind wind = {{east, 0, 0}, gustiness};
    assert_ok(elem_set_wind(el, &wind));
}

static elem_fire *fire_of(const elem_flame *flame) {
    elem_fire *fire = elem_fire_create(el, NULL);
    assert_ok(elem_fire_update(fire, flame, 1));
    blow(0, 0);
    return fire;
}

/* Orthographic, looking north at a square that stands on the ground. */
static elem_view view_from_south(float side) {
    mat4 view, projection;
    glm_lookat((vec3){0, side / 2, 20}, (vec3){0, side / 2, 0}, GLM_YUP, view);
    glm_ortho(-side / 2, side / 2, -side / 2, side / 2, 0, 100, projection);
    return elem_view_make(view[0], projection[0]);
}

static image at_time(elem_fire *fire, const framebuffer *target, const elem_view *view,
                     double time) {
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    assert_ok(elem_set_time(el, time));
    assert_ok(elem_fire_draw(fire, view));
    return image_read(target);
}

/* Of the light in 24 frames, in metres of view_from_south: its amount, centre, and the height below
 * which 98% of it lies. */
typedef struct spread {
    double total, x, y, top;
} spread;

static spread spread_of(elem_fire *fire, const framebuffer *target, float side) {
    elem_view view = view_from_south(side);
    spread s = {0, 0, 0, 0};
    double rows[256] = {0}, metre = side / target->width;
    for (int frame = 0; frame < 24; frame++) {
        image picture = at_time(fire, target, &view, frame * 0.37);
        for (int y = 0; y < picture.height; y++)
            for (int x = 0; x < picture.width; x++) {
                double red = pixel(picture, x, y)[0];
                s.total += red;
                rows[y] += red;
                s.x += red * ((x + 0.5) * metre - side / 2);
                s.y += red * (y + 0.5) * metre;
            }
    }
    double below = 0;
    for (int y = 0; below < 0.98 * s.total; y++) {
        below += rows[y];
        s.top = (y + 1) * metre;
    }
    s.x /= s.total;
    s.y /= s.total;
    return s;
}

static void flame_has_its_size_and_leans_in_the_wind(void **state) {
    elem_flame flame = bare_flame();
    elem_fire *fire = fire_of(&flame);
    framebuffer target = target_float(48, 48);
    spread still = spread_of(fire, &target, 2);
    assert_near(still.x, 0, 0.03);
    assert_near(still.top / flame.height, 0.9, 0.2);
    blow(2, 0);
    spread breeze = spread_of(fire, &target, 2);
    blow(-8, 0);
    spread gale = spread_of(fire, &target, 2);
    assert_between(breeze.x / breeze.y, 0.3, 0.7);
    assert_between(gale.x / gale.y, -2, -1);
    flame.lean = 0;
    assert_ok(elem_fire_update(fire, &flame, 1));
    assert_near(spread_of(fire, &target, 2).x, still.x, 1e-6);
    flame.burn = 0.4f;
    assert_ok(elem_fire_update(fire, &flame, 1));
    assert_between(spread_of(fire, &target, 2).top / still.top, 0.25, 0.6);
    flame.burn = 0;
    assert_ok(elem_fire_update(fire, &flame, 1));
    spy.draws = 0;
    assert_below(spread_of(fire, &target, 2).total + spy.draws, 0);
}

/* In a gusty wind a flame is as it would be in a steady one of the speed at which the air drifts.
 */
static void gusts_bend_it(void **state) {
    elem_flame flame = bare_flame();
    elem_fire *fire = fire_of(&flame);
    framebuffer target = target_float(48, 48);
    elem_view view = view_from_south(2);
    double before[3], after[3];
    blow(2, 1);
    assert_ok(elem_set_time(el, 2.999));
    assert_ok(elem_get_drift(el, before));
    image gusty = at_time(fire, &target, &view, 3);
    assert_ok(elem_get_drift(el, after));
    blow((float)((after[0] - before[0]) / 0.001), 0);
    assert_below(image_rms_difference(gusty, at_time(fire, &target, &view, 3)), 0.005);
    blow(2, 0);
    assert_above(image_rms_difference(gusty, at_time(fire, &target, &view, 3)), 0.05);
}

static void sparks_and_smoke_rise_and_go_downwind(void **state) {
    elem_flame flame = bare_flame();
    elem_fire *fire = fire_of(&flame);
    framebuffer target = target_float(128, 128);
    flame.burn = 0;
    for (int sparks = 0; sparks < 2; sparks++) {
        flame.sparks = sparks ? 8 : 0;
        flame.smoke = sparks ? 0 : 1;
        assert_ok(elem_fire_update(fire, &flame, 1));
        blow(0, 0);
        spread still = spread_of(fire, &target, 6);
        blow(2, 0);
        assert_near(still.x, 0, 0.1);
        assert_between(still.top, 1.5 * flame.height, 4.5 * flame.height);
        assert_between(spread_of(fire, &target, 6).x, 0.3, 2);
    }
}

static void is_a_function_of_the_clock_with_no_jump(void **state) {
    static const double starts[] = {0, 3600, 4096, -4096, 30 * 86400, 633 * 4096.0};
    elem_flame flame = elem_flame_defaults();
    elem_fire *fire = fire_of(&flame);
    framebuffer target = target_float(64, 64);
    elem_view view = view_from_south(1.5f);
    image first = at_time(fire, &target, &view, 7);
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        image before = at_time(fire, &target, &view, starts[i] - 0.0005);
        double step =
            image_rms_difference(before, at_time(fire, &target, &view, starts[i] + 0.0005));
        double later = image_rms_difference(before, at_time(fire, &target, &view, starts[i] + 0.3));
        assert_between(step / later, 0.04, 0.15);
    }
    assert_below(image_max_difference(first, at_time(fire, &target, &view, 7)), 0);
}

/* Smoke alone, frame after frame through a whole life of its puffs. */
static void smoke_never_pops(void **state) {
    elem_flame flame = bare_flame();
    flame.burn = 0;
    flame.smoke = 1;
    elem_fire *fire = fire_of(&flame);
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_south(4);
    image last = at_time(fire, &target, &view, 4094);
    double most = 0, sum = 0;
    for (int frame = 1; frame <= 240; frame++) {
        image next = at_time(fire, &target, &view, 4094 + frame / 60.0);
        most = fmax(most, image_rms_difference(last, next));
        sum += image_rms_difference(last, next);
        last = next;
    }
    assert_below(most / (sum / 240), 2.5);
}

static double strongest_hertz(const double *series, int count, double seconds) {
    double best = 0, hertz = 0;
    for (int cycles = 1; cycles < count / 2; cycles++) {
        double real = 0, imaginary = 0;
        for (int i = 0; i < count; i++) {
            real += series[i] * cos(2 * GLM_PI * cycles * i / count);
            imaginary += series[i] * sin(2 * GLM_PI * cycles * i / count);
        }
        if (hypot(real, imaginary) > best) {
            best = hypot(real, imaginary);
            hertz = cycles / seconds;
        }
    }
    return hertz;
}

static void flame_and_light_flicker_together_at_the_pool_fire_rate(void **state) {
    elem_flame flame = bare_flame();
    elem_fire *fire = fire_of(&flame);
    framebuffer target = target_float(24, 24);
    flame.light.strength = 1;
    for (int i = 0; i < 2; i++) {
        flame.diameter = i ? 3 : 0.3f;
        flame.height = 1.6f * flame.diameter;
        assert_ok(elem_fire_update(fire, &flame, 1));
        elem_view view = view_from_south(1.3f * flame.height);
        double hertz = 1.5 / sqrt(flame.diameter), seconds = 32 / hertz, seen[160], cast[160];
        double mean = 0, together = 0;
        for (int frame = 0; frame < 160; frame++) {
            elem_lamp lamp;
            image picture = at_time(fire, &target, &view, frame * seconds / 160);
            seen[frame] = image_mean(image_crop(picture, 0, 9, 24, 15));
            assert_int_equal(elem_get_lamps(el, &view, &lamp, 1), 1);
            cast[frame] = lamp.color[0];
            mean += cast[frame] / 160;
        }
        for (int frame = 0; frame < 160; frame++)
            together += cast[frame] > mean ? seen[frame] : -seen[frame];
        assert_near(strongest_hertz(seen, 160, seconds) / hertz, 1, 0.11);
        assert_near(strongest_hertz(cast, 160, seconds) / hertz, 1, 0.11);
        assert_above(together, 0);
    }
}

static void fades_into_geometry_and_draws_without_depth(void **state) {
    elem_flame flame = elem_flame_defaults();
    elem_fire *fire = fire_of(&flame);
    framebuffer target = target_float(48, 48);
    elem_view view = view_from_south(1.2f);
    image open = at_time(fire, &target, &view, 1), last = open;
    double steepest = 0, peak = image_max_difference(open, image_make(48, 48));
    for (int step = -100; step <= 100; step++) { /* a wall comes through it, 5 mm at a time */
        target_clear(0, 0, 0);
        host_box(&view, (vec3){0, 0, step * 0.005f - 1}, (vec3){9, 9, 1}, GLM_VEC3_ZERO);
        assert_ok(elem_fire_draw(fire, &view));
        image now = image_read(&target);
        steepest = fmax(steepest, fabs(image_mean(last) - image_mean(now)));
        last = now;
    }
    assert_below(steepest / image_mean(open), 0.04);
    assert_below(image_max_difference(last, image_make(48, 48)) / peak, 0.002);
    framebuffer bare = target_make(48, 48, GL_RGBA16F, 0, 0);
    assert_below(image_max_difference(open, at_time(fire, &bare, &view, 1)), 0.001);
}

static void edge_in_front_is_smooth_under_multisampling(void **state) {
    elem_flame flame = bare_flame();
    elem_fire *fire = fire_of(&flame);
    framebuffer target = target_make(32, 32, GL_RGBA16F, GL_DEPTH_COMPONENT24, 4);
    elem_view view = view_from_south(1);
    image open = image_crop(at_time(fire, &target, &view, 1), 16, 0, 1, 32);
    target_clear(0, 0, 0);
    host_box(&view, (vec3){0.5f / 32 - 1, 0, 2}, (vec3){1, 9, 0.1f}, GLM_VEC3_ZERO);
    assert_ok(elem_fire_draw(fire, &view));
    assert_between(image_mean(image_crop(image_read(&target), 16, 0, 1, 32)) / image_mean(open),
                   0.45, 0.65);
}

static void is_fogged_at_its_own_depth(void **state) {
    elem_flame flame = bare_flame();
    elem_fire *fire = fire_of(&flame);
    elem_light dark = {{0, 1, 0}, {0}, {0}, {0}};
    assert_ok(elem_set_light(el, &dark));
    framebuffer target = target_float(32, 32);
    elem_fog *fog =
        elem_fog_create(el, &(elem_fog_desc){.grid = {8, 8, 48}, .density_size = {8, 8, 8}});
    elem_fog_params mist = elem_fog_defaults();
    mist.visibility = 100;
    mist.patchiness = 0;
    assert_ok(elem_fog_update(fog, &mist));
    for (int distance = 10; distance <= 40; distance *= 2) {
        elem_view view = view_look((vec3){0, 0.4f, distance}, (vec3){0, 0.4f, 0}, 1.2f / distance);
        assert_ok(elem_enable(el, fog, 0));
        double clear = image_mean(at_time(fire, &target, &view, 1));
        assert_ok(elem_enable(el, fog, 1));
        double fogged = image_mean(at_time(fire, &target, &view, 1));
        assert_near(fogged / clear / exp(-3.912 / 100 * distance), 1, 0.05);
    }
}

static void far_flame_does_not_twinkle(void **state) {
    elem_flame flame = bare_flame();
    elem_fire *fire = fire_of(&flame);
    framebuffer target = target_float(32, 32);
    double least = INFINITY, most = 0;
    for (int i = 0; i < 16; i++) { /* a pixel is 2 m */
        vec3 at = {test_random(-2, 2), test_random(-2, 2), 0};
        elem_view view = view_look((vec3){at[0], at[1], 640}, at, 0.1f);
        double total = image_mean(at_time(fire, &target, &view, 1));
        least = fmin(least, total);
        most = fmax(most, total);
    }
    assert_above(least / most, 0.5);
}

static void near_flame_covers_far_one_whatever_their_order(void **state) {
    elem_flame pair[2] = {bare_flame(), bare_flame()};
    elem_fire *fire = fire_of(pair);
    framebuffer target = target_float(32, 32);
    pair[1].position[2] = -3;
    glm_vec3_copy((vec3){0, 0, 3}, pair[1].color);
    assert_ok(elem_fire_update(fire, pair, 2));
    for (int side = -1; side <= 1; side += 2) {
        elem_view view = view_look((vec3){0, 0.3f, side * 40.0f}, (vec3){0, 0.3f, 0}, 0.008f);
        const float *middle = image_shrink(at_time(fire, &target, &view, 1), 32).rgba;
        assert_above(side * log(middle[0] / middle[2]), log(2));
    }
}

/* On a finished target only the box around the fires is worked on. */
static void finished_target_loses_no_smoke_or_spark(void **state) {
    elem_flame flame = elem_flame_defaults();
    flame.smoke = flame.sparks = 8;
    elem_fire *fire = fire_of(&flame);
    framebuffer floats = target_float(160, 160), bytes = target_bytes(160, 160);
    elem_view view = view_from_south(10);
    for (int i = 0; i < 6; i++) {
        blow(i * 0.6f - 1.2f, 1);
        image linear = at_time(fire, &floats, &view, i * 2.3);
        assert_below(
            image_max_difference(at_time(fire, &bytes, &view, i * 2.3), image_finish(linear)) * 255,
            1.5);
    }
}

static void ten_thousand_are_two_draws(void **state) {
    static elem_flame many[10000];
    for (int i = 0; i < 10000; i++) {
        int row = i / 100;
        many[i] = elem_flame_defaults();
        glm_vec3_copy((vec3){2 * (i % 100 - 50), 0, -2 * row}, many[i].position);
        many[i].seed = i;
    }
    elem_jet jet = elem_jet_defaults();
    elem_fire *fire = fire_of(many);
    framebuffer target = target_float(96, 64);
    elem_view view = view_look((vec3){0, 1.5f, 2}, (vec3){0, 0, -9}, 1.2f);
    assert_ok(elem_fire_update(fire, many, 10000));
    assert_ok(elem_fire_update_jets(fire, &jet, 1));
    at_time(fire, &target, &view, 0);
    spy = (spy_counts){0};
    assert_ok(elem_fire_update(fire, many, 10000));
    assert_ok(elem_fire_update_jets(fire, &jet, 1));
    assert_int_equal(spy.buffer_uploads, 0);
    assert_true(image_is_sane(at_time(fire, &target, &view, 0.02)));
    assert_int_equal(spy.draws, 2);
    assert_between(spy.dispatches, 2, 4);
    assert_between(spy.instances, 100, 3000); /* the far ones have no sparks */
    assert_int_equal(spy.allocations + spy.gl_allocations, 0);
}

static float extreme(float high) {
    double pick = test_random(0, 1);
    return pick < 0.15 ? high : pick < 0.3 ? 1e-9f : fminf(high, powf(10, test_random(-2.5, 1.5)));
}

static void extreme_values_give_finite_pixels(void **state) {
    elem_flame flame = elem_flame_defaults();
    elem_jet jet = elem_jet_defaults();
    elem_bed bed = elem_bed_defaults();
    elem_fire *fire = fire_of(&flame);
    elem_beds *beds = elem_beds_create(el, NULL);
    framebuffer target = target_float(16, 16);
    int sane = 0;
    for (int i = 0; i < 150; i++) {
        float *sizes[] = {&flame.diameter, &flame.height, &bed.diameter, &jet.sweep.drop,
                          &jet.sweep.reach_far};
        float *shares[] = {&flame.burn, &flame.heat, &flame.turbulence,
                           &flame.lean, &jet.burn,   &bed.heat};
        for (int k = 0; k < 5; k++)
            *sizes[k] = extreme(1e9f);
        for (int k = 0; k < 6; k++)
            *shares[k] = extreme(1);
        flame.color[i % 3] = jet.color[i % 3] = bed.strength = flame.light.strength = extreme(100);
        flame.smoke = jet.smoke = flame.sparks = extreme(8);
        bed.normal[i % 3] = -extreme(1e9f);
        jet.sweep.reach_near = jet.sweep.reach_far * (i % 2) / 2;
        jet.sweep.flame_width = fmaxf(extreme(3), 0.001f);
        blow(extreme(200), extreme(1));
        assert_ok(elem_fire_update(fire, &flame, 1));
        assert_ok(elem_fire_update_jets(fire, &jet, 1));
        assert_ok(elem_beds_update(beds, &bed, 1));
        assert_ok(elem_set_time(el, test_random(-1e12, 1e12)));
        elem_view view = view_look((vec3){extreme(100), extreme(100), 0.2f}, GLM_VEC3_ZERO, 1);
        target_clear(0, 0, 0);
        assert_ok(elem_draw(el, &view));
        sane += image_is_sane(image_read(&target));
    }
    assert_int_equal(sane, 150);
}

static void refuses_bad_input_and_keeps_the_last_good(void **state) {
    elem_flame flames[20];
    for (int i = 0; i < 20; i++)
        flames[i] = elem_flame_defaults();
    elem_fire *fire = fire_of(flames);
    framebuffer target = target_float(32, 32);
    elem_view view = view_from_south(2);
    image before = at_time(fire, &target, &view, 1);
    elem_jet jet = elem_jet_defaults();
    flames[0].height = 2;
    faults.allocation = 1;
    assert_refused(elem_fire_update(fire, flames, 20), "out of memory");
    flames[1].height = 0;
    assert_refused(elem_fire_update(fire, flames, 2), "flames[1].height is 0, but must be above 0");
    assert_refused(elem_fire_update(fire, NULL, 2), "flames is NULL");
    assert_refused(elem_fire_update(fire, flames, ELEM_MAX_FLAMES + 1), "limit");
    assert_refused(elem_fire_update_jets(fire, &jet, ELEM_MAX_JETS + 1), "limit");
    jet.sweep.period = NAN;
    assert_refused(elem_fire_update_jets(fire, &jet, 1), "jets[0].sweep.period is NaN");
    assert_refused(!elem_fire_create(el, &(elem_fire_desc){(elem_quality)3}), "desc.quality");
    jet.sweep.enabled = 0;
    assert_ok(elem_fire_update_jets(fire, &jet, 1));
    assert_below(image_max_difference(before, at_time(fire, &target, &view, 1)), 0);
}

RUN_TESTS(TEST(flame_has_its_size_and_leans_in_the_wind), TEST(gusts_bend_it),
          TEST(sparks_and_smoke_rise_and_go_downwind),
          TEST(is_a_function_of_the_clock_with_no_jump), TEST(smoke_never_pops),
          TEST(flame_and_light_flicker_together_at_the_pool_fire_rate),
          TEST(fades_into_geometry_and_draws_without_depth),
          TEST(edge_in_front_is_smooth_under_multisampling), TEST(is_fogged_at_its_own_depth),
          TEST(far_flame_does_not_twinkle), TEST(near_flame_covers_far_one_whatever_their_order),
          TEST(finished_target_loses_no_smoke_or_spark), TEST(ten_thousand_are_two_draws),
          TEST(extreme_values_give_finite_pixels), TEST(refuses_bad_input_and_keeps_the_last_good))
