/* Fires. Space douses and lights them, and N changes between night and day.
 * Scenes: campfire (the default), doused, presets, day, jet, many. */
#include "common/app.h"
#include "common/fire_props.h"

enum { MOST = 10000 };
static elem_fire_kind kinds[MOST];
static elem_bed coals[MOST];
static elem_flame flames[MOST];
static elem_jet jet; /* its sweep is not enabled until add_jet */
static int count;

static void add_fire(elem_context *el, elem_fire_kind kind, vec3 position) {
    kinds[count] = kind;
    elem_fire_preset(el, kind, position, &coals[count], &flames[count]);
    count++;
}

/* One sweep goes to both the jet and the paving. */
static void add_jet(elem_context *el, elem_fire *fire) {
    elem_patch yard = elem_patch_at(el, GLM_VEC3_ZERO);
    jet = elem_jet_at(el, GLM_VEC3_ZERO);
    yard.sweep = jet.sweep;
    yard.size[0] = yard.size[1] = 4000;
    elem_fire_update_jets(fire, &jet, 1);
    elem_paving_update(elem_paving_create(el, NULL), &yard, 1);
}

static void set_up(app *a, elem_context *el, elem_fire *fire) {
    if (app_scene_is(a, "jet")) {
        app_look(a, (vec3){13, 3.6f, 3}, (vec3){0, 1.2f, 7.8f});
        add_jet(el, fire);
    } else if (app_scene_is(a, "many")) {
        app_look(a, (vec3){0, 3.5f, 7}, (vec3){0, 0, -14});
        for (int i = 0; i < MOST; i++) {
            float angle = i * 2.39996f, radius = 3 * sqrtf((float)i);
            add_fire(el, i % 97 == 20 ? ELEM_FIRE_BONFIRE : ELEM_FIRE_CAMPFIRE,
                     (vec3){radius * cosf(angle), 0, radius * sinf(angle)});
        }
    } else if (app_scene_is(a, "presets") || app_scene_is(a, "day")) {
        vec3 places[] = {{-0.36f, 1.15f, 3.35f},
                         {-0.62f, 1.2f, 2.1f},
                         {-0.25f, 0.75f, 0.7f},
                         {0.8f, 0, 0.6f},
                         {4.2f, 0, -4}};
        app_look(a, (vec3){0, 1.3f, 4}, (vec3){0, 1.15f, 0});
        for (int kind = ELEM_FIRE_CANDLE; kind <= ELEM_FIRE_BONFIRE; kind++)
            add_fire(el, (elem_fire_kind)kind, places[kind]);
    } else {
        app_look(a, (vec3){0, 0.62f, 1.2f}, (vec3){0, 0.4f, 0});
        add_fire(el, ELEM_FIRE_CAMPFIRE, (vec3){0, 0, 0});
    }
}

static void draw_host(elem_context *el, const scene *s, const fire_props *props) {
    const material earth = {{0.13f, 0.11f, 0.09f}, 0.95f, PATTERN_MOTTLED, {0}};
    vec3 axis;
    if (!jet.sweep.enabled)
        scene_shape(s, &s->box, (vec3){0, -1, 0}, (vec3){2000, 1, 2000}, &earth);
    else if (elem_sweep_axis(el, &jet.sweep, axis) == ELEM_OK)
        fire_props_draw_spout(props, s, jet.sweep.mouth, axis);
    if (count == 1)
        fire_props_draw_clearing(props, s);
    for (int i = 0; i < count && i < 100; i++)
        fire_props_draw(props, s, kinds[i], flames[i].position);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "fire", argc, argv);
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky *sky = elem_sky_create(el, NULL);
    elem_beds *beds = elem_beds_create(el, NULL);
    elem_fire *fire = elem_fire_create(el, NULL);
    scene s;
    fire_props props;
    scene_open(&s, el);
    fire_props_open(&props);
    set_up(&a, el, fire);
    int lit = !app_scene_is(&a, "doused"), day = app_scene_is(&a, "day");
    if (!lit)
        elem_fire_step(el, coals, flames, 0, 13);

    while (app_frame(&a)) {
        lit ^= app_pressed(&a, GLFW_KEY_SPACE);
        day ^= app_pressed(&a, 'N');
        elem_sky_params air = elem_sky_defaults();
        elem_sky_at_hour(&air, day ? 15 : jet.sweep.enabled ? 18.4 : 22);
        elem_sky_update(sky, &air);
        elem_set_exposure(el, 0, day || app_scene_is(&a, "doused") ? 0 : -1.2f);
        for (int i = 0; i < count; i++)
            elem_fire_step(el, &coals[i], &flames[i], lit, (float)a.step);
        elem_set_time(el, a.time);
        elem_beds_update(beds, coals, count);
        elem_fire_update(fire, flames, count);
        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        draw_host(el, &s, &props);
        elem_draw(el, &view);
    }
    fire_props_close(&props);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
