/* examples/jam, played with injected keys. Every step goes to the effects, and a few are drawn. */
#include "common/app.h"
#include "jam/look.h"
#include "support/support.h"

static game g;
static effects fx;

static void step(const char *keys) {
    game_step(&g, keys);
    effects_follow(&fx, &g);
}

static void hold(int key, float seconds) {
    char keys[GLFW_KEY_LAST + 1] = {0};
    keys[key] = 1;
    for (float until = g.time + seconds; g.time < until;)
        step(keys);
}

static image draw(void) {
    framebuffer target = target_bytes(128, 72);
    look_draw(&g, &fx, 128, 72, 0);
    assert_string_equal(elem_last_error(fx.el), "");
    return image_read(&target);
}

/* The share of the pixels in the HUD's gold. */
static double gold(image picture) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count +=
            glm_vec3_distance(picture.rgba + 4 * i, (vec3){1, 0xb0 / 255.0f, 0x40 / 255.0f}) < 1e-3;
    return (double)count / (picture.width * picture.height);
}

static double banner(image picture) {
    return gold(image_crop(picture, 40, 50, 48, 9));
}

static void keys_run_throw_and_kick(void) {
    game_start(&g);
    hold('D', 1);
    assert_near(g.player.at[2], 10, 0.3);
    hold(GLFW_KEY_SPACE, 4);
    assert_int_equal(g.ball_count, FULL_TORCH); /* away from the fire it does not refill */
    assert_above(g.boom_count, FULL_TORCH - 0.5);
    hold(GLFW_KEY_LEFT, 1.1f);
    hold(0, 1.1f);
    assert_near(g.torch, FULL_TORCH, 0);

    game_start(&g);
    glm_vec3_copy((vec3){3, 0, 3}, g.barrels[0].body.at);
    hold('W', 0.3f);
    hold(0, 1.5f);
    assert_above(g.barrels[0].body.at[0], 8);
}

static void a_player_who_hides_loses(void) {
    game_start(&g);
    hold('S', 1);
    assert_int_equal(elem_decals_ring_count(fx.scorches), 0); /* of the game before */
    image night = draw();
    assert_near(banner(night), 0, 0);
    while (g.outcome == PLAYING)
        hold(0, 1);
    hold(0, 3);
    image lost = draw();
    assert_int_equal(g.outcome, LOST);
    assert_between(g.time, 15, NIGHT / 2);
    assert_above(banner(lost), 0.1);
    assert_below(image_mean(image_crop(lost, 0, 0, 128, 40)),
                 0.8 * image_mean(image_crop(night, 0, 0, 128, 40)));
}

static void a_player_who_fights_sees_the_dawn(void) {
    int barrels = 0, seen = 0;
    game_start(&g);
    hold(0, 0.1f);
    image night = draw(), flash = {0};
    while (g.outcome == PLAYING) {
        char keys[GLFW_KEY_LAST + 1] = {0};
        game_press_keys(&g, keys);
        step(keys);
        for (; seen < g.boom_count; seen++)
            barrels += g.booms[seen % BOOMS].is_barrel;
        if (barrels && !flash.rgba)
            flash = draw();
    }
    hold(0, 6);
    image dawn = draw();
    assert_int_equal(g.outcome, WON);
    assert_above(barrels, 5);
    assert_above(g.score, 500);
    assert_int_equal(elem_decals_ring_count(fx.scorches), g.boom_count);
    assert_above(image_mean(flash), 1.2 * image_mean(night));
    assert_above(banner(dawn), 0.1);
    assert_above(image_mean(dawn), 1.5 * image_mean(night));
}

/* One context for all three, as its shaders take most of the time. */
static void the_game_is_lost_and_won(void **state) {
    look_open();
    effects_open(&fx);
    keys_run_throw_and_kick();
    a_player_who_hides_loses();
    a_player_who_fights_sees_the_dawn();
    elem_destroy(fx.el);
}

RUN_TESTS(TEST(the_game_is_lost_and_won))
