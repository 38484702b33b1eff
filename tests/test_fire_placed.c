/* What the constructors place looks the same in any axes and units. */
#include "support/support.h"

typedef enum thing { BED, FLAME, JET, SWEEP, STROKE, THINGS } thing;

static void place_scorch(elem_context *context, thing what, const float at[3]) {
    elem_paving *paving =
        elem_paving_create(context, &(elem_paving_desc){.quality = ELEM_QUALITY_LOW});
    elem_patch patch = elem_patch_at(context, at);
    elem_stroke stroke = elem_stroke_at(context, at);
    assert_near(stroke.when, 7, 0);
    if (what == SWEEP) {
        elem_sweep sweep = elem_sweep_at(context, at);
        patch.sweep.enabled = 1;
        assert_memory_equal(patch.sweep.mouth, sweep.mouth, sizeof sweep.mouth);
        assert_near(patch.sweep.reach_far, sweep.reach_far, 0);
    }
    assert_ok(elem_paving_update(paving, &patch, 1));
    assert_ok(elem_paving_set_strokes(paving, &stroke, what == STROKE));
}

static void place(elem_context *context, thing what, const float at[3]) {
    const elem_fire_desc low = {ELEM_QUALITY_LOW};
    elem_bed bed = elem_bed_at(context, at);
    elem_flame flame = elem_flame_at(context, at);
    elem_jet jet = elem_jet_at(context, at);
    if (what == BED)
        assert_ok(elem_beds_update(elem_beds_create(context, NULL), &bed, 1));
    else if (what == FLAME)
        assert_ok(elem_fire_update(elem_fire_create(context, &low), &flame, 1));
    else if (what == JET)
        assert_ok(elem_fire_update_jets(elem_fire_create(context, &low), &jet, 1));
    else
        place_scorch(context, what, at);
}

/* In a world with `units` to the metre, whose up is Y or Z. It is dark, so only fire shows. */
static image picture_of(thing what, float units, int z_up) {
    const elem_light darkness = {{1, 1, 1}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    elem_desc desc = test_desc();
    desc.up[z_up ? 2 : 1] = 1;
    desc.meters_per_unit = 1 / units;
    elem_context *context = elem_create(&desc);
    assert_ok(elem_set_time(context, 7));
    assert_ok(elem_set_light(context, &darkness));

    mat4 to_meters = GLM_MAT4_IDENTITY_INIT, from_meters, view_matrix;
    if (z_up)
        glm_rotate_x(to_meters, -GLM_PI_2f, to_meters);
    glm_scale_uni(to_meters, 1 / units);
    glm_mat4_inv(to_meters, from_meters);
    vec3 ground = {3, 1, -2}, at;
    glm_mat4_mulv3(from_meters, ground, 1, at);
    place(context, what, at);

    framebuffer target = target_float(32, 32);
    float far = what == JET || what == SWEEP ? 12 : 1, ahead = far > 1 ? 8 : 0;
    elem_view view = view_look((vec3){3 + far, 1 + far, -2 + ahead}, (vec3){3, 1, -2 + ahead}, 1);
    memcpy(view_matrix, view.view, sizeof view_matrix);
    glm_mat4_mul(view_matrix, to_meters, view_matrix);
    memcpy(view.view, view_matrix, sizeof view_matrix);
    assert_ok(elem_draw(context, &view));
    elem_destroy(context);
    return image_read(&target);
}

static void each_looks_the_same_in_centimetres_with_z_up(void **state) {
    for (int what = 0; what < THINGS; what++) {
        image plain = picture_of((thing)what, 1, 0), other = picture_of((thing)what, 100, 1);
        assert_above(image_mean(plain), 0.003);
        assert_below(image_rms_difference(plain, other) / image_mean(plain), 0.02);
    }
}

static void a_null_argument_gives_the_plain_defaults(void **state) {
    elem_jet jet = elem_jet_at(NULL, (vec3){1, 2, 3});
    assert_near(jet.sweep.mouth[1], 4, 0);
    assert_near(jet.sweep.reach_far, 19, 0);
    assert_near(elem_bed_at(el, NULL).diameter, 0.7f, 0);
    assert_near(elem_stroke_at(NULL, NULL).width, 1, 0);
}

RUN_TESTS(TEST(each_looks_the_same_in_centimetres_with_z_up),
          TEST(a_null_argument_gives_the_plain_defaults))
