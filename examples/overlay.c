/* Marks that stay, and a log that replays them. A click throws paint at the floor, R held winds the
 * marks back, and a click during that starts a new history. --scene shapes shows what is built in,
 * and --scene paint lays the marks on dark asphalt as lit paint.
 */
#include "common/app.h"
#include "common/scene.h"

enum { TICKS_A_SECOND = 10 };
static elem_context *el;

static elem_overlay_mark mark_at(elem_mark_shape shape, float x, float z, float size,
                                 const vec3 color, uint32_t seed) {
    elem_overlay_mark mark = elem_overlay_mark_at(el, (vec3){x, 0, z});
    mark.shape = shape;
    mark.seed = seed;
    mark.half_size[0] = mark.half_size[1] = size / 2;
    mark.half_size[0] *= shape == ELEM_MARK_FOOTPRINT || shape == ELEM_MARK_TREAD ? 0.42f : 1;
    glm_vec3_copy((float *)color, mark.color);
    return mark;
}

static elem_overlay_mark splat_at(float x, float z, uint32_t seed) {
    static const vec3 paints[] = {{0.7f, 0.02f, 0.02f}, {0.02f, 0.2f, 0.75f}, {0.95f, 0.6f, 0.02f}};
    return mark_at(ELEM_MARK_SPLAT, x, z, 0.9f + 0.15f * (seed % 4), paints[seed % 3], seed);
}

/* One tick of a game: a cart circles, someone walks, and now and then something bursts. */
static void play(elem_overlay *floor, uint32_t tick) {
    static const vec3 rubber = {0.06f, 0.055f, 0.05f}, mud = {0.1f, 0.055f, 0.025f};
    elem_overlay_mark marks[4];
    size_t count = 0;
    float t = tick % 60, turn = 1.2f + t * 0.04f, x = 3.4f * sinf(tick * 2.4f);
    for (int wheel = 0; wheel < 2 && tick < 60; wheel++) {
        float radius = 6 + 1.1f * wheel;
        marks[count] = mark_at(ELEM_MARK_TREAD, radius * cosf(turn) + 2.5f,
                               2.6f - radius * sinf(turn), radius * 0.04f, rubber, tick);
        marks[count].half_size[0] = 0.11f;
        glm_vec3_copy((vec3){sinf(turn), 0, cosf(turn)}, marks[count++].up);
    }
    if (tick % 3 == 0 && tick < 60) {
        marks[count] = mark_at(ELEM_MARK_FOOTPRINT, sinf(t * 0.09f) + (tick % 2) * 0.22f,
                               3.6f - t * 0.14f, 0.32f, mud, tick);
        glm_vec3_copy((vec3){0.6f * cosf(t * 0.09f), 0, -1}, marks[count++].up);
    }
    if (tick % 31 == 20)
        marks[count++] = mark_at(ELEM_MARK_SCORCH, x, -0.2f - tick % 3, 2.6f, mud, tick);
    else if (tick % 5 == 1 || tick % 7 == 0)
        marks[count++] = splat_at(x + 0.8f * sinf(tick), 3 * sinf(tick * 0.37f) - 0.5f, tick);
    elem_overlay_add(floor, tick, marks, count);
}

static void show_shapes(elem_overlay *floor) {
    static const vec3 colors[] = {
        {0.02f, 0.2f, 0.75f},  {0.95f, 0.6f, 0.02f}, {0.03f, 0.4f, 0.1f},   {0.05f, 0.05f, 0.05f},
        {0.1f, 0.055f, 0.02f}, {0.6f, 0.02f, 0.02f}, {0.1f, 0.055f, 0.02f}, {0.2f, 0.18f, 0.16f},
        {0.2f, 0.18f, 0.16f},  {0.3f, 0.3f, 0.33f}};
    for (int i = 0; i <= ELEM_MARK_PUDDLE; i++) {
        elem_overlay_mark mark =
            mark_at((elem_mark_shape)i, 1.65f * (i % 5 - 2), i < 5 ? -1 : 1, 1.5f, colors[i], 3);
        mark.softness = i == ELEM_MARK_SPRAY ? 0.8f : i == ELEM_MARK_ELLIPSE ? 0.25f : 0;
        elem_overlay_add(floor, 0, &mark, 1);
    }
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "overlay", argc, argv);
    int shapes = app_scene_is(&a, "shapes");
    app_look(&a, shapes ? (vec3){0, 4.9f, 0.01f} : (vec3){0.2f, 2.9f, 4.3f},
             (vec3){0, 0, shapes ? 0 : 0.6f});
    el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky_params air = elem_sky_defaults();
    elem_sky_at_hour(&air, 15.5);
    elem_sky_update(elem_sky_create(el, NULL), &air);
    elem_overlay *floor = elem_overlay_create(
        el, &(elem_overlay_desc){.width = 2048, .height = 2048, .half_extents = {5, 5, 0.5f}});
    scene s;
    scene_open(&s, el);
    const material concrete = {.albedo = {0.3f, 0.3f, 0.29f}, 0.8f, PATTERN_MOTTLED, {0}};
    const material asphalt = {.albedo = {0.06f, 0.06f, 0.065f}, 0.9f, PATTERN_MOTTLED, {0}};
    const material stone = {.albedo = {0.24f, 0.19f, 0.15f}, 0.8f, PATTERN_MASONRY, {0}};
    elem_overlay_params look = elem_overlay_defaults();
    look.paint = app_scene_is(&a, "paint");
    look.roughness = 0.35f;
    elem_overlay_update(floor, &look);
    if (shapes)
        show_shapes(floor);

    double game_time = a.time;
    uint32_t tick = 0;
    while (app_frame(&a)) {
        game_time = fmax(game_time + (app_held(&a, 'R') ? -3 : 1) * a.step, 0);
        uint32_t now = (uint32_t)fmin(game_time * TICKS_A_SECOND, 1e5);
        while (tick < now && !shapes)
            play(floor, ++tick);
        if (app_pressed(&a, GLFW_MOUSE_BUTTON_LEFT) && a.at[1] < a.eye[1]) {
            vec3 hit;
            glm_vec3_lerp(a.eye, a.at, a.eye[1] / (a.eye[1] - a.at[1]), hit);
            elem_overlay_mark mark = splat_at(hit[0], hit[2], (uint32_t)a.frames);
            elem_overlay_rollback(floor, tick = now);
            elem_overlay_add(floor, tick, &mark, 1);
        }
        elem_overlay_replay(floor, now);

        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        scene_shape(&s, &s.box, (vec3){0, -1, 0}, (vec3){20, 1, 20},
                    look.paint ? &asphalt : &concrete);
        scene_shape(&s, &s.box, (vec3){0, 0.1f, -4.5f}, (vec3){20, 0.1f, 0.5f}, &concrete);
        scene_shape(&s, &s.box, (vec3){0, 3, -5.3f}, (vec3){20, 3, 0.3f}, &stone);
        elem_draw(el, &view);
    }
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
