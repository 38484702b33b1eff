/* Every effect in one host. --scene takes noon, night or a weather preset's name. */
#include "common/yard.h"

#include <stdio.h>

static const char keys[] = "W A S D Q E fly, Shift is faster, the right button turns\n"
                           "Left and Right: time of day   Up and Down: fog   Tab: the next weather "
                           "  Space: douse or light\n"
                           "1 sky   2 fog   3 paving   4 coals   5 fire   6 decals\n";

typedef struct controls {
    double hour, blend;
    int hidden[6], doused, kind;
    elem_weather from, now;
} controls;

static void change_weather(controls *c, yard *y, int next, double step) {
    if (next) {
        c->from = c->kind < 0 ? elem_weather_preset(ELEM_WEATHER_CLEAR) : c->now;
        c->kind = (c->kind + 1) % ELEM_WEATHER_KINDS;
        c->blend = 0;
        printf("%s\n", elem_weather_name(c->kind));
    }
    if (c->kind >= 0 && c->blend < 1) {
        elem_weather to = elem_weather_preset(c->kind);
        c->blend = fmin(c->blend + step / 4, 1);
        c->now = elem_weather_blend(&c->from, &to, (float)c->blend);
        yard_set_weather(y, &c->now);
    }
}

static void obey(controls *c, yard *y, const app *a) {
    const void *effects[6] = {y->sky, y->fog, y->paving, y->beds, y->fire, y->decals};
    for (int i = 0; i < 6; i++)
        elem_enable(y->el, effects[i], !(c->hidden[i] ^= app_pressed(a, '1' + i)));
    c->hour += a->step * (app_held(a, GLFW_KEY_RIGHT) - app_held(a, GLFW_KEY_LEFT));
    yard_set_hour(y, c->hour);
    double thinner = exp(a->step * (app_held(a, GLFW_KEY_DOWN) - app_held(a, GLFW_KEY_UP)));
    y->mist.visibility = glm_clamp(y->mist.visibility * (float)thinner, 5, 1e5f);
    y->bank.density = fminf(8 / y->mist.visibility, 0.02f);
    c->doused ^= app_pressed(a, GLFW_KEY_SPACE);
    for (int i = 0; i < YARD_BRAZIERS; i++)
        elem_fire_step(y->el, &y->coals[i], &y->flames[i], !c->doused, (float)a->step);
    change_weather(c, y, app_pressed(a, GLFW_KEY_TAB), a->step);
}

int main(int argc, char **argv) {
    app a;
    yard y;
    app_open(&a, "courtyard", argc, argv);
    app_look(&a, yard_eye, yard_at);
    yard_open(&y, ELEM_QUALITY_MEDIUM);
    controls c = {.hour = app_scene_is(&a, "noon")    ? 12
                          : app_scene_is(&a, "night") ? 23
                                                      : YARD_DUSK,
                  .blend = 1,
                  .kind = -1};
    for (int kind = 0; kind < ELEM_WEATHER_KINDS; kind++)
        if (app_scene_is(&a, elem_weather_name(kind))) {
            c.now = elem_weather_preset(c.kind = kind);
            yard_set_weather(&y, &c.now);
        }
    if (a.window)
        fputs(keys, stdout);

    app_measure(&a, y.el);
    while (app_frame(&a)) {
        obey(&c, &y, &a);
        yard_update(&y, a.time);
        elem_view view = app_view(&a);
        yard_draw(&y, &view);
        elem_draw(y.el, &view);
    }
    yard_close(&y);
    app_close(&a);
    return 0;
}
