#include "common/village.h"

#include <stdlib.h>

static const material walls = {{0.6f, 0.55f, 0.45f}, 0.9f, PATTERN_MOTTLED, {0}};
static const material stone = {{0.36f, 0.34f, 0.31f}, 0.9f, PATTERN_MASONRY, {0}};
static const material tiles = {{0.3f, 0.1f, 0.055f}, 0.7f, PATTERN_MOTTLED, {0}};
static const material panes = {{0.03f, 0.035f, 0.04f}, 0.3f, PATTERN_PLAIN, {0}};
static const material needles = {{0.025f, 0.06f, 0.025f}, 1, PATTERN_MOTTLED, {0}};

/* Their walls lie between cells: x, z and half the length. Each is 7.5 m wide. */
static const float houses[][3] = {{-10, -5, 5},    {12.5f, 0, 3.75f},      {-22.5f, 12.5f, 3.75f},
                                  {2.5f, 20, 5},   {25, 22.5f, 5},         {-12.5f, 37.5f, 5},
                                  {15, 45, 3.75f}, {-32.5f, 42.5f, 3.75f}, {35, 55, 3.75f}};
enum { HOUSES = sizeof houses / sizeof *houses, BLOCKS = 21 };
static const float DAM_TOP = VILLAGE_RESERVOIR + 1, BLOCK = 5;

static float valley(float x, float z) {
    float aside = x - 9 * sinf((z - VILLAGE_DAM_Z) / 38), bumps = 0;
    float width = 58 - 30 * expf(-powf((z - VILLAGE_DAM_Z) / 42, 2));
    for (int i = 0; i < 7; i++)
        bumps += sinf((x * sinf(2.4f * i) + z * cosf(2.4f * i)) * powf(1.6f, i) / 24 + i) /
                 powf(1.7f, i);
    float sides = 36 * (1 - expf(-0.2f * powf(fabsf(aside) / width, 2.6f))) + 0.04f * fabsf(aside);
    float head = 25 * glm_smoothstep(110, 165, -z);
    return sides + head - 0.012f * z + bumps * (0.25f + 0.12f * sides) -
           0.8f * expf(-aside * aside / 12);
}

/* The top of one of the dam's blocks. The middle ones sink first. */
static float block_top(int block, float breach) {
    static const float left[] = {0, 0.12f, 0.72f};
    int from_middle = abs(block - BLOCKS / 2);
    return from_middle > 2 ? DAM_TOP : DAM_TOP * (1 - breach * (1 - left[from_middle]));
}

void village_heights(float *heights, float breach) {
    for (int i = 0; i < VILLAGE_CELLS * VILLAGE_CELLS; i++) {
        int column = i % VILLAGE_CELLS - VILLAGE_CELLS / 2,
            row = i / VILLAGE_CELLS - VILLAGE_CELLS / 2;
        float x = (column + 0.5f) * VILLAGE_CELL, z = (row + 0.5f) * VILLAGE_CELL;
        int block = (int)floorf(x / BLOCK + BLOCKS / 2.0f);
        heights[i] = valley(x, z);
        if (fabsf(z - VILLAGE_DAM_Z) < 1.25f && block >= 0 && block < BLOCKS)
            heights[i] = fmaxf(heights[i], block_top(block, breach) - 0.3f);
        for (int k = 0; k < HOUSES; k++)
            if (fabsf(x - houses[k][0]) < 2.6f && fabsf(z - houses[k][1]) < houses[k][2] - 1.2f)
                heights[i] = valley(houses[k][0], houses[k][1]) + 4.6f;
    }
}

static void house_draw(const scene *s, float x, float z, float half_length) {
    float eaves = valley(x, z) + 5;
    mat4 model;
    scene_shape(s, &s->box, (vec3){x, eaves - 4, z}, (vec3){3.4f, 4, half_length - 0.3f}, &walls);
    glm_translate_make(model, (vec3){x, eaves, z});
    glm_scale(model, (vec3){2.4f, 1.7f, half_length - 0.32f});
    glm_rotate_z(model, GLM_PI_4f, model);
    scene_draw(s, &s->box, model, &walls);
    for (int side = -1; side <= 1; side += 2) {
        glm_translate_make(model, (vec3){x, eaves + 2.5f, z});
        glm_rotate_z(model, -0.615f * side, model);
        glm_scale(model, (vec3){2.4f, 0.1f, half_length + 0.1f});
        glm_translate_x(model, (float)side);
        scene_draw(s, &s->box, model, &tiles);
        for (int turn = 0; turn < 2; turn++) {
            float down = 1.2f + 2.3f * (float)turn;
            scene_shape(s, &s->box, (vec3){x + 1.6f * side, eaves - down, z},
                        (vec3){0.45f, 0.55f, half_length - 0.27f}, &panes);
            scene_shape(s, &s->box, (vec3){x, eaves - down, z + 0.45f * side * half_length},
                        (vec3){3.43f, 0.55f, 0.45f}, &panes);
        }
    }
}

void village_draw(const hamlet *trees, const scene *s, float breach) {
    for (int i = 0; i < HOUSES; i++)
        house_draw(s, houses[i][0], houses[i][1], houses[i][2]);
    for (int i = 0; i < BLOCKS; i++) {
        float top = block_top(i, breach) / 2 - 1.5f;
        scene_shape(s, &s->box, (vec3){BLOCK * (i - (BLOCKS - 1) / 2.0f), top, VILLAGE_DAM_Z},
                    (vec3){BLOCK / 2 + 0.6f, top + 3, 1.95f + 0.002f * i}, &stone);
    }
    for (int i = 0; i < 220; i++) {
        float x = 150 * sinf(i * 2.4f), z = 150 * sinf(i * i * 0.37f), size = 4 + sinf(i * 2.1f);
        if (valley(x, z) > (z < VILLAGE_DAM_Z + 9 ? DAM_TOP : 7))
            scene_shape(s, &trees->fir, (vec3){x, valley(x, z) + size, z},
                        (vec3){size * 0.5f, size, size * 0.5f}, &needles);
    }
}
