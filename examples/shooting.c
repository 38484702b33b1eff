/* A click shoots at the middle of the view, and R held winds time back; a shot then starts a new
 * history. The wall and the waving cloth take projected decals, and the floor an overlay. Scripted
 * shots fill the first seconds. */
#include "common/app.h"
#include "common/sun_shadow.h"

enum { TICKS_A_SECOND = 60, SCRIPTED_SHOTS = 44 };

static const float wall_z = -3, cloth_z = -1.2f;
static vec3 cloth_box[2] = {{0.9f, 0.7f, -1.21f}, {3.1f, 2.7f, -1.19f}};
static vec3 wall_box[2] = {{-5, 0, -3.4f}, {5, 3.4f, -3}};
static float wave_phase;

typedef struct range {
    elem_context *el;
    elem_decals *decals;
    elem_overlay *floor;
} range;

static void cloth_point(float u, float v, vec3 out) {
    glm_vec3_copy((vec3){glm_lerp(cloth_box[0][0], cloth_box[1][0], u),
                         glm_lerp(cloth_box[0][1], cloth_box[1][1], v), cloth_z},
                  out);
    out[2] += (1.1f - v) *
              (0.13f * sinf(u * 13 + v * 2 - wave_phase) + 0.06f * sinf(u * 23 + wave_phase));
}

/* Where a ray meets the plane on which one coordinate has `value`. */
static int meets(vec3 eye, vec3 at, int axis, float value, vec3 hit) {
    float t = (value - eye[axis]) / (at[axis] - eye[axis]);
    glm_vec3_lerp(eye, at, t, hit);
    return t > 0 && t < 1000;
}

static uint32_t tick_at(double time) {
    return (uint32_t)fmin(time * TICKS_A_SECOND, 1e9);
}

static void shoot(const range *r, vec3 eye, vec3 at, double time, uint32_t shot) {
    static const vec3 paints[] = {
        {0.35f, 0.01f, 0.01f}, {0.01f, 0.1f, 0.35f}, {0.55f, 0.28f, 0.01f}};
    vec3 hit;
    int cloth = meets(eye, at, 2, cloth_z, hit) && glm_aabb_point(cloth_box, hit);
    if (cloth || (meets(eye, at, 2, wall_z - 0.001f, hit) && glm_aabb_point(wall_box, hit))) {
        elem_decal decal = elem_decal_from_hit(hit, GLM_ZUP, shot % 3 ? 0.3f : 0.9f);
        if (shot % 3 == 0) {
            elem_decal_style(&decal, ELEM_DECAL_SPLAT);
            glm_vec3_copy((float *)paints[shot / 3 % 3], decal.color);
        } else {
            decal.blend = ELEM_DECAL_GLOW;
            decal.cooling = 0.25f;
        }
        if (cloth)
            decal.half_extents[2] = 0.35f; /* deep enough for its waves */
        decal.birth = time;
        elem_decals_add(r->decals, &decal);
    } else if (meets(eye, at, 1, 0, hit)) {
        elem_overlay_mark mark = elem_overlay_mark_at(r->el, hit);
        mark.shape = shot % 3 ? ELEM_MARK_BULLET_HOLE : ELEM_MARK_SPLAT;
        mark.half_size[0] = mark.half_size[1] = shot % 3 ? 0.16f : 0.5f;
        mark.seed = shot;
        glm_vec3_scale((float *)paints[shot / 3 % 3], shot % 3 == 0, mark.color);
        elem_overlay_add(r->floor, tick_at(time), &mark, 1);
    }
}

static void draw_range(const scene *s, const mesh *cloth) {
    static const material concrete = {.albedo = {0.3f, 0.29f, 0.27f}, 0.9f, PATTERN_MOTTLED, {0}};
    static const material stone = {.albedo = {0.34f, 0.29f, 0.23f}, 0.9f, PATTERN_MASONRY, {0}};
    static const material linen = {.albedo = {0.45f, 0.45f, 0.42f}, 1, PATTERN_PLAIN, {0}};
    static const material iron = {.albedo = {0.04f, 0.04f, 0.04f}, 0.5f, PATTERN_PLAIN, {0}};
    scene_shape(s, &s->box, (vec3){0, -1, 0}, (vec3){200, 1, 200}, &concrete);
    scene_shape(s, &s->box, (vec3){0, 1.7f, wall_z - 0.2f}, (vec3){5, 1.7f, 0.2f}, &stone);
    scene_shape(s, &s->box, (vec3){2.05f, 2.72f, cloth_z}, (vec3){1.25f, 0.03f, 0.03f}, &iron);
    scene_shape(s, &s->cylinder, (vec3){3.3f, 1.4f, cloth_z}, (vec3){0.04f, 1.4f, 0.04f}, &iron);
    scene_draw(s, cloth, GLM_MAT4_IDENTITY, &linen);
}

static void draw_crosshair(const framebuffer *screen) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(screen->width / 2 - 2, screen->height / 2 - 2, 4, 4);
    glClearBufferfv(GL_COLOR, 0, (vec4){0.1f, 1, 0.2f, 1});
    glDisable(GL_SCISSOR_TEST);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "shooting", argc, argv);
    app_look(&a, (vec3){-0.8f, 1.8f, 2.9f}, (vec3){0.4f, 1, -2});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky_params air = elem_sky_defaults();
    elem_sky_at_hour(&air, 14.8);
    elem_sky_update(elem_sky_create(el, NULL), &air);
    range r = {
        el, elem_decals_create(el, NULL),
        elem_overlay_create(
            el, &(elem_overlay_desc){.width = 2048, .height = 2048, .half_extents = {6, 6, 0.2f}})};
    for (uint32_t i = 0; i < SCRIPTED_SHOTS; i++)
        shoot(&r, (vec3){0, 2, 2.5f},
              (vec3){7 * fmodf(i * 0.755f, 1) - 2.8f, 4.8f * fmodf(i * 0.57f, 1) - 2, wall_z},
              0.1 * i, i);
    scene s;
    scene_open(&s, el);
    sun_shadow shadow;
    sun_shadow_open(&shadow, 2048, 2);

    double time = a.time;
    while (app_frame(&a)) {
        time = fmax(time + (app_held(&a, 'R') ? -3 : 1) * a.step, 0);
        if (app_pressed(&a, GLFW_MOUSE_BUTTON_LEFT)) {
            elem_decals_rewind(r.decals, time);
            elem_overlay_rollback(r.floor, tick_at(time));
            shoot(&r, a.eye, a.at, time, (uint32_t)a.frames);
        }
        elem_set_time(el, time); /* a decal is not drawn before its birth */
        elem_overlay_replay(r.floor, tick_at(time));

        wave_phase = (float)fmod(time * 3, 2 * GLM_PI);
        mesh cloth = mesh_surface(128, 32, cloth_point);
        elem_view view = app_view(&a);
        while (sun_shadow_pass(&shadow, &s, el, &view, 25))
            draw_range(&s, &cloth);
        scene_begin(&s, el, &view);
        draw_range(&s, &cloth);
        mesh_free(&cloth);
        elem_draw(el, &view);
        if (a.window)
            draw_crosshair(&a.screen);
    }
    sun_shadow_close(&shadow);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
