/* A 2D game whose sprites write no depth, with a sky, weather and a fire.
 * --scene day, night or storm is side-on; above, above_night or above_storm is top-down. */
#include "common/app.h"

#include <string.h>

enum { WIDE = 320, HIGH = 180, GROUND = 148 }; /* the game's pixels */
static float camera_x;

/* The game's whole renderer. */
static void sprite(const app *a, int x, int y, int width, int height, int rgb) {
    float across = (float)a->screen.width / WIDE, down = (float)a->screen.height / HIGH;
    int left = (int)((x - camera_x) * across), bottom = (int)((HIGH - y - height) * down);
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, bottom, (int)((x + width - camera_x) * across) - left,
              (int)((HIGH - y) * down) - bottom);
    glClearColor((rgb >> 16) / 255.0f, (rgb >> 8 & 255) / 255.0f, (rgb & 255) / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

static void pine(const app *a, int x, int foot, int tiers) {
    sprite(a, x - 2, foot - 12, 4, 12, 0x5e4230);
    for (int i = 0; i < 3 * tiers; i++) {
        int half = 2 * (tiers - i / 3) + 5 - 3 * (i % 3);
        sprite(a, x - half, foot - 14 - 4 * i, 2 * half, 4, i % 3 ? 0x4a8244 : 0x35603c);
    }
}

static void draw_sprites(const app *a, int from_above) {
    sprite(a, -WIDE, from_above ? 0 : GROUND, 3 * WIDE, HIGH, 0x789a48);
    sprite(a, -WIDE, GROUND + 5, 3 * WIDE, from_above ? 14 : HIGH, 0x9a7650);
    for (int i = 0; i < 90; i++)
        sprite(a, i * 53 % 640 - 160, GROUND + 7 + i * 7 % (from_above ? 10 : 24), 4, 2, 0x7a5a3c);
    sprite(a, 60, GROUND - 40, 72, 40, 0xeadfc8);
    for (int i = 0; i < 7; i++)
        sprite(a, 54 + 6 * i, GROUND - 44 - 4 * i, 84 - 12 * i, 4, i & 1 ? 0xb0533a : 0x9c4630);
    sprite(a, 106, GROUND - 28, 15, 28, 0x5e4230);
    sprite(a, 72, GROUND - 30, 16, 14, 0x56677c);
    for (int i = 0; i < 4; i++)
        pine(a, (int[]){24, 228, 262, 300}[i], GROUND - from_above * (i * 37 % 80), 4 + i % 3);
    sprite(a, 190, GROUND - 9, 7, 9, 0x38383c);
    sprite(a, 189, GROUND - 19, 9, 10, 0xc8452f);
    sprite(a, 190, GROUND - 26, 7, 7, 0xe8b890);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "sprites", argc, argv);
    const char *name = a.scene ? a.scene : "";
    int from_above = strstr(name, "above") != NULL, storm = strstr(name, "storm") != NULL;
    elem_weather weather =
        elem_weather_preset(storm ? ELEM_WEATHER_RAIN : ELEM_WEATHER_PARTLY_CLOUDY);
    weather.wind_speed = 1.5f;

    elem_context *el = elem_create(NULL);
    elem_outdoors *outdoors = elem_outdoors_create(el, NULL);
    elem_sprites_params params = elem_sprites_defaults();
    params.layout = from_above ? ELEM_SPRITES_TOP_DOWN : ELEM_SPRITES_SIDE_ON;
    params.pixels_per_meter = 20;
    params.ground = GROUND;
    elem_sprites *sprites = elem_sprites_create(el, &params);

    elem_flame flame;
    float hearth[3];
    elem_sprites_position(sprites, 166, GROUND, hearth);
    elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, hearth, NULL, &flame);
    elem_fire_update(elem_fire_create(el, NULL), &flame, 1);
    app_measure(&a, el);

    while (app_frame(&a)) {
        camera_x += (app_held(&a, GLFW_KEY_D) - app_held(&a, GLFW_KEY_A)) * 80 * (float)a.step;
        glClearColor(0, 0, 0, 0); /* the sky shows where alpha stays 0 */
        glClear(GL_COLOR_BUFFER_BIT);
        draw_sprites(&a, from_above);

        elem_set_time(el, a.time);
        elem_outdoors_update(outdoors, strstr(name, "night") ? 22 : 14, &weather);
        elem_view view = elem_sprites_view(sprites, camera_x, 0, WIDE, HIGH);
        elem_draw(el, &view);
    }
    elem_destroy(el);
    app_close(&a);
    return 0;
}
