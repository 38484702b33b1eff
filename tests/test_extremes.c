/* Seeded random calls with extreme values: no crash, no GL error and no pixel that is not finite.
 */
#include "support/stage.h"

#include <float.h>

static float extreme(void) {
    static const float values[] = {
        0,        0,  1,   1,    0.5f, 2,    1e-30f, 1e-9f, 1e-6f, 1e-3f, 0.01f,   0.1f,     0.95f,
        3.14159f, 10, 100, 1e3f, 1e4f, 1e5f, 1e6f,   1e8f,  1e9f,  1e12f, FLT_MAX, INFINITY, NAN};
    const size_t count = sizeof values / sizeof values[0];
    float value = values[(int)test_random(0, (double)count)];
    return test_random(0, 1) < 0.2 ? -value : value;
}

/* Overwrites up to three words of a struct that holds no pointer. */
static void *spoil(void *value, size_t bytes) {
    size_t words = bytes / 4;
    for (int left = (int)test_random(1, 4); left > 0; left--) {
        float number = extreme();
        int32_t whole = (int32_t)test_random(-1, 9);
        memcpy((char *)value + 4 * (size_t)test_random(0, (double)words),
               test_random(0, 1) < 0.9 ? (void *)&number : (void *)&whole, 4);
    }
    return value;
}

/* Spoils the last value that was accepted, so that extremes pile up. */
#define TRY_SPOILT(type, defaults, call)                            \
    do {                                                            \
        static type good;                                           \
        if (restart)                                                \
            good = (defaults);                                      \
        type spoilt = good, *value = spoil(&spoilt, sizeof spoilt); \
        if ((call) == ELEM_OK) {                                    \
            good = spoilt;                                          \
            accepted++;                                             \
        }                                                           \
    } while (0)

static int accepted;

static elem_patch burning_patch(void) {
    elem_patch patch = elem_patch_defaults();
    patch.sweep = elem_sweep_defaults();
    patch.sweep.mouth[2] = -8;
    return patch;
}

static elem_decal any_decal(void) {
    elem_decal decal = elem_decal_defaults();
    elem_decal_style(&decal, (elem_decal_shape)test_random(3, 8));
    return decal;
}

static void spoil_the_sky(stage *s, int restart) {
    TRY_SPOILT(elem_sky_params, elem_sky_defaults(), elem_sky_update(s->parts[PART_SKY], value));
}

static void spoil_the_air(stage *s, int restart) {
    void **p = s->parts;
    TRY_SPOILT(elem_air_params, elem_air_defaults(), elem_air_update(p[PART_AIR], value));
    TRY_SPOILT(elem_fog_params, elem_fog_defaults(), elem_fog_update(p[PART_FOG], value));
    TRY_SPOILT(elem_fog_volume, elem_fog_volume_defaults(),
               elem_fog_set_volumes(p[PART_FOG], value, 1));
    TRY_SPOILT(elem_clouds_params, elem_clouds_defaults(),
               elem_clouds_update(p[PART_CLOUDS], value));
    TRY_SPOILT(elem_precipitation_params, elem_precipitation_defaults(),
               elem_precipitation_update(p[PART_PRECIPITATION], value));
    TRY_SPOILT(elem_lightning_params, elem_lightning_defaults(),
               elem_lightning_update(p[PART_LIGHTNING], value));
    TRY_SPOILT(elem_wind, ((elem_wind){{1, 0, 0}, 0}), elem_set_wind(el, value));
}

static void spoil_the_things(stage *s, int restart) {
    void **p = s->parts;
    TRY_SPOILT(elem_patch, burning_patch(), elem_paving_update(p[PART_PAVING], value, 1));
    TRY_SPOILT(elem_stroke, elem_stroke_defaults(),
               elem_paving_set_strokes(p[PART_PAVING], value, 1));
    TRY_SPOILT(elem_bed, elem_bed_defaults(), elem_beds_update(p[PART_BEDS], value, 1));
    TRY_SPOILT(elem_flame, elem_flame_defaults(), elem_fire_update(p[PART_FIRE], value, 1));
    TRY_SPOILT(elem_jet, elem_jet_defaults(), elem_fire_update_jets(p[PART_FIRE], value, 1));
    TRY_SPOILT(elem_blast, elem_blast_defaults(), elem_fire_add_blast(p[PART_FIRE], value));
    TRY_SPOILT(elem_relight_params, elem_relight_defaults(),
               elem_relight_update(p[PART_RELIGHT], value));
    TRY_SPOILT(elem_firelight_params, elem_firelight_defaults(),
               elem_firelight_update(p[PART_FIRELIGHT], value));
    TRY_SPOILT(elem_decal, any_decal(), elem_decals_update(p[PART_DECALS], value, 1));
    TRY_SPOILT(elem_overlay_params, elem_overlay_defaults(),
               elem_overlay_update(p[PART_OVERLAY], value));
    TRY_SPOILT(elem_overlay_mark, elem_overlay_mark_defaults(),
               elem_overlay_add(p[PART_OVERLAY], 0, value, 1));
    TRY_SPOILT(elem_ground_params, elem_ground_defaults(),
               elem_ground_update(p[PART_GROUND], value));
    TRY_SPOILT(elem_lamp, elem_lamp_defaults(), elem_set_lamps(el, value, 1));
}

static void spoil_the_world(const stage *s) {
    elem_light light = {{0, 1, 0}, {1, 1, 1}, {0.2f, 0.2f, 0.2f}, {0.1f, 0.1f, 0.1f}};
    int calm = test_random(0, 1) < 0.7;
    elem_set_time(el, calm ? s->strike : extreme());
    elem_set_origin(el, calm ? 0 : extreme(), 0, calm ? 0 : extreme());
    elem_set_exposure(el, calm ? 0 : extreme(), calm ? 0 : extreme());
    elem_set_light(el, calm ? NULL : spoil(&light, sizeof light));
}

static int draws_sanely(stage *s, const framebuffer *target, const elem_view *view) {
    elem_view usual = stage_view(s);
    target_clear(0, 0, 0);
    stage_draw_host(s, &usual);
    elem_draw(el, view);
    return image_is_sane(image_read(target));
}

static void random_extreme_calls_do_no_harm(void **state) {
    const char *asked = getenv("ELEM_TEST_ROUNDS");
    int rounds = asked ? (int)strtol(asked, NULL, 10) : 64, wrong = 0;
    stage s = stage_on(el);
    stage_fill(&s);
    framebuffer target = target_float(24, 16);
    for (int round = 0; round < rounds; round++) {
        unsigned parts = 0;
        for (int which = 0; which < PART_COUNT; which++)
            parts |= (unsigned)(test_random(0, 1) < 0.75) << which;
        elem_view view = stage_view(&s);
        for (int i = 0; i < 4; i++) {
            spoil_the_air(&s, i == 0 && round % 8 == 0);
            spoil_the_things(&s, i == 0 && round % 8 == 0);
        }
        for (int i = 0; i < 12 && round % 8 == 0; i++) /* seldom: a new sky is slow in software */
            spoil_the_sky(&s, i == 0 && round % 16 == 0);
        spoil_the_world(&s);
        if (round % 4 == 3)
            spoil(&view, offsetof(elem_view, output));
        stage_enable(&s, parts);
        if (!draws_sanely(&s, &target, &view)) {
            print_error("round %d is not finite%s; alone:", round,
                        round % 4 == 3 ? " (spoilt view)" : "");
            for (int which = 0; which < PART_COUNT; which++) {
                stage_enable(&s, parts & (1u << which | 1u << PART_SKY));
                if (!draws_sanely(&s, &target, &view))
                    print_error(" %s", part_names[which]);
            }
            print_error("\n");
            wrong++;
        }
    }
    assert_above(forgive_logged(), rounds);
    assert_above(accepted, rounds * 10);
    assert_int_equal(wrong, 0);
}

static void null_handles_are_refused(void **state) {
    stage none = stage_on(NULL);
    target_float(8, 8);
    elem_view view = stage_view(&none);
    for (int which = 0; which < PART_COUNT; which++) {
        none.failures = 0;
        stage_create(&none, which);
        stage_update(&none, which);
        assert_above(none.failures, 2);
        assert_int_equal(stage_draw_part(&none, which, &view), ELEM_ERROR_ARGUMENT);
    }
    assert_int_equal(elem_draw(NULL, &view), ELEM_ERROR_ARGUMENT);
    elem_destroy(NULL);
}

RUN_TESTS(SLOW_TEST(random_extreme_calls_do_no_harm), TEST(null_handles_are_refused))
