/* Beds, paving and decals bake their textures anew when the quality changes. */
#include "support/support.h"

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

RUN_TESTS(SLOW_TEST(a_lowered_quality_equals_one_that_was_low_from_the_start))
