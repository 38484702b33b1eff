/* Where the clouds stand, and the weather map that follows from it. */
#include "effects/clouds/internal.h"

#define ELEM__CLOUDS_TEXEL (ELEM_GPU_CLOUDS_TILE / (double)ELEM__CLOUDS_PLAN_SIZE)
#define ELEM__CLOUDS_FLOOR (-900.0) /* the plan's least depth, which is level 0 */
#define ELEM__CLOUDS_TOWER_FLOOR (-9000.0)
#define ELEM__CLOUDS_LEVEL 8.0 /* metres a level */

/* Depths in a plan that is `tiles` tiles wide, with that many floats a texel. */
typedef struct elem__clouds_sketch {
    float *depths;
    int tiles;
    double floor;
} elem__clouds_sketch;

/* A cone with a rounded tip, so that no heap comes to a point. */
static void elem__clouds_plan_disc(elem__clouds_sketch plan, double x, double z, double radius) {
    const double tip = 200 * 200, texel = ELEM__CLOUDS_TEXEL * plan.tiles;
    radius = sqrt(radius * radius + tip);
    const unsigned size = ELEM__CLOUDS_PLAN_SIZE;
    int reach = (int)((radius - plan.floor) / texel) + 1;
    int column = (int)(x / texel), row = (int)(z / texel);
    for (int j = row - reach; j <= row + reach; j++)
        for (int i = column - reach; i <= column + reach; i++) {
            size_t index = (size_t)((unsigned)j % size) * size + (unsigned)i % size;
            float *depth = &plan.depths[index * (size_t)plan.tiles];
            double dx = i * texel - x, dz = j * texel - z;
            double room = radius - *depth, square = dx * dx + dz * dz + tip;
            if (room > 0 && square < room * room)
                *depth = (float)(radius - sqrt(square));
        }
}

static double elem__clouds_random(uint32_t *state) {
    *state += 1;
    return elem__unit(elem__hash(*state));
}

/* A heap is a disc with smaller ones on its rim. Small heaps far outnumber large ones. */
static void elem__clouds_plan_heaps(elem__clouds_plan *plan, uint32_t seed) {
    const int across = 19;
    const elem__clouds_sketch depths = {plan->heaps, 1, ELEM__CLOUDS_FLOOR};
    uint32_t state = elem__hash(seed);
    for (int cell = 0; cell < across * across; cell++) {
        int column = cell % across, row = cell / across;
        double x = (column + elem__clouds_random(&state)) * ELEM_GPU_CLOUDS_TILE / across;
        double z = (row + elem__clouds_random(&state)) * ELEM_GPU_CLOUDS_TILE / across;
        double radius = 220 + 750 * pow(elem__clouds_random(&state), 2.2);
        elem__clouds_plan_disc(depths, x, z, radius);
        for (int lobe = 0; lobe < 3; lobe++) {
            double angle = 2 * ELEM__PI * elem__clouds_random(&state);
            double away = radius * (0.6 + 0.6 * elem__clouds_random(&state));
            elem__clouds_plan_disc(depths, x + away * cos(angle), z + away * sin(angle),
                                   radius * (0.4 + 0.35 * elem__clouds_random(&state)));
        }
    }
}

/* Two storms. Each is a great tower, a line of ever smaller ones on its flank, and an anvil that
 * spreads the other way. */
static void elem__clouds_plan_towers(elem__clouds_plan *plan, uint32_t seed) {
    const elem__clouds_sketch towers = {plan->towers[0], 2, ELEM__CLOUDS_TOWER_FLOOR};
    const elem__clouds_sketch anvils = {plan->towers[0] + 1, 2, ELEM__CLOUDS_TOWER_FLOOR};
    uint32_t state = elem__hash(~seed);
    for (int storm = 0; storm < 2; storm++) {
        double x = 8000 + 29000 * storm + 6000 * elem__clouds_random(&state);
        double z = 40000 - 30000 * storm + 6000 * elem__clouds_random(&state),
               size = 1 - 0.2 * storm;
        elem__clouds_plan_disc(towers, x, z, 4300 * size);
        for (int i = 1; i < 12; i++) {
            double across = 8000 * (elem__clouds_random(&state) - 0.5);
            double radius = (3300 - 200 * i) * (0.75 + 0.25 * elem__clouds_random(&state));
            elem__clouds_plan_disc(towers, x + size * (2000 - 1100 * i), z + across, size * radius);
        }
        for (int i = 0; i < 3; i++)
            elem__clouds_plan_disc(anvils, x + 500 + 4000 * i, z - 700 * i,
                                   size * (8000 - 1100 * i));
    }
}

static int elem__clouds_level(double depth) {
    return (int)((depth - ELEM__CLOUDS_FLOOR) / ELEM__CLOUDS_LEVEL);
}

/* Each threshold leaves its share of the plan above it. The two ends lie far enough out that no
 * billow shows in a clear sky and none opens a closed one. */
static void elem__clouds_plan_thresholds(elem__clouds_plan *plan) {
    double shares[256], above = 0;
    memset(shares, 0, sizeof shares);
    for (size_t i = 0; i < ELEM__COUNT(plan->heaps); i++)
        shares[elem__clouds_level(plan->heaps[i])] +=
            1.0 / (ELEM__CLOUDS_PLAN_SIZE * ELEM__CLOUDS_PLAN_SIZE);
    for (int step = 1, level = 255; step < ELEM_GPU_CLOUDS_COVERS; step++) {
        double cover = (double)step / ELEM_GPU_CLOUDS_COVERS;
        while (above + shares[level] < cover)
            above += shares[level--];
        plan->thresholds[step] =
            (float)(ELEM__CLOUDS_FLOOR +
                    ELEM__CLOUDS_LEVEL * (level + 1 - (cover - above) / shares[level]));
    }
    plan->thresholds[0] = 1100;
    plan->thresholds[ELEM_GPU_CLOUDS_COVERS] = (float)ELEM__CLOUDS_FLOOR - 500;
}

ELEM__PRIVATE elem_result elem__clouds_plan_make(elem_clouds *clouds, uint32_t seed) {
    elem__owner *owner = &clouds->effect.owner;
    elem__clouds_plan *plan = &clouds->plan;
    elem__texture_desc desc =
        elem__texture_defaults("cloud plan", ELEM__GL_TEXTURE_2D, ELEM__GL_R16F,
                               ELEM__CLOUDS_PLAN_SIZE, ELEM__CLOUDS_PLAN_SIZE, 1);
    desc.wrap = ELEM__GL_REPEAT;
    ELEM__TRY(elem__texture_make(owner, &plan->texture, desc));
    desc.label = "cloud towers";
    desc.format = ELEM__GL_RG16F;
    ELEM__TRY(elem__texture_make(owner, &plan->tower_texture, desc));
    desc.label = "cloud weather map";
    desc.format = ELEM__GL_RG8;
    desc.width = desc.height = ELEM__CLOUDS_MAP_SIZE;
    elem__clouds_map *map = &clouds->map;
    ELEM__TRY(elem__texture_make(owner, &map->shared.texture, desc));
    map->shared.extent[0] = map->shared.extent[1] = 2 * ELEM_GPU_CLOUDS_TILE;
    map->shared.drifts = 1;
    map->shared.pixels = map->levels;
    map->shared.palette = map->palette[0];
    map->sunk = map->uploaded_sunk = -1;

    for (size_t i = 0; i < ELEM__COUNT(plan->heaps); i++) {
        plan->heaps[i] = (float)ELEM__CLOUDS_FLOOR;
        plan->towers[i][0] = plan->towers[i][1] = (float)ELEM__CLOUDS_TOWER_FLOOR;
    }
    elem__clouds_plan_heaps(plan, seed);
    elem__clouds_plan_towers(plan, seed);
    elem__clouds_plan_thresholds(plan);
    elem__texture_upload(owner->gpu, &plan->texture, 0, ELEM__GL_RED, ELEM__GL_FLOAT, plan->heaps);
    elem__texture_upload(owner->gpu, &plan->tower_texture, 0, ELEM__GL_RG, ELEM__GL_FLOAT,
                         plan->towers);
    return ELEM_OK;
}

ELEM__PRIVATE double elem__clouds_threshold(const elem__clouds_plan *plan, double cover) {
    double at = cover * ELEM_GPU_CLOUDS_COVERS;
    int step = (int)fmin(at, ELEM_GPU_CLOUDS_COVERS - 1);
    return elem__mix(plan->thresholds[step], plan->thresholds[step + 1], at - step);
}

/* A tower counts as a heap. */
static void elem__clouds_map_levels(elem_clouds *clouds, int sunk) {
    const size_t size = ELEM__CLOUDS_PLAN_SIZE;
    const elem__clouds_plan *plan = &clouds->plan;
    clouds->map.sunk = sunk;
    for (size_t i = 0; i < sizeof clouds->map.levels; i++) {
        size_t row = i / (2 * size), column = i % (2 * size);
        int heap = elem__clouds_level(plan->heaps[row % size * size + column % size]);
        int tower = elem__clouds_level(plan->towers[row / 2 * size + column / 2][0]) - sunk;
        clouds->map.levels[i] = (unsigned char)(tower > 255 ? 255 : tower > heap ? tower : heap);
    }
}

/* Green is rounded up, so that a drizzle of a few steps still reaches its nominal rate. */
ELEM__PRIVATE void elem__clouds_map_color(elem_clouds *clouds) {
    const elem_clouds_params *params = &clouds->params;
    double threshold = elem__clouds_threshold(&clouds->plan, params->cover);
    double rain = ceil(fmin(params->precipitation / 25.0, 1) * 255);
    double weak = elem__clouds_weakness(params->towering, params->cover);
    int sunk = (int)(6000 * weak * weak / (4 * ELEM__CLOUDS_LEVEL)) * 4;
    if (sunk != clouds->map.sunk)
        elem__clouds_map_levels(clouds, sunk);
    for (int level = 0; level < 256; level++) {
        double inside = ELEM__CLOUDS_FLOOR + ELEM__CLOUDS_LEVEL * (level + 0.5) - threshold;
        unsigned char *color = clouds->map.palette[level];
        color[0] = (unsigned char)(255 * elem__smoothstep(-100, 100, inside) + 0.5);
        color[1] = (unsigned char)(rain * elem__smoothstep(0, 300, inside) + 0.5);
    }
}

ELEM__PRIVATE void elem__clouds_map_upload(elem_clouds *clouds) {
    elem__clouds_map *map = &clouds->map;
    if (map->sunk == map->uploaded_sunk &&
        !memcmp(map->uploaded_palette, map->palette, sizeof map->palette))
        return;
    map->uploaded_sunk = map->sunk;
    memcpy(map->uploaded_palette, map->palette, sizeof map->palette);
    for (size_t i = 0; i < sizeof map->levels; i++)
        memcpy(map->colors[i], map->palette[map->levels[i]], 2);
    elem__texture_upload(clouds->effect.el->gpu, &map->shared.texture, 0, ELEM__GL_RG,
                         ELEM__GL_UNSIGNED_BYTE, map->colors);
}
