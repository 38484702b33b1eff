#include "common/hamlet.h"

const vec3 hamlet_brazier = {2.2f, 0.8f, 1.5f};
const vec3 hamlet_lantern = {6.5f, 2.9f, -5};

static const material stone = {{0.4f, 0.36f, 0.3f}, 0.85f, PATTERN_MASONRY, {0}};
static const material timber = {{0.13f, 0.075f, 0.04f}, 0.7f, PATTERN_MOTTLED, {0}};
static const material tiles = {{0.3f, 0.1f, 0.055f}, 0.7f, PATTERN_MOTTLED, {0}};
static const material iron = {{0.03f, 0.03f, 0.03f}, 0.5f, PATTERN_PLAIN, {0}};
static const material glass = {{0.1f, 0.1f, 0.1f}, 0.3f, PATTERN_PLAIN, {1.6f, 0.9f, 0.35f}};
static const material grass = {{0.09f, 0.13f, 0.04f}, 1, PATTERN_MOTTLED, {0}};
static const material needles = {{0.025f, 0.06f, 0.025f}, 1, PATTERN_MOTTLED, {0}};

/* Rings around the square, level out to 300 m. */
static void land_point(float u, float v, vec3 out) {
    float radius = 9000 * v * v * v, x = -radius * sinf(u * 2 * GLM_PIf);
    float z = radius * cosf(u * 2 * GLM_PIf), height = 1;
    for (int i = 0; i < 5; i++)
        height += sinf((x * sinf(2.4f * i + 1) + z * cosf(2.4f * i + 1)) * powf(1.8f, i) / 600) /
                  powf(2.1f, i + 0.6f);
    glm_vec3_copy((vec3){x, height * 210 * glm_smoothstep(300, 5000, radius) - 0.02f, z}, out);
}

/* Seven ragged tiers, in a box from -1 to 1. */
static void fir_point(float u, float v, vec3 out) {
    float turn = u * 2 * GLM_PIf, tier = floorf(v * 6.999f), along = v * 7 - tier;
    float boughs = sinf(turn * 7 + tier * 2) + sinf(turn * 4 - tier * 5);
    float ring = (1 - v) * (along < 0.1f ? 0.3f : (1.15f - 0.8f * along) * (1 + 0.13f * boughs));
    float height = 2 * v - 1 - (along < 0.1f ? 0 : (1 - along) * (0.1f + 0.015f * boughs));
    glm_vec3_copy((vec3){ring * sinf(turn), height, ring * cosf(turn)}, out);
}

hamlet hamlet_make(void) {
    hamlet made = {mesh_surface(160, 48, land_point), mesh_surface(28, 28, fir_point)};
    return made;
}

void hamlet_free(hamlet *h) {
    mesh_free(&h->land);
    mesh_free(&h->fir);
}

/* Two slopes with their ridge running north, above eaves at `center`. */
static void roof_draw(const scene *s, vec3 center, float half_width, float half_length,
                      const material *gable) {
    const float pitch = 0.55f;
    float rise = half_width * tanf(pitch);
    mat4 model;
    for (int side = -1; side <= 1; side += 2) {
        glm_translate_make(model, center);
        glm_translate(model, (vec3){0, rise, 0});
        glm_rotate_z(model, -side * pitch, model);
        glm_scale(model, (vec3){half_width * 0.68f, 0.07f, half_length + 0.4f});
        glm_translate_x(model, (float)side);
        scene_draw(s, &s->box, model, &tiles);
    }
    glm_translate_make(model, center);
    glm_scale(model, (vec3){half_width * 0.7f, rise * 0.7f, half_length - 0.02f});
    glm_rotate_z(model, GLM_PI_4f, model);
    if (gable)
        scene_draw(s, &s->box, model, gable);
}

static void house_draw(const scene *s, float x, float z, float half_width, float height) {
    const float half_length = 4;
    scene_shape(s, &s->box, (vec3){x, height / 2, z}, (vec3){half_width, height / 2, half_length},
                &stone);
    roof_draw(s, (vec3){x, height, z}, half_width, half_length, &stone);
    scene_shape(s, &s->box, (vec3){x - half_width / 2, 1, z + half_length}, (vec3){0.5f, 1, 0.05f},
                &timber);
    scene_shape(s, &s->box, (vec3){x + half_width / 3, height - 1.6f, z + half_length},
                (vec3){0.4f, 0.5f, 0.05f}, &iron);
}

static void shelter_draw(const scene *s) {
    const float x = -4.5f, z = -3;
    for (int post = 0; post < 6; post++)
        scene_shape(s, &s->box, (vec3){x + (post < 3 ? 2 : -2), 1.3f, z + (post % 3 - 1) * 2.4f},
                    (vec3){0.1f, 1.3f, 0.1f}, &timber);
    for (int beam = -1; beam <= 1; beam++)
        scene_shape(s, &s->box, (vec3){x, 2.55f, z + beam * 2.4f}, (vec3){2.1f, 0.08f, 0.08f},
                    &timber);
    scene_shape(s, &s->cylinder, (vec3){x - 1, 0.45f, z}, (vec3){0.35f, 0.45f, 0.35f}, &timber);
    roof_draw(s, (vec3){x, 2.65f, z}, 2.1f, 2.6f, NULL);
}

static void ironwork_draw(const scene *s) {
    const float *b = hamlet_brazier, *l = hamlet_lantern;
    scene_shape(s, &s->cylinder, (vec3){b[0], b[1] - 0.07f, b[2]}, (vec3){0.38f, 0.07f, 0.38f},
                &iron);
    scene_shape(s, &s->cylinder, (vec3){b[0], b[1] / 2 - 0.05f, b[2]},
                (vec3){0.05f, b[1] / 2, 0.05f}, &iron);
    scene_shape(s, &s->sphere, (vec3){b[0], 0, b[2]}, (vec3){0.25f, 0.1f, 0.25f}, &iron);
    scene_shape(s, &s->cylinder, (vec3){l[0] + 0.5f, 1.7f, l[2]}, (vec3){0.05f, 1.7f, 0.05f},
                &iron);
    scene_shape(s, &s->box, (vec3){l[0] + 0.18f, l[1] + 0.44f, l[2]}, (vec3){0.36f, 0.025f, 0.12f},
                &iron);
    scene_shape(s, &s->cylinder, (vec3){l[0], l[1] + 0.27f, l[2]}, (vec3){0.1f, 0.15f, 0.1f},
                &glass);
}

void hamlet_draw(const hamlet *h, const scene *s) {
    shelter_draw(s);
    ironwork_draw(s);
    for (int side = -1; side <= 1; side += 2)
        scene_shape(s, &s->box, (vec3){side * 9.5f, 0.45f, -HAMLET_SQUARE}, (vec3){7, 0.5f, 0.3f},
                    &stone);
    house_draw(s, 14, -22, 3.5f, 4);
    house_draw(s, -24, -48, 4, 3.5f);
    house_draw(s, 22, -130, 4, 4);
    house_draw(s, 45, -270, 4, 22);
    for (int i = 0; i < 36; i++) { /* two rows that lead away, and a scatter around them */
        float size = 5 + 1.5f * sinf(i * 2.1f), away = 24 + i * i * 0.3f + i * 2;
        float across = (i & 1 ? -1 : 1) *
                       (i % 3 ? 11 + away * 0.04f : away * (0.55f + 0.2f * sinf(i * 1.7f)) + 8);
        scene_shape(s, &h->fir, (vec3){across, size + 0.5f, -away - 8},
                    (vec3){size * 0.55f, size, size * 0.55f}, &needles);
    }
    scene_shape(s, &h->land, (vec3){0, 0, 0}, (vec3){1, 1, 1}, &grass);
}
