/* The courtyard's geometry: boxes, cylinders and spheres. */
#include "common/yard.h"

#include <string.h>

static const material masonry = {{0.46f, 0.4f, 0.33f}, 0.85f, PATTERN_MASONRY, {0}};
static const material marble = {{0.58f, 0.53f, 0.46f}, 0.7f, PATTERN_MOTTLED, {0}};
static const material iron = {{0.05f, 0.045f, 0.04f}, 0.45f, PATTERN_MOTTLED, {0}};
static const material bronze = {{0.13f, 0.16f, 0.12f}, 0.4f, PATTERN_MOTTLED, {0}};
static const material grass = {{0.09f, 0.11f, 0.05f}, 1, PATTERN_MOTTLED, {0}};
static const material paint = {{0.36f, 0.03f, 0.02f}, 0.8f, PATTERN_MOTTLED, {0}};
static const material ember = {{0.1f, 0.02f, 0}, 0.3f, PATTERN_PLAIN, {4, 1, 0.1f}};

enum { STEPS = 4 };

static void bowl_point(float u, float v, vec3 out) {
    float ring = sinf(v * GLM_PI_2f), turn = u * 2 * GLM_PIf;
    glm_vec3_copy((vec3){ring * sinf(turn), -cosf(v * GLM_PI_2f), ring * cosf(turn)}, out);
}

/* It tapers upward and curves back, toward -Z. */
static void horn_point(float u, float v, vec3 out) {
    float turn = u * 2 * GLM_PIf;
    glm_vec3_copy((vec3){(1 - v) * sinf(turn), v, (1 - v) * cosf(turn) - 3 * v * v}, out);
}

static void step_model(int step, mat4 model) {
    glm_translate_make(model, (vec3){170, 0.11f + 0.22f * (float)step, 138});
    glm_scale(model, (vec3){4.4f - 0.45f * (float)step, 0.11f, 5 - 0.45f * (float)step});
}

/* A stripe of paint, baked into the steps' own triangles. */
static mesh carpet_make(const mesh *box) {
    elem_decal stripe = elem_decal_defaults();
    glm_vec3_copy((vec3){170, 0.5f, 141}, stripe.center);
    glm_vec3_copy((vec3){1.1f, 3, 1}, stripe.half_extents);
    stripe.facing_cos = -0.5f; /* the risers too */
    elem_mesh step = {.positions = box->vertices->position,
                      .position_stride = sizeof(vertex),
                      .normals = box->vertices->normal,
                      .normal_stride = sizeof(vertex),
                      .vertex_count = (size_t)box->count};
    vertex all[STEPS * 64];
    int count = 0;
    for (int i = 0; i < STEPS; i++) {
        mat4 model;
        elem_baked mark = {0};
        step_model(i, model);
        memcpy(step.model, model, sizeof model);
        elem_bake(&mark, &step, &stripe, NULL);
        for (size_t k = 0; k < mark.vertex_count; k++, count++) {
            glm_vec3_copy(mark.vertices[k].position, all[count].position);
            glm_vec3_copy(mark.vertices[k].normal, all[count].normal);
        }
        elem_baked_free(&mark);
    }
    return mesh_make(all, count);
}

void yard_shapes_open(yard *y) {
    y->bowl = mesh_surface(32, 8, bowl_point);
    y->horn = mesh_surface(12, 8, horn_point);
    y->carpet = carpet_make(&y->scene.box);
}

static void block(const scene *s, float x, float y, float z, vec3 half, const material *look) {
    scene_shape(s, &s->box, (vec3){x, y, z}, half, look);
}

static void draw_walls(const scene *s) {
    block(s, 170, -1.02f, 152, (vec3){3000, 1, 3000}, &grass);
    block(s, 170, 2.6f, 135.5f, (vec3){20, 2.6f, 0.6f}, &masonry);
    block(s, 170, 1.6f, 168.5f, (vec3){20, 1.6f, 0.6f}, &masonry);
    block(s, 190.5f, 2.6f, 152, (vec3){0.6f, 2.6f, 17}, &masonry);
    block(s, 170, 4.2f, 135.6f, (vec3){3.6f, 4.2f, 1.1f}, &masonry);
    block(s, 151, 6.8f, 136.4f, (vec3){2.3f, 6.8f, 2.3f}, &masonry);
    for (int i = 0; i < 22; i++)
        block(s, 152.2f + 1.78f * (float)i, 5.6f, 135.8f, (vec3){0.5f, 0.42f, 0.3f}, &masonry);
    for (int i = 0; i < 9; i++) {
        int east = i % 3 - 1, south = i / 3 - 1;
        if (east || south)
            block(s, 151 + 1.85f * (float)east, 14, 136.4f + 1.85f * (float)south,
                  (vec3){0.5f, 0.45f, 0.5f}, &masonry);
    }
}

/* Open to the west, so that the evening sun comes through. */
static void draw_colonnade(const scene *s) {
    block(s, 151.5f, 0.15f, 153, (vec3){1.5f, 0.15f, 15}, &marble);
    block(s, 151.5f, 6.35f, 153, (vec3){0.75f, 0.45f, 15}, &masonry);
    block(s, 151.5f, 6.9f, 153, (vec3){1, 0.1f, 15}, &marble);
    block(s, 151.5f, 7.2f, 153, (vec3){0.25f, 0.3f, 15}, &masonry);
    block(s, 151.5f, 10.1f, 153, (vec3){0.25f, 0.7f, 15}, &masonry);
    block(s, 151.5f, 10.9f, 153, (vec3){0.7f, 0.1f, 15}, &marble);
    for (int i = 0; i < 10; i++) {
        float z = 140.4f + 2.9f * (float)i;
        block(s, 151.5f, 8.45f, z, (vec3){0.25f, 0.95f, 1}, &masonry);
        block(s, 151.5f, 0.5f, z, (vec3){0.92f, 0.2f, 0.92f}, &marble);
        scene_shape(s, &s->cylinder, (vec3){151.5f, 3.1f, z}, (vec3){0.78f, 2.5f, 0.78f}, &marble);
        block(s, 151.5f, 5.75f, z, (vec3){0.92f, 0.15f, 0.92f}, &marble);
    }
}

static void limb(const scene *s, const mesh *m, mat4 frame, vec3 at, float pitch, vec3 half,
                 const material *look) {
    mat4 model;
    glm_translate_to(frame, at, model);
    glm_rotate_x(model, pitch, model);
    glm_scale(model, half);
    scene_draw(s, m, model, look);
}

/* A bronze head that turns about its mouth, on a neck that comes out of the gate. */
static void draw_dragon(const yard *y) {
    const scene *s = &y->scene;
    mat4 head;
    glm_translate_make(head, (float *)y->patch.sweep.mouth);
    glm_rotate_y(head, y->head_yaw, head);
    glm_rotate_x(head, 0.3f, head);
    limb(s, &s->sphere, head, (vec3){0, 0.2f, -1}, 0, (vec3){0.52f, 0.48f, 0.7f}, &bronze);
    limb(s, &s->sphere, head, (vec3){0, 0.27f, -0.3f}, -0.12f, (vec3){0.34f, 0.19f, 0.8f}, &bronze);
    limb(s, &s->sphere, head, (vec3){0, -0.3f, -0.45f}, 0.35f, (vec3){0.29f, 0.11f, 0.72f},
         &bronze);
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side;
        limb(s, &y->horn, head, (vec3){0.3f * x, 0.5f, -1.1f}, -0.5f, (vec3){0.14f, 0.9f, 0.14f},
             &bronze);
        limb(s, &s->sphere, head, (vec3){0.37f * x, 0.42f, -0.68f}, 0.3f,
             (vec3){0.07f, 0.05f, 0.12f}, &ember);
        for (int i = 0; i < 3; i++)
            limb(s, &y->horn, head,
                 (vec3){(0.16f + 0.05f * (float)i) * x, 0.22f, 0.25f - 0.22f * (float)i}, GLM_PIf,
                 (vec3){0.04f, 0.2f, 0.02f}, &marble);
    }
    vec3 nape, root = {170, 1.3f, 136.6f};
    glm_mat4_mulv3(head, (vec3){0, 0.15f, -1.4f}, 1, nape);
    for (int i = 0; i < 12; i++) {
        float t = (float)i / 11, r = glm_lerp(0.42f, 0.8f, t);
        vec3 at;
        glm_vec3_lerp(nape, root, t, at);
        at[1] += 1.1f * sinf(t * GLM_PIf);
        scene_shape(s, &s->sphere, at, (vec3){r, r, r}, &bronze);
        at[1] += 0.8f * r;
        scene_shape(s, &y->horn, at, (vec3){0.05f, 0.5f, 0.13f}, &bronze);
    }
}

static void draw_brazier(const yard *y, const float top[3]) {
    const scene *s = &y->scene;
    float x = top[0], z = top[2];
    scene_shape(s, &y->bowl, (vec3){x, top[1] + 0.05f, z}, (vec3){0.48f, 0.27f, 0.48f}, &iron);
    scene_shape(s, &s->cylinder, (vec3){x, top[1] - 0.02f, z}, (vec3){0.45f, 0.015f, 0.45f}, &iron);
    scene_shape(s, &s->cylinder, (vec3){x, 0.45f, z}, (vec3){0.07f, 0.4f, 0.07f}, &iron);
    scene_shape(s, &s->sphere, (vec3){x, 0.55f, z}, (vec3){0.12f, 0.07f, 0.12f}, &iron);
    scene_shape(s, &s->sphere, (vec3){x, 0, z}, (vec3){0.32f, 0.14f, 0.32f}, &iron);
}

void yard_shapes_draw(const yard *y) {
    const scene *s = &y->scene;
    for (int i = 0; i < YARD_BRAZIERS; i++)
        draw_brazier(y, y->coals[i].position);
    scene_shape(s, &s->sphere, (float *)y->ball, (vec3){0.5f, 0.5f, 0.5f}, &bronze);
    draw_dragon(y);
    scene_draw(s, &y->carpet, GLM_MAT4_IDENTITY, &paint);
    for (int i = 0; i < STEPS; i++) {
        mat4 model;
        step_model(i, model);
        scene_draw(s, &s->box, model, &marble);
    }
    draw_colonnade(s);
    draw_walls(s);
}
