/* Every built-in shape and blend. `--scene many` draws 100,000 marks, still in one draw. */
#include "common/app.h"
#include "common/sun_shadow.h"

#include <stdlib.h>

static elem_decal mark(elem_decal_shape shape, vec3 point, vec3 normal, float size) {
    elem_decal decal = elem_decal_from_hit(point, normal, size);
    elem_decal_style(&decal, shape);
    return decal;
}

static elem_decal painted(elem_decal decal, float red, float green, float blue) {
    decal.blend = ELEM_DECAL_PAINT;
    glm_vec3_copy((vec3){red, green, blue}, decal.color);
    return decal;
}

static size_t gallery(const elem_context *el, elem_decal *items) {
    size_t count = 0;
    for (int i = -40; i <= 40; i++) {
        elem_decal line = painted(elem_decal_at(el, (vec3){i * 2.4f, 0, 2.2f}), 0.75f, 0.75f, 0.7f);
        line.shape = ELEM_DECAL_RECTANGLE;
        line.softness = 0;
        glm_vec3_copy((vec3){0.7f, 0.07f, 0.05f}, line.half_extents);
        items[count++] = line;
    }
    items[count++] = mark(ELEM_DECAL_CRACK, (vec3){-2.3f, 1.6f, -2}, GLM_ZUP, 2.4f);
    items[count++] = mark(ELEM_DECAL_SPLAT, (vec3){1.5f, 1.5f, -2}, GLM_ZUP, 1.7f);
    items[count++] =
        painted(mark(ELEM_DECAL_SPLAT, (vec3){2.7f, 1.9f, -2}, GLM_ZUP, 1.2f), 0.01f, 0.09f, 0.35f);
    items[count++] =
        painted(mark(ELEM_DECAL_SPLAT, (vec3){2.6f, 0.8f, -0.2f}, (vec3){-0.4f, 0.6f, 0.8f}, 1),
                0.5f, 0.25f, 0.01f);
    for (int i = 0; i < 7; i++)
        items[count++] =
            mark(ELEM_DECAL_BULLET_HOLE,
                 (vec3){-0.9f + 0.22f * i, 1.5f + 0.45f * sinf(i * 2.4f), -2}, GLM_ZUP, 0.3f);
    items[count++] = mark(ELEM_DECAL_SCORCH, (vec3){-1.6f, 0, 0.6f}, GLM_YUP, 2.8f);
    items[count++] = mark(ELEM_DECAL_PUDDLE, (vec3){1.7f, 0, 0.9f}, GLM_YUP, 3.6f);
    items[count] = mark(ELEM_DECAL_CRACK, (vec3){-0.1f, 0, -0.9f}, GLM_YUP, 2);
    items[count++].blend = ELEM_DECAL_GLOW;
    return count;
}

static size_t many(elem_decal *items, size_t count) {
    static const vec3 paints[] = {{0.35f, 0.01f, 0.01f},
                                  {0.01f, 0.09f, 0.35f},
                                  {0.55f, 0.28f, 0.01f},
                                  {0.01f, 0.22f, 0.14f},
                                  {0.5f, 0.5f, 0.47f}};
    for (size_t i = 0; i < count; i++) {
        float turn = (float)fmod(i * 2.399963, 2 * GLM_PI), radius = 0.25f * sqrtf((float)i);
        vec3 point = {radius * cosf(turn), 0, radius * sinf(turn)};
        items[i] = mark(ELEM_DECAL_SPLAT, point, GLM_YUP, 0.6f + 0.15f * (i % 7));
        glm_vec3_copy((float *)paints[items[i].seed % 5], items[i].color);
        items[i].half_extents[2] = 0.02f;
    }
    return count;
}

static void draw_yard(const scene *s, int with_wall) {
    static const material asphalt = {.albedo = {0.11f, 0.11f, 0.115f}, 0.9f, PATTERN_MOTTLED, {0}};
    static const material plaster = {.albedo = {0.36f, 0.33f, 0.28f}, 0.8f, PATTERN_MOTTLED, {0}};
    scene_shape(s, &s->box, (vec3){0, -1, 0}, (vec3){500, 1, 500}, &asphalt);
    scene_shape(s, &s->sphere, (vec3){2.8f, 0.5f, -0.6f}, (vec3){0.5f, 0.5f, 0.5f}, &plaster);
    if (with_wall)
        scene_shape(s, &s->box, (vec3){0, 1.4f, -2.2f}, (vec3){4, 1.4f, 0.2f}, &plaster);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "decals", argc, argv);
    int is_many = app_scene_is(&a, "many");
    app_look(&a, is_many ? (vec3){0, 2.6f, 7} : (vec3){0.6f, 1.7f, 4.7f}, (vec3){0.3f, 0.45f, 0});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky_params air = elem_sky_defaults();
    elem_sky_at_hour(&air, app_scene_is(&a, "dusk") ? 18.1 : 15);
    elem_sky_update(elem_sky_create(el, NULL), &air);
    elem_decals *decals = elem_decals_create(el, NULL);
    elem_decals_set_params(decals, &(elem_decals_params){.mirrors_scene = 1});
    elem_decal *items = malloc(100000 * sizeof *items);
    elem_decals_update(decals, items, is_many ? many(items, 100000) : gallery(el, items));
    free(items);
    scene s;
    scene_open(&s, el);
    sun_shadow shadow;
    sun_shadow_open(&shadow, 1024, 2);

    while (app_frame(&a)) {
        elem_set_time(el, a.time);
        elem_view view = app_view(&a);
        while (sun_shadow_pass(&shadow, &s, el, &view, 25))
            draw_yard(&s, !is_many);
        scene_begin(&s, el, &view);
        draw_yard(&s, !is_many);
        elem_draw(el, &view);
    }
    sun_shadow_close(&shadow);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
