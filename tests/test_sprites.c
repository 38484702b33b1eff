/* 2D games: sprites that write no depth. */
#include "support/gl_state.h"
#include "support/stage.h"

enum { WIDE = 64, HIGH = 48 };

static void sprite(int x, int y, int width, int height, float green) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, HIGH - y - height, width, height);
    glClearColor(0, green, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

static void sky_fills_only_the_gaps(void **state) {
    elem_sky_create(el, &(elem_sky_desc){.size = 16});
    elem_sprites_params params = elem_sprites_defaults();
    params.ground = 40;
    elem_sprites *sprites = elem_sprites_create(el, &params);
    stage wild = stage_on(el); /* GL's state is scrambled before each draw, and checked after */
    gl_state_prepare();
    wild.hostile = 1;
    for (int kind = 0; kind < 4; kind++) {
        framebuffer target =
            target_make(WIDE, HIGH, GL_RGBA8, GL_DEPTH24_STENCIL8, kind & 1 ? 4 : 0);
        params.keyed = kind / 2;
        assert_ok(elem_sprites_update(sprites, &params));
        elem_view view = elem_sprites_view(sprites, 100, 0, WIDE, HIGH);
        for (int left = 10; left <= 30; left += 20) {
            glClearColor(params.keyed, 0, params.keyed, params.keyed);
            glClear(GL_COLOR_BUFFER_BIT); /* and not the depth, as in a 2D game */
            sprite(left, 8, 8, 8, 0);
            STAGE_CALL(&wild, elem_draw(el, &view));
            image seen = image_read(&target);
            for (int x = 0; x < WIDE; x++) {
                float green = pixel(seen, x, HIGH - 12)[1];
                assert_true(x >= left && x < left + 8 ? green == 0 : green > 0.2);
            }
        }
    }
}

static void positions_show_at_their_pixels(void **state) {
    elem_desc desc = test_desc();
    desc.up[2] = 1;
    desc.meters_per_unit = 0.01f;
    elem_context *other = elem_create(&desc);
    elem_sprites *sprites = elem_sprites_create(other, NULL);
    for (int round = 0; round < 40; round++) {
        elem_sprites_params params = elem_sprites_defaults();
        params.layout = (elem_sprites_layout)(round & 1);
        params.pixels_per_meter = (float)test_random(8, 200);
        params.ground = (float)test_random(-900, 900);
        assert_ok(elem_sprites_update(sprites, &params));
        float left = (float)test_random(-2e3, 2e3), top = (float)test_random(-2e3, 2e3);
        float x = (float)test_random(0, 800), y = (float)test_random(0, 450);
        elem_view view = elem_sprites_view(sprites, left, top, 800, 450);
        vec4 at = {0, 0, 0, 1};
        mat4 matrix;
        assert_ok(elem_sprites_position(sprites, left + x, top + y, at));
        for (int i = 0; i < 2; i++) {
            memcpy(matrix, i ? view.projection : view.view, sizeof matrix);
            glm_mat4_mulv(matrix, at, at);
        }
        assert_near((at[0] / at[3] + 1) * 400, x, 0.01);
        assert_near((1 - at[1] / at[3]) * 225, y, 0.01);
        assert_between(at[2] / at[3], 0, 1);
    }
    elem_destroy(other);
}

/* With no sky, a flame over black sprites is as bright as one with nothing behind it. */
static void a_fire_is_whole(void **state) {
    framebuffer target = target_float(WIDE, HIGH);
    elem_sprites_params params = elem_sprites_defaults();
    elem_sprites *sprites = elem_sprites_create(el, NULL);
    elem_fire *fire = elem_fire_create(el, NULL);
    params.ground = 36;
    for (int layout = 0; layout < 2; layout++) {
        elem_flame flame;
        vec3 at;
        params.layout = (elem_sprites_layout)layout;
        assert_ok(elem_sprites_update(sprites, &params));
        assert_ok(elem_sprites_position(sprites, 32, 36, at));
        assert_ok(elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, at, NULL, &flame));
        assert_ok(elem_fire_update(fire, &flame, 1));
        elem_view view = elem_sprites_view(sprites, 0, 0, WIDE, HIGH);
        target_clear(0, 0, 0);
        assert_ok(elem_fire_draw(fire, &view));
        double free_standing = image_mean(image_read(&target));
        sprite(0, 0, WIDE, HIGH, 0);
        assert_ok(elem_draw(el, &view));
        assert_above(free_standing, 0.01);
        assert_between(image_mean(image_read(&target)) / free_standing, 0.8, 1.01);
    }
}

static void mistakes_are_named(void **state) {
    framebuffer target = target_bytes(WIDE, HIGH);
    elem_sky_create(el, &(elem_sky_desc){.size = 16});
    mat4 projection;
    sprite(0, 0, WIDE, HIGH, 1);
    const float boxes[][4] = {{800, 450, 0, 1}, {320, 180, -1, 1}, {WIDE, HIGH, -1000, 1000}};
    for (int i = 0; i < 3; i++) {
        glm_ortho(0, boxes[i][0], boxes[i][1], 0, boxes[i][2], boxes[i][3], projection);
        elem_view view = elem_view_make(GLM_MAT4_IDENTITY[0], projection[0]);
        assert_refused(elem_draw(el, &view), "elem_sprites_view");
    }
    assert_true(pixel(image_read(&target), 5, 5)[0] == 0);

    mat4 above; /* a map of something flat is as thin, but no 2D library's */
    glm_lookat((vec3){0, 1, 0}, (vec3){0, 0, 0}, (vec3){0, 0, -1}, above);
    glm_ortho(-100, 100, -50, 50, 0, 2, projection);
    elem_view map = elem_view_make(above[0], projection[0]);
    assert_ok(elem_draw(el, &map));

    elem_sprites *sprites = elem_sprites_create(el, NULL);
    assert_refused(!elem_sprites_view(sprites, 0, 0, 0, 1).shows_sprites, "width");
    elem_view view = elem_sprites_view(sprites, 0, 0, WIDE, HIGH);
    target_make(WIDE, HIGH, GL_RGB8, GL_DEPTH24_STENCIL8, 0);
    assert_refused(elem_draw(el, &view), "no alpha");
    target = target_make(WIDE, HIGH, GL_RGBA8, 0, 0);
    sprite(0, 0, WIDE, HIGH, 1);
    assert_refused(elem_draw(el, &view), "depth buffer");
    assert_true(pixel(image_read(&target), 5, 5)[0] == 0);
}

RUN_TESTS(TEST(sky_fills_only_the_gaps), TEST(positions_show_at_their_pixels),
          TEST(a_fire_is_whole), TEST(mistakes_are_named))
