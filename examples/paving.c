/* Flagstones, and what fire does to them. Scenes: sweep, close, horizon, strokes, floor. */
#include "common/app.h"
#include "common/scene.h"

/* A spiral that is drawn in four seconds, again every twelve, over three marks that are older. */
static void burn_spiral(const elem_context *el, elem_paving *paving, double time) {
    enum { STEPS = 64, BLASTS = 3 };
    elem_stroke strokes[STEPS + BLASTS];
    double start = 12 * floor(time / 12);
    for (int i = 0; i < STEPS; i++) {
        strokes[i] = elem_stroke_at(el, GLM_VEC3_ZERO);
        for (int end = 0; end < 2; end++) {
            float angle = 1.7f * sqrtf((float)(i + end)), radius = 0.36f * angle;
            glm_vec3_copy((vec3){radius * cosf(angle), 0, radius * sinf(angle)},
                          end ? strokes[i].to : strokes[i].from);
        }
        strokes[i].duration = 4.0f / STEPS;
        strokes[i].when = start + i * strokes[i].duration;
    }
    for (int i = 0; i < BLASTS; i++) {
        elem_stroke *blast = &strokes[STEPS + i];
        *blast = elem_stroke_at(el, (vec3){-8 + 7.5f * i, 0, i == 1 ? -9 : -3});
        blast->width = 3.5f;
        blast->when = start - 9 * i * i;
    }
    elem_paving_set_strokes(paving, strokes, STEPS + BLASTS);
}

/* Rolling ground, 80 m square. */
static void hill_point(float u, float v, vec3 out) {
    float x = 80 * v - 40, z = 80 * u - 30;
    glm_vec3_copy((vec3){x, 0.9f * sinf(0.35f * x + 1) * cosf(0.3f * z) - 0.1f * z, z}, out);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "paving", argc, argv);
    int close_up = app_scene_is(&a, "close"), horizon = app_scene_is(&a, "horizon");
    int strokes = app_scene_is(&a, "strokes"), own_floor = app_scene_is(&a, "floor");
    if (close_up)
        app_look(&a, (vec3){0.3f, 0.33f, 0.45f}, (vec3){0, 0, 0});
    else if (horizon)
        app_look(&a, (vec3){0, 1.7f, 0}, (vec3){-3, 0, -6});
    else if (strokes)
        app_look(&a, (vec3){0, 6.5f, 8.5f}, (vec3){0, 0, 0});
    else
        app_look(&a, (vec3){-6, 5, 21}, (vec3){0, 0, 11});

    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky_params air = elem_sky_defaults();
    elem_sky_at_hour(&air, close_up || horizon ? 16.6 : 18.05);
    elem_sky_update(elem_sky_create(el, NULL), &air);
    elem_paving *paving = elem_paving_create(el, NULL);
    elem_patch patch = elem_patch_at(el, GLM_VEC3_ZERO);
    patch.size[0] = patch.size[1] = 8000;
    patch.sweep.enabled = !close_up && !horizon && !strokes;
    patch.light = 1;
    patch.scorch_only = own_floor;
    elem_paving_update(paving, &patch, 1);
    scene s;
    scene_open(&s, el);
    mesh hills = mesh_surface(96, 96, hill_point);
    const material clay = {.albedo = {0.45f, 0.33f, 0.22f}, 0.9f, PATTERN_MOTTLED, {0}};

    while (app_frame(&a)) {
        elem_view view = app_view(&a);
        elem_set_time(el, a.time);
        if (strokes)
            burn_spiral(el, paving, a.time);
        if (own_floor) {
            scene_begin(&s, el, &view);
            scene_draw(&s, &hills, GLM_MAT4_IDENTITY, &clay);
        }
        elem_draw(el, &view);
    }
    mesh_free(&hills);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
