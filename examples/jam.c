/* Until Dawn. Trolls are coming to stamp out the fire, and sunlight turns them to stone.
 * WASD or the arrows run and kick barrels, Space throws a fireball, and Enter starts.
 *
 *   jam/rules.c    the game, with no graphics      jam/look.c    its scenery, actors and HUD
 *   jam/effects.c  every call to elements.h        jam/shapes.c  a flat-coloured renderer */
#include "common/app.h"
#include "jam/effects.h"
#include "jam/look.h"

static game g;
static effects fx;

/* Until Enter is pressed, the game plays itself. */
static void tick(const app *a, int is_demo) {
    char keys[sizeof a->held] = {0};
    if (is_demo)
        game_press_keys(&g, keys);
    game_step(&g, is_demo ? keys : a->held);
    effects_follow(&fx, &g);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "Until Dawn", argc, argv);
    look_open();
    effects_open(&fx);
    app_measure(&a, fx.el);
    game_start(&g);
    int is_demo = 1;
    double owed = fmin(a.time, 2 * NIGHT) + STEP; /* seconds that are yet to be played */

    while (app_frame(&a)) {
        if (app_pressed(&a, GLFW_KEY_ENTER)) {
            game_start(&g);
            is_demo = 0;
        }
        owed += fmin(a.step, 0.25);
        while (owed > 0) {
            tick(&a, is_demo);
            owed -= STEP;
        }
        look_draw(&g, &fx, a.screen.width, a.screen.height, is_demo && a.window);
    }
    elem_destroy(fx.el);
    app_close(&a);
    return 0;
}
