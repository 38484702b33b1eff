/* Until Dawn. Dodge the dragon's sweep and keep a brazier burning until the sun is up.
 * Arrow keys run, touching a brazier feeds it, and Enter starts again. */
#include "common/app.h"
#include "common/scene.h"

#include <stdio.h>

enum { BRAZIERS = 5 };
static const float night_seconds = 90, fuel_seconds = 24, run_speed = 6.5f;
static const vec3 brazier_tops[BRAZIERS] = {
    {-7, 0.9f, 10}, {7, 0.9f, 10}, {0, 0.9f, 8}, {-4, 0.9f, 15}, {4, 0.9f, 15}};

typedef enum outcome { PLAYING, BURNT, DARKNESS, DAWN } outcome;

typedef struct game {
    outcome outcome;
    float elapsed, health, fuel[BRAZIERS];
    vec3 player;
    elem_sweep breath;
    elem_bed coals[BRAZIERS];
    elem_flame flames[BRAZIERS];
} game;

typedef struct effects {
    elem_context *el;
    elem_sky *sky;
    elem_paving *paving;
    elem_beds *beds;
    elem_fire *fire;
    elem_decals *decals;
} effects;

static effects effects_open(void) {
    elem_context *el = elem_create(NULL);
    elem_fog_params mist = elem_fog_defaults();
    mist.visibility = 250;
    mist.scale_height = 4;
    mist.wisps = 0.6f;
    elem_fog_update(elem_fog_create(el, NULL), &mist);
    return (effects){el,
                     elem_sky_create(el, NULL),
                     elem_paving_create(el, NULL),
                     elem_beds_create(el, NULL),
                     elem_fire_create(el, NULL),
                     elem_decals_create(el, NULL)};
}

static game game_start(elem_context *el) {
    game g = {.health = 1, .player = {0, 0, 20.5f}, .breath = elem_sweep_defaults()};
    g.breath.period = 9;
    g.breath.use_sync_time = 1; /* so that it can speed up without a jump */
    for (int i = 0; i < BRAZIERS; i++) {
        elem_fire_preset(el, ELEM_FIRE_BRAZIER, brazier_tops[i], &g.coals[i], &g.flames[i]);
        g.fuel[i] = 1 - 0.12f * (float)i;
    }
    return g;
}

static void run(game *g, const app *a, float step) {
    vec3 way = {(float)(app_held(a, GLFW_KEY_RIGHT) - app_held(a, GLFW_KEY_LEFT)), 0,
                (float)(app_held(a, GLFW_KEY_DOWN) - app_held(a, GLFW_KEY_UP))};
    glm_vec3_normalize(way);
    glm_vec3_muladds(way, run_speed * step, g->player);
    g->player[0] = glm_clamp(g->player[0], -13, 13);
    g->player[2] = glm_clamp(g->player[2], 2, 21);
}

static void play(game *g, elem_context *el, const app *a, float step) {
    int burning = 0;
    for (int i = 0; i < BRAZIERS; i++) {
        if (g->outcome == PLAYING)
            g->fuel[i] = glm_vec3_distance(g->player, (float *)brazier_tops[i]) < 1.5f
                             ? 1
                             : g->fuel[i] - step / fuel_seconds;
        elem_fire_step(el, &g->coals[i], &g->flames[i], g->fuel[i] > 0, step);
        burning += g->fuel[i] > 0;
    }
    g->breath.sync_time += step * (1 + g->elapsed / night_seconds);
    if (g->outcome != PLAYING)
        return;
    run(g, a, step);
    g->elapsed += step;
    g->health =
        fminf(g->health + step * (0.03f - 2 * elem_sweep_flame(el, &g->breath, g->player)), 1);
    g->outcome = g->health <= 0                ? BURNT
                 : !burning                    ? DARKNESS
                 : g->elapsed >= night_seconds ? DAWN
                                               : PLAYING;
}

static void show_effects(const effects *e, const game *g) {
    elem_sky_params night = elem_sky_defaults();
    elem_sky_at_hour(&night, 4.4 + 2 * g->elapsed / night_seconds);
    elem_sky_update(e->sky, &night);

    elem_patch floor = elem_patch_defaults();
    floor.size[0] = floor.size[1] = 400;
    floor.sweep = g->breath;
    floor.heat_tau = 2.5f;
    elem_paving_update(e->paving, &floor, 1);

    elem_jet jet = elem_jet_defaults();
    jet.sweep = g->breath;
    elem_fire_update_jets(e->fire, &jet, 1);
    elem_fire_update(e->fire, g->flames, BRAZIERS);
    elem_beds_update(e->beds, g->coals, BRAZIERS);

    elem_decal shadow = elem_decal_defaults();
    glm_vec3_copy((float *)g->player, shadow.center);
    shadow.softness = 0.8f;
    elem_decals_update(e->decals, &shadow, 1);
}

static void show_things(const scene *s, const game *g) {
    static const material iron = {{0.06f, 0.06f, 0.06f}, 0.5f, PATTERN_PLAIN, {0}};
    static const material wall = {{0.45f, 0.4f, 0.34f}, 0.9f, PATTERN_MASONRY, {0}};
    static const material hide = {{0.1f, 0.22f, 0.1f}, 0.4f, PATTERN_MOTTLED, {0}};
    scene_shape(s, &s->box, (vec3){0, 2, -3}, (vec3){30, 2, 0.5f}, &wall);
    scene_shape(s, &s->sphere, (vec3){0, 2.2f, -0.8f}, (vec3){0.6f, 0.5f, 1}, &hide);
    scene_shape(s, &s->sphere, (vec3){0, 1.2f, -2.4f}, (vec3){1.2f, 1.5f, 1.3f}, &hide);
    for (int i = 0; i < BRAZIERS; i++) {
        float x = brazier_tops[i][0], z = brazier_tops[i][2], fuel = fmaxf(g->fuel[i], 0.001f);
        material gauge = {{0}, 1, PATTERN_PLAIN, {1 - fuel, fuel, 0.05f}};
        scene_shape(s, &s->cylinder, (vec3){x, 0.45f, z}, (vec3){0.33f, 0.45f, 0.33f}, &iron);
        scene_shape(s, &s->box, (vec3){x, 0.1f, z + 0.6f}, (vec3){0.6f * fuel, 0.04f, 0.04f},
                    &gauge);
    }
    /* The player glows blue when well and red when hurt. */
    material cloak = {{0.3f, 0.3f, 0.4f},
                      0.6f,
                      PATTERN_PLAIN,
                      {0.6f * (1 - g->health), 0.15f * g->health, 0.5f * g->health}};
    float x = g->player[0], z = g->player[2];
    scene_shape(s, &s->sphere, (vec3){x, 0.6f, z}, (vec3){0.32f, 0.6f, 0.32f}, &cloak);
    scene_shape(s, &s->sphere, (vec3){x, 1.38f, z}, (vec3){0.2f, 0.2f, 0.2f}, &cloak);
}

static void show_title(const app *a, const game *g) {
    static const char *const endings[] = {
        "Arrows run; feed the braziers", "Burnt! Enter tries again",
        "The last fire is out. Enter tries again", "Dawn! You win"};
    char title[128];
    snprintf(title, sizeof title, "Until Dawn: %.0f s left, health %.0f%%. %s",
             fmaxf(night_seconds - g->elapsed, 0), fmaxf(g->health, 0) * 100, endings[g->outcome]);
    if (a->window)
        glfwSetWindowTitle(a->window, title);
}

int main(int argc, char **argv) {
    app a;
    scene s;
    app_open(&a, "Until Dawn", argc, argv);
    effects e = effects_open();
    scene_open(&s, e.el);
    game g = game_start(e.el);
    for (int tick = 0; tick < fmin(a.time, night_seconds) * 60; tick++) /* --time, standing still */
        play(&g, e.el, &a, 1 / 60.0f);

    app_measure(&a, e.el);
    while (app_frame(&a)) {
        if (app_pressed(&a, GLFW_KEY_ENTER))
            g = game_start(e.el);
        elem_set_time(e.el, a.time);
        play(&g, e.el, &a, fminf((float)a.step, 0.1f));
        app_look(&a, (vec3){g.player[0] * 0.3f, 10, 29}, (vec3){g.player[0] * 0.3f, 0, 11});
        elem_view view = app_view(&a);
        show_effects(&e, &g);
        scene_begin(&s, e.el, &view);
        show_things(&s, &g);
        elem_draw(e.el, &view);
        show_title(&a, &g);
    }
    scene_close(&s);
    elem_destroy(e.el);
    app_close(&a);
    return 0;
}
