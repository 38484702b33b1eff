#include "common/dale.h"

#include <stdlib.h>

enum { CELLS = 512, TREES = 14000 };
#define CELL 10.0f
#define SIDE (CELLS * CELL)
#define CAMP_X 250.0f
#define CAMP_Z 1400.0f

static float valley_x(float z) {
    return 230 * sinf(z / 620 - 1.4f);
}

static float river_x(float z) {
    return valley_x(z) + 95 * sinf(z / 105) + 22 * sinf(z / 53 + 1);
}

/* The height of the river's surface at low water. */
static float river_level(float z) {
    return 0.014f * fmaxf(560 - z, 0) + 2e-5f * powf(fmaxf(-500 - z, 0), 2) -
           0.004f * fmaxf(z - 1250, 0);
}

/* 0 in its middle and 1 on its shore. */
static float from_lake(float x, float z) {
    return hypotf((x - 10) / 250, (z - 800) / 230) + 0.09f * sinf(x / 47 + 2 * sinf(z / 90)) +
           0.06f * sinf(z / 41);
}

/* 0 on the valley's floor to 1 in the mountains, which close it to the north. */
static float upland(float x, float z) {
    float away = hypotf(x - valley_x(z), 0.9f * fmaxf(-450 - z, 0));
    float floor_width = 90 + 230 * glm_smoothstep(-1200, 700, z);
    return glm_clamp((away - floor_width) / 1600, 0, 1);
}

static float peak(float east, float south, float height) {
    float spurs = 1 + 0.13f * sinf(5 * atan2f(south, east) + 1);
    return height * powf(fmaxf(1 - spurs * hypotf(east, south) / 1500, 0), 1.4f);
}

static float open_valley(float x, float z, float height) {
    height += peak(x + 450, z + 1800, 900) + peak(x + 1600, z + 500, 600);
    float up = upland(x, z), tall = 1 - 0.8f * glm_smoothstep(-300, 1900, z);
    return river_level(fmaxf(z, -800)) + 3 +
           tall * powf(up, 1.3f) * (1.3f - 0.3f * up) * (200 + 1.05f * height);
}

static float cut_waters(float x, float z, float height) {
    float away = fabsf(x - river_x(z)), level = river_level(z);
    float plain = level + 0.5f + 0.007f * away + 0.35f * sinf(x / 31 + 2 * sinf(z / 43));
    float near = (1 - glm_smoothstep(0, 0.12f, upland(x, z))) * glm_smoothstep(-900, -650, z);
    height = glm_lerp(height, glm_lerp(level - 0.9f, plain, glm_smoothstep(10, 28, away)), near);
    height = glm_lerp(-9, height, glm_smoothstep(0.45f, 1.25f, from_lake(x, z)));
    float knoll = hypotf(x - CAMP_X, z - CAMP_Z - 5);
    return glm_lerp(165, height, powf(glm_smoothstep(9, 400, knoll), 0.58f));
}

static float place(int cell) {
    return ((float)cell + 0.5f) * CELL - SIDE / 2;
}

static void reshape(dale *d, float (*shape)(float x, float z, float height)) {
    elem_terrain_read(d->terrain, d->heights);
    for (int i = 0; i < CELLS * CELLS; i++)
        d->heights[i] = shape(place(i % CELLS), place(i / CELLS), d->heights[i]);
    elem_terrain_write(d->terrain, 0, 0, CELLS, CELLS, d->heights);
}

static float chance(unsigned *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return (float)(*seed >> 8) / 16777216;
}

/* Tiers of drooping boughs, each a triangle. */
static int add_tree(vertex *out, vec3 foot, float height, int tiers, unsigned *seed) {
    int count = 0, boughs = 4 + tiers / 2;
    for (int i = 0; i < tiers * boughs; i++) {
        int tier = i / boughs;
        float up = ((float)tier + 0.5f * chance(seed)) / (float)tiers;
        float turn = 6.283f * (float)i / (float)boughs + 2.4f * (float)tier;
        float reach = height * (0.2f * (1 - up) + 0.01f) * (0.75f + 0.5f * chance(seed));
        for (int k = 0; k < 3; k++) {
            float angle = turn + (k == 1 ? 3.6f : k == 2 ? -3.6f : 0) / (float)boughs;
            float y =
                k ? 0.05f + 0.85f * up : fminf(0.2f + 0.85f * up + 1.1f / (float)tiers, 1.03f);
            vec3 out_way = {cosf(angle), 0, sinf(angle)};
            glm_vec3_add(foot, (vec3){0, height * y, 0}, out[count].position);
            glm_vec3_muladds(out_way, k ? reach : 0, out[count].position);
            glm_vec3_normalize_to((vec3){out_way[0], k ? 0.55f : 0.1f, out_way[2]},
                                  out[count++].normal);
        }
    }
    return count;
}

static int grove_at(const float *p) {
    const float per_meter = DALE_GROVES_A_SIDE / 3200.0f;
    return (int)((p[0] + 1700) * per_meter) + DALE_GROVES_A_SIDE * (int)((p[2] + 1600) * per_meter);
}

/* Sorts the triangles by the grove of their first corner. */
static void gather(const vertex *all, int count, grove *groves) {
    int first[DALE_GROVES + 1] = {0}, kept[DALE_GROVES] = {0};
    vertex *sorted = malloc((count + 1) * sizeof *sorted);
    if (!sorted)
        exit(1);
    for (int i = 0; i < count; i += 3)
        first[grove_at(all[i].position) + 1] += 3;
    for (int g = 0; g < DALE_GROVES; g++) {
        first[g + 1] += first[g];
        glm_aabb_invalidate(groves[g].box);
    }
    for (int i = 0; i < count; i++) {
        int g = grove_at(all[i - i % 3].position);
        vertex *own = &sorted[first[g] + kept[g]++];
        *own = all[i];
        glm_vec3_minv(groves[g].box[0], own->position, groves[g].box[0]);
        glm_vec3_maxv(groves[g].box[1], own->position, groves[g].box[1]);
    }
    for (int g = 0; g < DALE_GROVES; g++)
        groves[g].trees = mesh_make(sorted + first[g], kept[g]);
    free(sorted);
}

/* Stands on gentle, dry ground, which leave the camp its view. */
static void plant(const dale *d, unsigned seed, grove *groves) {
    enum { MOST = 600000 };
    vertex *vertices = malloc(MOST * sizeof *vertices);
    float own = (float)seed;
    int count = 0;
    for (int tries = 0, trees = 0;
         vertices && trees < TREES / 2 && count < MOST - 2000 && tries < 200000; tries++) {
        vec3 p = {3000 * chance(&seed) - 1600, 0, 3000 * chance(&seed) - 1500}, n;
        p[1] = elem_terrain_height(d->terrain, p);
        elem_terrain_normal(d->terrain, p, n);
        float above = p[1] - river_level(p[2]), away = glm_vec3_distance(p, (float *)d->camp);
        float stand = sinf(p[0] / 110 + 2 * sinf(p[2] / 170)) + sinf(p[2] / 130 + p[0] / 310) +
                      0.7f * sinf(p[0] / 53 + p[2] / 71 + 3 * own);
        if (above < 2.2f || n[1] < 0.78f || away < 60 ||
            (away < 190 && fabsf(p[0] - CAMP_X + 25) < 0.45f * away) ||
            stand + 1.2f * chance(&seed) < 0.7f + above / 420 + (above < 5))
            continue;
        p[1] -= 1;
        count += add_tree(vertices + count, p, 13 + 13 * chance(&seed),
                          away < 330   ? 16
                          : away < 700 ? 5
                                       : 2,
                          &seed);
        trees++;
    }
    gather(vertices, count, groves);
    free(vertices);
}

/* A cone of eight panels that sag between their poles. */
static void tent_point(float u, float v, vec3 out) {
    float turn = u * 2 * GLM_PIf, ring = (1.02f - v) * (1 - 0.09f * fabsf(sinf(4 * turn)));
    glm_vec3_copy((vec3){ring * sinf(turn), v * (0.8f + 0.2f * v), ring * cosf(turn)}, out);
}

dale dale_make(elem_context *el) {
    elem_terrain_desc desc = {.width = CELLS,
                              .height = CELLS,
                              .origin = {-SIDE / 2, 0, -SIDE / 2},
                              .extent = {SIDE, SIDE},
                              .seed = 3,
                              .relief = 1200};
    dale d = {.terrain = elem_terrain_create(el, &desc),
              .heights = malloc(sizeof(float) * CELLS * CELLS),
              .camp = {CAMP_X, 0, CAMP_Z},
              .spring = {river_x(-600), 0, -600}};
    if (!d.terrain || !d.heights)
        exit(1);
    reshape(&d, open_valley);
    elem_terrain_erode(d.terrain, NULL);
    reshape(&d, cut_waters);
    elem_terrain_params look = elem_terrain_defaults();
    glm_vec3_copy((vec3){0.06f, 0.135f, 0.022f}, look.grass_color);
    glm_vec3_copy((vec3){0.15f, 0.145f, 0.14f}, look.rock_color);
    look.dryness = 0;
    look.grass_line = 650;
    look.grass = 0.95f;
    elem_terrain_update(d.terrain, &look);
    d.camp[1] = elem_terrain_height(d.terrain, d.camp);
    for (unsigned i = 0; i < 2; i++)
        plant(&d, i + 1, d.woods[i]);
    d.tent = mesh_surface(48, 6, tent_point);
    return d;
}

/* By Manning's law, depth goes as flow^0.6 in a channel, and more slowly over its banks. */
void dale_pour(const dale *d, elem_water *water, float flow) {
    float *depths = calloc((size_t)CELLS * CELLS, sizeof *depths);
    float rise = 0.8f * powf(flow / 30, 0.45f) - 0.9f;
    for (int i = 0; depths && i < CELLS * CELLS; i++) {
        float x = place(i % CELLS), z = place(i / CELLS);
        if (z > d->spring[2] && upland(x, z) < 0.1f)
            depths[i] = fmaxf(river_level(z) + rise - d->heights[i], 0);
    }
    elem_water_set_depths(water, depths);
    free(depths);
}

elem_track dale_footprint(const dale *d, int n) {
    elem_track print = {.width = 0.14f, .depth = 0.07f};
    for (int end = 0; end < 2; end++) {
        float *p = end ? print.to : print.from, left = 14 - 0.55f * (float)n - 0.32f * (float)end;
        p[0] = CAMP_X + 0.7f * sinf(left / 2.2f) + 0.12f * left + (n % 2 ? 0.13f : -0.13f);
        p[2] = CAMP_Z + left;
        p[1] = elem_terrain_height(d->terrain, p);
    }
    return print;
}

void dale_draw(const dale *d, const scene *s, float autumn) {
    static const material firs = {{0.018f, 0.045f, 0.022f}, 1, PATTERN_PLAIN, {0}};
    static const material canvas = {{0.45f, 0.13f, 0.035f}, 0.9f, PATTERN_MOTTLED, {0}};
    static const material timber = {{0.13f, 0.08f, 0.045f}, 0.9f, PATTERN_MOTTLED, {0}};
    material larches = {{0.055f, 0.11f, 0.02f}, 1, PATTERN_PLAIN, {0}};
    glm_vec3_lerp(larches.albedo, (vec3){0.42f, 0.2f, 0.02f}, glm_smoothstep(0.05f, 0.4f, autumn),
                  larches.albedo);
    glm_vec3_lerp(larches.albedo, (vec3){0.08f, 0.055f, 0.04f}, glm_smoothstep(0.7f, 1, autumn),
                  larches.albedo);
    for (int i = 0; i < 2; i++)
        for (const grove *g = d->woods[i]; g < d->woods[i] + DALE_GROVES; g++)
            if (g->trees.count > 0 && scene_sees(s, g->box))
                scene_shape(s, &g->trees, GLM_VEC3_ZERO, GLM_VEC3_ONE, i ? &larches : &firs);
    const float *c = d->camp;
    scene_shape(s, &d->tent, (vec3){c[0] + 3.4f, c[1] - 0.15f, c[2] + 1}, (vec3){1.7f, 2.5f, 1.7f},
                &canvas);
    scene_shape(s, &s->cylinder, (vec3){c[0] + 3.4f, c[1] + 2.3f, c[2] + 1},
                (vec3){0.025f, 0.4f, 0.025f}, &timber);
    for (int i = 0; i < 2; i++) {
        mat4 model;
        glm_translate_make(model, (vec3){c[0], c[1] + 0.14f, c[2]});
        glm_rotate_y(model, i ? 2.2f : 3.7f, model);
        glm_translate_x(model, 1.6f);
        glm_rotate_x(model, GLM_PI_2f, model);
        glm_scale(model, (vec3){0.17f, 0.8f, 0.17f});
        scene_draw(s, &s->cylinder, model, &timber);
    }
}

void dale_free(dale *d) {
    free(d->heights);
    for (int i = 0; i < 2 * DALE_GROVES; i++)
        mesh_free(&d->woods[i % 2][i / 2].trees);
    mesh_free(&d->tent);
}
