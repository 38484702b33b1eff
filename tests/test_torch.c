#include "support/support.h"

/* The red of a mid-grey post 5 m from the torch, in 8-bit codes. */
static double post(void) {
    framebuffer target = target_bytes(16, 16);
    elem_view view = view_look((vec3){0.5f, 1.5f, -2}, (vec3){0, 1.5f, -5}, 0.3f);
    host_box(&view, (vec3){0, 1, -5.15f}, (vec3){0.15f, 1, 0.15f}, (vec3){0.5f, 0.5f, 0.5f});
    assert_ok(elem_relight_draw(elem_get_relight(el), &view));
    return 255 * pixel(image_read(&target), 8, 8)[0];
}

static void a_torch_is_worth_carrying_at_night(void **state) {
    elem_sky_params night = elem_sky_defaults();
    assert_ok(elem_sky_at_hour(&night, 23));
    assert_ok(elem_sky_update(elem_sky_create(el, NULL), &night));
    elem_relight_create(el, NULL);
    double unlit = post();

    elem_flame torch;
    assert_ok(elem_fire_preset(el, ELEM_FIRE_TORCH, (vec3){0, 1.5f, 0}, NULL, &torch));
    assert_ok(elem_fire_update(elem_fire_create(el, NULL), &torch, 1));
    for (int moment = 0; moment < 4; moment++) { /* it flickers */
        assert_ok(elem_set_time(el, 0.37 * moment));
        assert_between(post() - unlit, 20, 120);
    }
}

RUN_TESTS(TEST(a_torch_is_worth_carrying_at_night))
