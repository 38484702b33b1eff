#include "support/support.h"

static elem_glare *glare_with(float strength, float shimmer) {
    elem_glare *glare = elem_get_glare(el) ? elem_get_glare(el) : elem_glare_create(el, NULL);
    elem_glare_params params = elem_glare_get_params(glare);
    params.strength = strength;
    params.shimmer = shimmer;
    assert_ok(elem_glare_update(glare, &params));
    return glare;
}

/* A square of two pixels a side on black, after the glare. */
static image spot_at(const framebuffer *target, int x, int y, float light) {
    elem_view view = view_from_above(GLM_VEC3_ZERO, 1);
    target_clear(0, 0, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, 2, 2);
    target_clear(light, light, light);
    glDisable(GL_SCISSOR_TEST);
    assert_ok(elem_draw(el, &view));
    return image_read(target);
}

static void halo_keeps_the_light_and_its_centre(void **state) {
    glare_with(0.5f, 0);
    framebuffer target = target_float(192, 128);
    for (int low = 0; low < 2; low++) {
        assert_ok(elem_set_quality(el, low ? ELEM_QUALITY_LOW : ELEM_QUALITY_MEDIUM));
        image picture = spot_at(&target, 91, 63, 10);
        double sum = 0, along = 0;
        for (int i = 0; i < 192 * 128; i++) {
            sum += picture.rgba[i * 4];
            along += picture.rgba[i * 4] * (i % 192 + 0.5);
        }
        assert_near(sum / 40, 1, 0.01);
        assert_near(along / sum, 92, 0.1);
        assert_near(pixel(picture, 91, 63)[0], 10 - 0.5 * 9 / (1 + 9 / 60.0), 0.15);
        for (int away = 4; away <= 16; away *= 2)
            assert_above(pixel(picture, 92 + away, 63)[0] / pixel(picture, 92 + 2 * away, 63)[0],
                         1.3);
    }
}

static void halo_follows_a_moving_light_without_pulsing(void **state) {
    glare_with(0.5f, 0);
    framebuffer target = target_float(192, 128);
    double least = INFINITY, most = 0;
    for (int x = 80; x < 112; x += 3) {
        image picture = spot_at(&target, x, 63, 50);
        double ring = image_mean(image_crop(picture, x + 9, 60, 4, 8)) +
                      image_mean(image_crop(picture, x - 11, 60, 4, 8));
        least = fmin(least, ring);
        most = fmax(most, ring);
    }
    assert_between(most / least, 1, 1.15);
}

static void an_even_picture_stays_even_to_its_edges(void **state) {
    glare_with(1, 0);
    framebuffer target = target_float(150, 101);
    elem_view view = view_from_above(GLM_VEC3_ZERO, 1);
    target_clear(5, 5, 5);
    image before = image_read(&target);
    assert_ok(elem_draw(el, &view));
    assert_below(image_max_difference(before, image_read(&target)), 0.03);
}

static void the_sun_and_worse_stay_finite(void **state) {
    glare_with(1, 0);
    framebuffer target = target_float(64, 64);
    image sun = spot_at(&target, 30, 30, 65504);
    assert_true(image_is_sane(sun));
    assert_between(pixel(sun, 40, 30)[0], 1e-3, 0.5);
    assert_true(image_is_sane(image_crop(spot_at(&target, 30, 30, INFINITY), 0, 0, 64, 30)));
    assert_true(image_is_sane(image_crop(spot_at(&target, 30, 30, NAN), 0, 0, 64, 30)));
}

static void a_plain_white_keeps_its_bytes(void **state) {
    elem_glare_create(el, NULL);
    framebuffer target = target_bytes(32, 32);
    assert_near(image_mean(spot_at(&target, 15, 15, 1)) * 32 * 32, 4, 0);
}

/* Stripes 2 m behind a bed of coals, and more of them 1 m before it on the left. */
static elem_view stripes_draw(double time) {
    elem_view view = view_look((vec3){0, 0.7f, 2.5f}, (vec3){0, 0.7f, 0}, 0.4f);
    assert_ok(elem_set_time(el, time));
    target_clear(0, 0, 0);
    host_box(&view, (vec3){-1, 0.7f, 0.99f}, (vec3){1, 1, 0.001f}, GLM_VEC3_ZERO);
    for (int i = 0; i < 20; i++) {
        host_box(&view, (vec3){0, 0.1f * i - 0.3f, -2}, (vec3){9, 0.025f, 0.001f}, GLM_VEC3_ONE);
        host_box(&view, (vec3){-1, 0.1f * i, 1}, (vec3){1, 0.025f, 0.001f}, GLM_VEC3_ONE);
    }
    return view;
}

static image stripes(const framebuffer *target, double time) {
    elem_view view = stripes_draw(time);
    assert_ok(elem_glare_draw(elem_get_glare(el), &view));
    return image_read(target);
}

static void only_what_lies_behind_hot_air_shimmers(void **state) {
    glare_with(0, 1);
    framebuffer target = target_float(192, 96);
    elem_lamp cool = elem_lamp_defaults();
    assert_ok(elem_set_lamps(el, &cool, 1));
    assert_ok(elem_set_wind(el, &(elem_wind){.velocity = {0}}));
    spy.dispatches = 0;
    image still = stripes(&target, 0);
    assert_int_equal(spy.dispatches, 0);
    elem_bed bed = elem_bed_defaults();
    assert_ok(
        elem_beds_update(elem_beds_create(el, &(elem_beds_desc){0, ELEM_QUALITY_LOW}), &bed, 1));
    image hot = stripes(&target, 0), later = stripes(&target, 0.1);
    assert_above(
        image_rms_difference(image_crop(hot, 96, 0, 16, 96), image_crop(still, 96, 0, 16, 96)),
        0.05);
    assert_above(image_rms_difference(hot, later), 0.01);
    assert_near(image_mean(hot) / image_mean(still), 1, 0.01);
    for (int x = 0; x <= 140; x += 140) /* before the heat, and beside it */
        assert_below(image_max_difference(image_crop(hot, x, 0, x ? 52 : 96, 96),
                                          image_crop(still, x, 0, x ? 52 : 96, 96)),
                     0);
    assert_below(image_max_difference(hot, stripes(&target, 86400 * 30)), 0.002);
}

static void the_reactive_mask_holds_the_shimmer(void **state) {
    static float mask[192 * 96];
    elem_bed bed = elem_bed_defaults();
    framebuffer target = target_float(192, 96);
    elem_reactive *reactive = elem_reactive_create(el);
    assert_ok(
        elem_beds_update(elem_beds_create(el, &(elem_beds_desc){0, ELEM_QUALITY_LOW}), &bed, 1));
    elem_view view = stripes_draw(0);
    image still = image_read(&target);
    glare_with(0, 1);
    assert_ok(elem_draw(el, &view));
    image hot = image_read(&target);
    glGetTextureSubImage(elem_reactive_mask(reactive), 0, 0, 0, 0, 192, 96, 1, GL_RED, GL_FLOAT,
                         sizeof mask, mask);
    int shifted = 0;
    for (int i = 0; i < 192 * 96; i++)
        if (fabsf(hot.rgba[4 * i] - still.rgba[4 * i]) > 0.1f) {
            assert_above(mask[i], 0.05);
            shifted++;
        }
    assert_above(shifted, 50);
}

static void refuses_bad_input_and_keeps_its_params(void **state) {
    assert_refused(!elem_glare_create(el, &(elem_glare_desc){(elem_quality)7}), "desc.quality");
    elem_glare *glare = glare_with(0.3f, 1);
    elem_glare_params params = elem_glare_defaults();
    params.radius = 0;
    assert_refused(elem_glare_update(glare, &params), "params.radius");
    assert_refused(elem_glare_update(glare, NULL), "params is NULL");
    assert_near(elem_glare_get_params(glare).strength, 0.3f, 0);
}

RUN_TESTS(TEST(the_reactive_mask_holds_the_shimmer), TEST(an_even_picture_stays_even_to_its_edges),
          TEST(halo_keeps_the_light_and_its_centre),
          TEST(halo_follows_a_moving_light_without_pulsing), TEST(the_sun_and_worse_stay_finite),
          TEST(a_plain_white_keeps_its_bytes), TEST(only_what_lies_behind_hot_air_shimmers),
          TEST(refuses_bad_input_and_keeps_its_params))
