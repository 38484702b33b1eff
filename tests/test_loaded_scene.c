/* Once the loading bar is full, no feature of these families compiles a shader at its first use. */
#include "support/stage.h"

static void draw(stage *s, elem_sprites *sprites, int samples) {
    framebuffer target = target_make(32, 24, GL_RGBA8, GL_DEPTH24_STENCIL8, samples);
    elem_view view = sprites ? elem_sprites_view(sprites, 0, 0, 32, 24) : stage_view(s);
    stage_draw_host(s, &view);
    assert_ok(elem_draw(el, &view));
    framebuffer_free(&target);
}

static void no_first_use_compiles(void **state) {
    static const part parts[] = {PART_LIGHTNING, PART_CASTERS, PART_RELIGHT, PART_FIRELIGHT,
                                 PART_PRECIPITATION};
    stage s = stage_on(el);
    for (int i = 0; i < 5; i++)
        stage_create(&s, parts[i]);
    elem_sprites *sprites = elem_sprites_create(el, NULL);
    assert_non_null(elem_reactive_create(el));
    target_make(32, 24, GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    while (elem_get_progress(el) < 1)
        continue;
    assert_above(spy.compiles, 20);
    spy.compiles = 0;

    for (int i = 0; i < 5; i++)
        stage_update(&s, parts[i]);
    assert_ok(elem_set_time(el, s.strike));
    elem_relight_params look = elem_relight_get_params(s.parts[PART_RELIGHT]);
    look.spared_stencil = 1;
    assert_ok(elem_relight_update(s.parts[PART_RELIGHT], &look));
    assert_ok(elem_set_light(el, &(elem_light){{0, 0.3f, 1}, {1, 1, 1}, {0}, {0}})); /* a bow */
    draw(&s, NULL, 4);
    draw(&s, sprites, 4);
    assert_ok(elem_enable(el, s.parts[PART_RELIGHT], 0)); /* so that firelight draws */
    assert_ok(elem_set_quality(el, ELEM_QUALITY_HIGH));
    draw(&s, NULL, 4);
    assert_int_equal(s.failures + spy.compiles, 0);
}

RUN_TESTS(TEST(no_first_use_compiles))
