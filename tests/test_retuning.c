/* The quality of the whole context, and changing it at run time. */
#include "support/stage.h"

static image draw_all(const framebuffer *target, const elem_view *view) {
    target_clear(0, 0, 0);
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

static void fill(elem_quality quality, void *made[3]) {
    elem_bed bed = elem_bed_defaults();
    elem_patch patch = elem_patch_defaults();
    elem_decal marks[2] = {elem_decal_at(el, (vec3){0.8f, 0, 0}),
                           elem_decal_at(el, (vec3){-0.8f, 0, 0})};
    patch.yaw = 1;
    marks[0].shape = ELEM_DECAL_FOOTPRINT; /* baked first, though it is the later shape */
    marks[1].shape = ELEM_DECAL_TREAD;
    made[0] = elem_beds_create(el, &(elem_beds_desc){.quality = quality});
    made[1] = elem_paving_create(el, &(elem_paving_desc){.quality = quality});
    made[2] = elem_decals_create(el, &(elem_decals_desc){.quality = quality});
    assert_ok(elem_beds_update(made[0], &bed, 1));
    assert_ok(elem_paving_update(made[1], &patch, 1));
    assert_ok(elem_decals_update(made[2], marks, 2));
}

static void a_lowered_quality_equals_one_that_was_low_from_the_start(void **state) {
    framebuffer target = target_float(96, 48);
    elem_view view = view_look((vec3){0, 1, 1}, GLM_VEC3_ZERO, 0.9f);
    void *made[3];
    fill(ELEM_QUALITY_LOW, made);
    image low = draw_all(&target, &view);
    elem_beds_destroy(made[0]);
    elem_paving_destroy(made[1]);
    elem_decals_destroy(made[2]);
    fill(ELEM_QUALITY_MEDIUM, made);
    assert_ok(elem_set_quality(el, ELEM_QUALITY_LOW));
    assert_below(image_max_difference(low, draw_all(&target, &view)), 0);
}

static image draw_stage(stage *s) {
    image picture = stage_plain_shot(s, NULL);
    assert_int_equal(s->failures, 0);
    return picture;
}

static void every_effect_that_has_a_quality_follows_the_context(void **state) {
    static const part tuned[] = {PART_CLOUDS,  PART_FOG,    PART_PRECIPITATION, PART_FIRE,
                                 PART_BEDS,    PART_PAVING, PART_DECALS,        PART_GLARE,
                                 PART_RELIGHT, PART_TERRAIN};
    for (size_t i = 0; i < sizeof tuned / sizeof tuned[0]; i++) {
        elem_desc desc = test_desc();
        stage s = stage_on(elem_create(&desc));
        stage_create(&s, PART_SKY);
        stage_create(&s, tuned[i]);
        stage_update(&s, tuned[i]);
        assert_ok(elem_set_quality(s.el, ELEM_QUALITY_LOW));
        image low = draw_stage(&s);
        assert_ok(elem_set_quality(s.el, ELEM_QUALITY_HIGH));
        if (image_max_difference(low, draw_stage(&s)) == 0)
            fail_msg("%s ignores the quality", part_names[tuned[i]]);
        assert_ok(elem_set_quality(s.el, ELEM_QUALITY_LOW));
        if (image_max_difference(low, draw_stage(&s)) != 0)
            fail_msg("%s does not come back to its low quality", part_names[tuned[i]]);
        elem_destroy(s.el);
    }
}

RUN_TESTS(SLOW_TEST(a_lowered_quality_equals_one_that_was_low_from_the_start),
          SLOW_TEST(every_effect_that_has_a_quality_follows_the_context))
