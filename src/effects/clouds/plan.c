/* Where the clouds stand, and the weather map that follows from it. */
#include "effects/clouds/internal.h"

#define ELEM__CLOUDS_TEXEL (ELEM_GPU_CLOUDS_TILE / (double)ELEM__CLOUDS_PLAN_SIZE)
#define ELEM__CLOUDS_FLOOR (-900.0) /* the plan's least depth, which is level 0 */
#define ELEM__CLOUDS_LEVEL 8.0      /* metres a level */

/* A cone with a rounded tip, so that no heap comes to a point. */
static void elem__clouds_plan_disc(float *depths, double x, double z, double radius) {
    const double tip = 200 * 200;
    radius = sqrt(radius * radius + tip);
    const unsigned size = ELEM__CLOUDS_PLAN_SIZE;
    int reach = (int)((radius - ELEM__CLOUDS_FLOOR) / ELEM__CLOUDS_TEXEL) + 1;
    int column = (int)(x / ELEM__CLOUDS_TEXEL), row = (int)(z / ELEM__CLOUDS_TEXEL);
    for (int j = row - reach; j <= row + reach; j++)
        for (int i = column - reach; i <= column + reach; i++) {
            float *depth = &depths[(unsigned)j % size * size + (unsigned)i % size];
            double dx = i * ELEM__CLOUDS_TEXEL - x, dz = j * ELEM__CLOUDS_TEXEL - z;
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
static void elem__clouds_plan_heaps(float *depths, uint32_t seed) {
    const int across = 19;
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

/* Each threshold leaves its share of the plan above it. The two ends lie far enough out that no
 * billow shows in a clear sky and none opens a closed one. */
static void elem__clouds_plan_thresholds(elem__clouds_plan *plan) {
    double shares[256], above = 0;
    memset(shares, 0, sizeof shares);
    for (size_t i = 0; i < sizeof plan->levels; i++)
        shares[plan->levels[i]] += 1.0 / sizeof plan->levels;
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
    desc.label = "cloud weather map";
    desc.format = ELEM__GL_RGBA8;
    ELEM__TRY(elem__texture_make(owner, &clouds->map.texture, desc));
    clouds->map.extent[0] = clouds->map.extent[1] = ELEM_GPU_CLOUDS_TILE;
    clouds->map.drifts = 1;
    clouds->map.pixels = plan->levels;
    clouds->map.palette = clouds->palette[0];
    memset(clouds->uploaded_palette, 255, sizeof clouds->uploaded_palette); /* like no palette */
    clouds->map_colors = (unsigned char *)elem__alloc(owner, sizeof plan->levels, 4);
    float *depths = (float *)elem__alloc(owner, sizeof plan->levels, sizeof(float));
    if (!clouds->map_colors || !depths)
        return ELEM_ERROR_MEMORY;

    for (size_t i = 0; i < sizeof plan->levels; i++)
        depths[i] = (float)ELEM__CLOUDS_FLOOR;
    elem__clouds_plan_heaps(depths, seed);
    for (size_t i = 0; i < sizeof plan->levels; i++)
        plan->levels[i] = (unsigned char)((depths[i] - ELEM__CLOUDS_FLOOR) / ELEM__CLOUDS_LEVEL);
    elem__clouds_plan_thresholds(plan);
    elem__texture_upload(owner->gpu, &plan->texture, 0, ELEM__GL_RED, ELEM__GL_FLOAT, depths);
    elem__free(owner, depths);
    return ELEM_OK;
}

ELEM__PRIVATE double elem__clouds_threshold(const elem__clouds_plan *plan, double cover) {
    double at = cover * ELEM_GPU_CLOUDS_COVERS;
    int step = (int)fmin(at, ELEM_GPU_CLOUDS_COVERS - 1);
    return elem__mix(plan->thresholds[step], plan->thresholds[step + 1], at - step);
}

/* Green is rounded up, so that a drizzle of a few steps still reaches its nominal rate. */
ELEM__PRIVATE void elem__clouds_map_color(elem_clouds *clouds) {
    double threshold = elem__clouds_threshold(&clouds->plan, clouds->params.cover);
    double rain = ceil(fmin(clouds->params.precipitation / 25.0, 1) * 255);
    for (int level = 0; level < 256; level++) {
        double inside = ELEM__CLOUDS_FLOOR + ELEM__CLOUDS_LEVEL * (level + 0.5) - threshold;
        clouds->palette[level][0] =
            (unsigned char)(255 * elem__smoothstep(-100, 100, inside) + 0.5);
        clouds->palette[level][1] = (unsigned char)(rain * elem__smoothstep(0, 300, inside) + 0.5);
    }
}

ELEM__PRIVATE void elem__clouds_map_upload(elem_clouds *clouds) {
    if (!memcmp(clouds->uploaded_palette, clouds->palette, sizeof clouds->palette))
        return;
    memcpy(clouds->uploaded_palette, clouds->palette, sizeof clouds->palette);
    for (size_t i = 0; i < sizeof clouds->plan.levels; i++)
        memcpy(clouds->map_colors + i * 4, clouds->palette[clouds->plan.levels[i]], 4);
    elem__texture_upload(clouds->effect.el->gpu, &clouds->map.texture, 0, ELEM__GL_RGBA,
                         ELEM__GL_UNSIGNED_BYTE, clouds->map_colors);
}
