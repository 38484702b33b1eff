/* Blasts, fireballs and aimed jets. 1 to 5 set off a preset, F throws a fireball, and N changes
 * between day and night. Scenes: day (the default), night, strip, fireball, jets. */
#include "common/app.h"
#include "common/scene.h"

static const material earth = {{0.2f, 0.17f, 0.13f}, 0.95f, PATTERN_MOTTLED, {0}};
static const material stone = {{0.35f, 0.34f, 0.32f}, 0.9f, PATTERN_MOTTLED, {0}};

static void set_off(elem_context *el, elem_fire *fire, elem_decals *decals, elem_blast_kind kind) {
    elem_blast blast = elem_blast_preset(el, kind, GLM_VEC3_ZERO);
    if (kind == ELEM_BLAST_MUZZLE_FLASH) {
        glm_vec3_copy((vec3){0, 2, 15}, blast.position);
        blast.direction[0] = 1;
    }
    elem_fire_add_blast(fire, &blast);
    if (kind == ELEM_BLAST_GRENADE || kind == ELEM_BLAST_FUEL)
        elem_blast_scorch(el, decals, &blast);
}

/* The host moves it. Its velocity and acceleration tell the library where it has been. */
static elem_flame fireball(elem_context *el, double thrown, double now) {
    float t = (float)fmin(now - thrown, 1.3);
    elem_flame ball;
    elem_fire_preset(el, ELEM_FIRE_FIREBALL, GLM_VEC3_ZERO, NULL, &ball);
    glm_vec3_copy((vec3){-12 + 15 * t, 0.6f + 6 * t - 4.9f * t * t, 9}, ball.position);
    glm_vec3_copy((vec3){15, 6 - 9.8f * t, 0}, ball.velocity);
    ball.acceleration[1] = -9.8f;
    ball.birth = thrown;
    ball.end = thrown + 1.3;
    return ball;
}

/* A flamethrower that splashes on the wall, and a jet straight up. */
static void add_jets(elem_context *el, elem_fire *fire) {
    elem_jet jets[2] = {elem_jet_at(el, (vec3){3.5f, -0.8f, -2}),
                        elem_jet_at(el, (vec3){1, -2, -3})};
    glm_vec3_copy((vec3){1, 0.1f, 0}, jets[0].direction);
    jets[0].stop_point[0] = 7.7f;
    jets[0].stop_normal[0] = -1;
    jets[1].direction[1] = 1;
    jets[1].length = 4;
    glm_vec3_copy((vec3){0.25f, 0.9f, 3}, jets[1].color);
    elem_fire_update_jets(fire, jets, 2);
}

static void draw(elem_context *el, scene *s, const app *a) {
    elem_view view = app_view(a);
    scene_begin(s, el, &view);
    scene_shape(s, &s->box, (vec3){0, -1, 0}, (vec3){2000, 1, 2000}, &earth);
    scene_shape(s, &s->box, (vec3){8, 2, -2}, (vec3){0.3f, 2, 3}, &stone);
    for (int i = 0; i < 3; i++)
        scene_shape(s, &s->box, (vec3){-3 - 1.4f * i, 0.5f, 3 - 4.0f * i}, (vec3){0.5f, 0.5f, 0.5f},
                    &stone);
    if (app_scene_is(a, "jets")) /* the flamethrower's post */
        scene_shape(s, &s->box, (vec3){3.45f, 0.63f, -2}, (vec3){0.07f, 0.63f, 0.07f}, &stone);
    elem_draw(el, &view);
}

/* Nothing is simulated, so six moments of one blast are six views with six clocks. */
static void draw_strip(elem_context *el, scene *s, const app *a) {
    elem_set_wind(el, &(elem_wind){{0, 0, 0}, 0});
    static const double moments[6] = {0.03, 0.25, 0.7, 1.3, 1.9, 3.2};
    for (int i = 0; i < 6; i++) {
        glViewport(i * a->screen.width / 6, 0, a->screen.width / 6 - 3, a->screen.height);
        elem_set_time(el, moments[i]);
        draw(el, s, a);
    }
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "blasts", argc, argv);
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky *sky = elem_sky_create(el, NULL);
    elem_fire *fire = elem_fire_create(el, NULL);
    elem_decals *decals = elem_decals_create(el, NULL);
    scene s;
    scene_open(&s, el);
    int strip = app_scene_is(&a, "strip"), day = 1;
    double thrown = ELEM_NEVER;
    if (app_scene_is(&a, "fireball")) {
        app_look(&a, (vec3){3.4f, 1.5f, 12.4f}, (vec3){0.9f, 1.6f, 9});
        thrown = day = 0;
    } else if (app_scene_is(&a, "jets")) {
        app_look(&a, (vec3){2, 1.8f, 5}, (vec3){4.6f, 1.9f, -2});
        add_jets(el, fire);
        day = 0;
    } else {
        app_look(&a, (vec3){0, 2.2f, strip ? 21 : 17}, (vec3){0, strip ? 7 : 4.5f, 0});
        set_off(el, fire, decals, ELEM_BLAST_FUEL);
        day = !app_scene_is(&a, "night");
    }

    while (app_frame(&a)) {
        elem_set_time(el, a.time);
        day ^= app_pressed(&a, 'N');
        elem_sky_params air = elem_sky_defaults();
        elem_sky_at_hour(&air, day ? 15.5 : 19.8);
        elem_sky_update(sky, &air);
        for (int kind = 0; kind <= ELEM_BLAST_SMOKE_GRENADE; kind++)
            if (app_pressed(&a, '1' + kind))
                set_off(el, fire, decals, (elem_blast_kind)kind);
        if (app_pressed(&a, 'F'))
            thrown = a.time;
        elem_flame ball = fireball(el, fmin(thrown, a.time), a.time);
        elem_fire_update(fire, &ball, a.time >= thrown && !elem_flame_is_gone(el, &ball));
        if (strip)
            draw_strip(el, &s, &a);
        else
            draw(el, &s, &a);
    }
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
