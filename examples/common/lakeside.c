#include "common/lakeside.h"

static const material shingle = {{0.25f, 0.215f, 0.16f}, 1, PATTERN_MOTTLED, {0}};
static const material granite = {{0.22f, 0.21f, 0.2f}, 0.85f, PATTERN_MOTTLED, {0}};
static const material timber = {{0.2f, 0.13f, 0.08f}, 0.8f, PATTERN_MOTTLED, {0}};
static const material woods = {{0.05f, 0.075f, 0.035f}, 1, PATTERN_MOTTLED, {0}};
static const material needles = {{0.025f, 0.06f, 0.025f}, 1, PATTERN_MOTTLED, {0}};

static float ridges(float x, float z) {
    float sum = 0;
    for (int i = 0; i < 8; i++) {
        float along = x * sinf(2.4f * i + 1) + z * cosf(2.4f * i + 1);
        sum += (1 - fabsf(sinf(along * powf(1.75f, i) + 1.3f * i + sum))) / powf(1.85f, i);
    }
    return sum;
}

/* A bay that opens to the west, with a spit on its north side, and far shores. */
float lakeside_height(float x, float z) {
    float bay = 0.075f * (x - 3 + 0.012f * z * z * (z < 0) + 0.1f * z);
    float spit = 0.9f - 0.085f * hypotf(fminf(x + 12, 0) * 0.55f, (z + 17) * 1.5f);
    float shore = fminf(fmaxf(bay, spit), 1 + 0.1f * bay) + 0.12f * (ridges(x / 5, z / 5) - 0.8f);
    float away = hypotf(x, z), gap = glm_smoothstep(-0.1f, 0.55f, fabsf(z / (away + 1) - 0.17f));
    float far = glm_smoothstep(350, 2600, away) * (70 + 330 * gap) * ridges(x / 900, z / 900) - 9;
    return fmaxf(fmaxf(shore, -9), far);
}

static void ring_point(float u, float radius, vec3 out) {
    float x = -radius * sinf(u * 2 * GLM_PIf), z = radius * cosf(u * 2 * GLM_PIf);
    glm_vec3_copy((vec3){x, lakeside_height(x, z), z}, out);
}

static void beach_point(float u, float v, vec3 out) {
    ring_point(u, 6 * (powf(41, v) - 1), out);
}

static void mountain_point(float u, float v, vec3 out) {
    ring_point(u, 238 * powf(20, v), out);
}

static void boulder_point(float u, float v, vec3 out) {
    float ring = sinf(v * GLM_PIf), turn = u * 2 * GLM_PIf;
    vec3 p = {ring * sinf(turn), -cosf(v * GLM_PIf), ring * cosf(turn)};
    glm_vec3_scale(p, 1.2f - 0.25f * ridges(p[0] + 0.7f * p[1], p[2] - 0.6f * p[1]), out);
}

lakeside lakeside_make(void) {
    lakeside made = {mesh_surface(160, 70, beach_point), mesh_surface(420, 110, mountain_point),
                     mesh_surface(20, 12, boulder_point), hamlet_make()};
    return made;
}

void lakeside_free(lakeside *l) {
    mesh_free(&l->beach);
    mesh_free(&l->mountains);
    mesh_free(&l->boulder);
    hamlet_free(&l->trees);
}

static void jetty_draw(const scene *s) {
    for (int i = 0; i < 44; i++)
        scene_shape(s, &s->box, (vec3){4 - 0.32f * i, 0.6f, 4}, (vec3){0.145f, 0.025f, 0.85f},
                    &timber);
    for (int i = 0; i < 12; i++)
        scene_shape(s, &s->cylinder, (vec3){3.3f - 1.3f * (i & ~1), -0.5f, i & 1 ? 3.2f : 4.8f},
                    (vec3){0.08f, 1.5f, 0.08f}, &timber);
}

void lakeside_draw(const lakeside *l, const scene *s) {
    jetty_draw(s);
    for (int i = 0; i < 60; i++) {
        float x = (i < 30 ? 0 : -17) + 9 * sinf(i * 2.4f),
              z = (i < 30 ? -4 : -13) + 6 * sinf(i * 1.7f);
        float size = 0.14f + 0.65f * powf(0.5f + 0.5f * sinf(i * 4.1f), 5);
        mat4 model;
        glm_translate_make(model, (vec3){x, lakeside_height(x, z) + 0.3f * size, z});
        glm_rotate_y(model, (float)i, model);
        glm_scale(model, (vec3){1.4f * size, 0.85f * size, size});
        scene_draw(s, &l->boulder, model, &granite);
    }
    for (int i = 0; i < 70; i++) {
        float z = -30 - 1.3f * i, x = 18 - 0.012f * z * z + 8 * sinf(i * 2.4f),
              size = 5 + 1.7f * sinf(i * 2.1f);
        if (lakeside_height(x, z) > 0.2f)
            scene_shape(s, &l->trees.fir, (vec3){x, lakeside_height(x, z) + size, z},
                        (vec3){size * 0.5f, size, size * 0.5f}, &needles);
    }
    scene_shape(s, &l->beach, (vec3){0, 0, 0}, (vec3){1, 1, 1}, &shingle);
    scene_shape(s, &l->mountains, (vec3){0, 0, 0}, (vec3){1, 1, 1}, &woods);
}
