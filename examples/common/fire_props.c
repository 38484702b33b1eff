#include "common/fire_props.h"

static const material granite = {{0.17f, 0.165f, 0.16f}, 0.9f, PATTERN_MOTTLED, {0}};
static const material charred = {{0.018f, 0.014f, 0.012f}, 0.95f, PATTERN_MOTTLED, {0}};
static const material iron = {{0.04f, 0.038f, 0.036f}, 0.5f, PATTERN_MOTTLED, {0}};
static const material wood = {{0.16f, 0.09f, 0.05f}, 0.8f, PATTERN_MOTTLED, {0}};
static const material wax = {{0.8f, 0.72f, 0.55f}, 0.4f, PATTERN_PLAIN, {0.12f, 0.06f, 0.02f}};

/* A ball with slices cut off it. */
static void stone_point(float u, float v, vec3 out) {
    float ring = sinf(v * GLM_PIf), turn = u * 2 * GLM_PIf, radius = 1.15f;
    vec3 ray = {ring * sinf(turn), -cosf(v * GLM_PIf), ring * cosf(turn)};
    for (int i = 0; i < 22; i++) {
        vec3 cut = {sinf(i * 2.4f), sinf(i * 1.7f + 1), cosf(i * 2.4f)};
        glm_vec3_normalize(cut);
        radius =
            fminf(radius, (0.86f + 0.1f * sinf(i * 5.1f)) / fmaxf(glm_vec3_dot(ray, cut), 0.1f));
    }
    glm_vec3_scale(
        ray, radius + 0.012f * sinf(17 * ray[0] + 5 * sinf(9 * ray[1])) * sinf(13 * ray[2]), out);
}

/* Split along its grain and checked across it, with blunt ends. */
static void log_point(float u, float v, vec3 out) {
    float turn = u * 2 * GLM_PIf, end = sqrtf(glm_clamp(40 * v * (1 - v), 0, 1));
    float grain = fabsf(sinf(4 * turn + sinf(9 * v))),
          checks = fabsf(sinf(34 * v + 2 * sinf(4 * turn)));
    float radius = end * (0.75f + 0.12f * sinf(2 * turn + 5 * v) + 0.16f * sqrtf(grain) +
                          0.09f * sqrtf(checks));
    glm_vec3_copy((vec3){radius * sinf(turn), 2 * v - 1, radius * cosf(turn)}, out);
}

static void bowl_point(float u, float v, vec3 out) {
    float outside = fminf(v * 1.6f, 1), ring = sinf(outside * GLM_PI_2f) * fminf(1, (1 - v) * 2.8f);
    float height = v < 0.66f ? -cosf(outside * GLM_PI_2f) : -0.1f;
    glm_vec3_copy((vec3){ring * sinf(u * 2 * GLM_PIf), height, ring * cosf(u * 2 * GLM_PIf)}, out);
}

void fire_props_open(fire_props *props) {
    props->stone = mesh_surface(32, 20, stone_point);
    props->log = mesh_surface(32, 48, log_point);
    props->bowl = mesh_surface(32, 24, bowl_point);
}

void fire_props_close(fire_props *props) {
    mesh_free(&props->stone);
    mesh_free(&props->log);
    mesh_free(&props->bowl);
}

/* Draws a mesh `out` from the centre at an angle around it, tilted inward. */
static void draw_around(const scene *s, const mesh *m, vec3 center, float angle, vec3 out,
                        float tilt, vec3 size, const material *look) {
    mat4 model;
    glm_translate_make(model, center);
    glm_rotate_y(model, angle, model);
    glm_translate(model, out);
    glm_rotate_z(model, tilt, model);
    glm_scale(model, size);
    glm_rotate_y(model, 7 * angle, model);
    scene_draw(s, m, model, look);
}

static void draw_pile(const fire_props *props, const scene *s, vec3 center, float scale, int logs,
                      int stones) {
    for (int i = 0; i < logs; i++) {
        float odd = sinf(i * 4.3f), thick = (0.03f + 0.006f * odd) * powf(scale, 0.8f);
        draw_around(s, &props->log, center, 0.45f + (i + 0.15f * odd) * 2 * GLM_PIf / logs,
                    (vec3){0.17f * scale, (0.14f + 0.02f * odd) * scale, 0.035f * scale},
                    0.92f - 0.12f * odd, (vec3){thick, 0.2f * scale, thick}, &charred);
    }
    for (int i = 0; i < stones; i++) {
        float odd = sinf(i * 2.9f);
        draw_around(s, &props->stone, center, i * 2 * GLM_PIf / stones,
                    (vec3){(0.37f + 0.012f * odd) * scale, 0.015f, 0}, odd,
                    (vec3){0.062f, 0.052f + 0.01f * odd, 0.082f}, &granite);
    }
}

void fire_props_draw(const fire_props *props, const scene *s, elem_fire_kind kind, vec3 position) {
    float x = position[0], y = position[1], z = position[2];
    if (kind == ELEM_FIRE_CANDLE) {
        scene_shape(s, &s->cylinder, (vec3){x, y - 0.08f, z}, (vec3){0.02f, 0.077f, 0.02f}, &wax);
        scene_shape(s, &s->cylinder, (vec3){x, y + 0.002f, z}, (vec3){0.0007f, 0.008f, 0.0007f},
                    &charred);
        scene_shape(s, &props->bowl, (vec3){x, y - 0.15f, z}, (vec3){0.06f, 0.03f, 0.06f}, &iron);
        scene_shape(s, &s->cylinder, (vec3){x, y / 2 - 0.08f, z},
                    (vec3){0.008f, y / 2 - 0.08f, 0.008f}, &iron);
    } else if (kind == ELEM_FIRE_TORCH) {
        scene_shape(s, &props->bowl, (vec3){x, y + 0.005f, z}, (vec3){0.05f, 0.13f, 0.05f}, &iron);
        scene_shape(s, &s->cylinder, (vec3){x, y / 2 - 0.02f, z},
                    (vec3){0.018f, y / 2 - 0.02f, 0.018f}, &wood);
    } else if (kind == ELEM_FIRE_BRAZIER) {
        scene_shape(s, &props->bowl, (vec3){x, y + 0.015f, z}, (vec3){0.28f, 0.18f, 0.28f}, &iron);
        for (int i = 0; i < 3; i++)
            draw_around(s, &s->cylinder, (vec3){x, 0, z}, 0.5f + i * 2.094f,
                        (vec3){0.2f, y / 2 - 0.06f, 0}, 0.2f, (vec3){0.014f, y / 2 - 0.04f, 0.014f},
                        &iron);
    } else {
        int large = kind == ELEM_FIRE_BONFIRE;
        draw_pile(props, s, position, large ? 3.6f : 1, large ? 11 : 5, large ? 0 : 15);
    }
}

void fire_props_draw_clearing(const fire_props *props, const scene *s) {
    for (int i = 0; i < 60; i++) {
        float angle = i * 2.39996f, odd = sinf(i * 7.7f),
              size = 0.012f + 0.22f * powf(i / 60.0f, 3);
        draw_around(s, &props->stone, GLM_VEC3_ZERO, angle,
                    (vec3){0.6f + 9 * size + 0.1f * odd, 0.2f * size, 0}, odd,
                    (vec3){size, 0.8f * size, 1.3f * size}, &granite);
        draw_around(s, &props->log, GLM_VEC3_ZERO, angle + 1, (vec3){3.2f + 0.3f * i, 5, 0},
                    0.03f * odd, (vec3){0.15f + 0.05f * odd, 6, 0.15f + 0.05f * odd}, &wood);
    }
}

void fire_props_draw_spout(const fire_props *props, const scene *s, vec3 mouth, vec3 axis) {
    float angle = atan2f(-axis[2], axis[0]);
    draw_around(s, &props->bowl, mouth, angle, (vec3){-0.02f, 0.012f, 0}, -2.1f,
                (vec3){0.2f, 1.1f, 0.2f}, &iron);
    draw_around(s, &s->sphere, mouth, angle, (vec3){-0.85f, 0.5f, 0}, 0,
                (vec3){0.33f, 0.33f, 0.33f}, &iron);
    draw_around(s, &s->cylinder, mouth, angle, (vec3){-0.85f, 0.25f - mouth[1] / 2, 0}, 0,
                (vec3){0.16f, mouth[1] / 2 + 0.25f, 0.16f}, &iron);
}
