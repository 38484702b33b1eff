/* The field of effects/clouds/shape.glsl on the CPU, for lines of sight and shadows. */
#include "effects/clouds/internal.h"

/* The clouds around the start of a line, in its relative space. */
typedef struct elem__clouds_sight {
    const elem_clouds *clouds;
    elem__vec eye;
    struct elem_gpu_clouds gpu;
    const struct elem_gpu_cloud_layer *layer; /* the one in hand */
} elem__clouds_sight;

static void elem__clouds_sight_begin(elem__clouds_sight *sight, const elem__effect *effect,
                                     elem__vec eye) {
    sight->clouds = (const elem_clouds *)effect;
    sight->eye = eye;
    elem__clouds_stack stack = elem__clouds_stack_now(sight->clouds);
    elem__clouds_shapes(sight->clouds, &stack, eye, &sight->gpu);
}

static double elem__clouds_caps(elem__vec at, uint32_t cells) {
    const double p[3] = {elem__wrap(at.x, 1) * cells, elem__wrap(at.y, 1) * cells,
                         elem__wrap(at.z, 1) * cells};
    double nearest = 1;
    for (uint32_t i = 0; i < 27; i++) {
        const uint32_t cell[3] = {(uint32_t)p[0] + i % 3, (uint32_t)p[1] + i / 3 % 3,
                                  (uint32_t)p[2] + i / 9}; /* each 1 too high */
        uint32_t key = cells << 24;
        for (int k = 0; k < 3; k++)
            key += (cell[k] + cells - 1) % cells << 8 * k;
        uint32_t hash = elem__hash(key);
        double square = 0;
        for (int k = 0; k < 3; k++) {
            double d = cell[k] - 1.0 + (hash >> 10 * k & 1023) / 1024.0 - p[k];
            square += d * d;
        }
        nearest = square < nearest ? square : nearest;
    }
    return 0.3 - nearest;
}

/* What billow.comp bakes. */
static double elem__clouds_billow(const elem__clouds_sight *sight, int octave, elem__vec p,
                                  double swirl) {
    const float *m = sight->gpu.octaves[octave];
    elem__vec at = elem__add(elem__load(m + 12), elem__v(swirl, swirl, swirl));
    at = elem__add(
        elem__add(at, elem__scale(elem__load(m), p.x)),
        elem__add(elem__scale(elem__load(m + 4), p.y), elem__scale(elem__load(m + 8), p.z)));
    return elem__clouds_caps(at, 5) + 0.45 * elem__clouds_caps(at, 11);
}

/* A plan that is `tiles` tiles wide, with that many floats a texel. */
static double elem__clouds_plan_at(const elem__clouds_sight *sight, const float *plan, int tiles,
                                   elem__vec p) {
    const unsigned size = ELEM__CLOUDS_PLAN_SIZE;
    const float *at = sight->layer->plan_at_eye;
    double x = (elem__wrap((p.x / ELEM_GPU_CLOUDS_TILE + at[0]) / tiles, 1) + 1) * size - 0.5;
    double z = (elem__wrap((p.z / ELEM_GPU_CLOUDS_TILE + at[1]) / tiles, 1) + 1) * size - 0.5;
    double sum = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        unsigned column = (unsigned)x + corner % 2, row = (unsigned)z + corner / 2;
        size_t texel = (size_t)(row % size) * size + column % size;
        sum += (1 - fabs(x - column)) * (1 - fabs(z - row)) * plan[texel * (size_t)tiles];
    }
    return sum;
}

static double elem__clouds_height(const elem__clouds_sight *sight, elem__vec p) {
    const struct elem_gpu_clouds *gpu = &sight->gpu;
    return gpu->eye_height + gpu->eye_radius * p.y + gpu->curvature * elem__dot(p, p);
}

static double elem__clouds_dome_depth(double inside, double radius, double top, double height) {
    double x = inside / radius, rest = 1 - elem__clamp(x, 0, 1);
    return (top * (1 - rest * rest + 2 * fmin(x, 0)) - height) / hypot(1, 2 * top * rest / radius);
}

/* As add_towers. */
static double elem__clouds_add_towers(const elem__clouds_sight *sight, elem__vec p, double height,
                                      double cover, double *top, double *inside) {
    const struct elem_gpu_cloud_layer *layer = sight->layer;
    const float *plan = sight->clouds->plan.towers[0];
    double weak = elem__clouds_weakness(layer->towering, cover);
    double tower = elem__clouds_plan_at(sight, plan, 2, p) - 6000 * weak * weak;
    double swell = elem__clouds_billow(sight, ELEM_GPU_CLOUDS_OCTAVES, p, 0);
    double spread = elem__clouds_plan_at(sight, plan + 1, 2, p) - 30000 * weak + 1800 * swell;
    double under = 0.9 * layer->tower_height - height;
    double anvil =
        fmin(under + 0.04 * spread, spread * (0.05 + 3.6e-5 * fmax(spread, 0)) - 0.8 * under);
    *top = fmax(*top, elem__clouds_dome_depth(tower, 3800, layer->tower_height, height) +
                          1600 * swell * layer->towering);
    *inside = fmax(*inside, fmax(tower, anvil) + 1000);
    double share = elem__smoothstep(-300, 300, anvil - *top);
    *top = fmax(*top, anvil);
    return share;
}

/* As probe_at. Far from any cloud it returns a bound, with no billows. */
static double elem__clouds_field(const elem__clouds_sight *sight, elem__vec p, double blur,
                                 double *edge) {
    /* By octave: the blur that hides it; its height where firm, frayed, on a base, and under a pale
     * and a dark deck. */
    static const double octaves[ELEM_GPU_CLOUDS_OCTAVES][6] = {
        {600, 340, 260, 60, 150, 380}, {90, 125, 150, 55, 60, 130}, {22, 40, -65, -30, -20, -45}};
    const struct elem_gpu_cloud_layer *layer = sight->layer;
    const elem__clouds_plan *plan = &sight->clouds->plan;
    double cover = layer->reads_map
                       ? elem__weather_at(sight->clouds->effect.el, elem__add(sight->eye, p), 0)
                       : layer->cover;
    double inside =
        elem__clouds_plan_at(sight, plan->heaps, 1, p) - elem__clouds_threshold(plan, cover);
    double height = elem__clouds_height(sight, p) - layer->base, scale = layer->billow_scale;
    double deck = elem__smoothstep(ELEM_GPU_CLOUDS_DECK_FROM, 1, cover), swirl = 0;
    double radius =
        elem__mix(fmax(1000, 0.5 * layer->thickness), 1500 - 1000 * deck, layer->stratus);
    double top = elem__clouds_dome_depth(inside, radius, layer->thickness, height);
    double anvil =
        layer->towering > 0 ? elem__clouds_add_towers(sight, p, height, cover, &top, &inside) : 0;
    double firm =
        elem__smoothstep(20, 330 * scale + 20, height) * elem__smoothstep(-100, 270, inside);
    *edge = elem__mix(elem__mix(140, 14, firm), 60, layer->stratus) + 400 * anvil;
    top += layer->lift;
    if (fmin(top, height) < -600)
        return fmin(top, height) + 250;
    for (int i = 0; i < ELEM_GPU_CLOUDS_OCTAVES && blur < 1.6 * octaves[i][0]; i++) {
        const double *row = octaves[i];
        double billow = elem__clouds_billow(sight, i, p, swirl);
        double kept = scale * billow * fmin(1.6 - blur / row[0], 1);
        top += kept * (1 - 0.8 * anvil) * elem__mix(row[2], row[1], firm);
        height += kept * elem__mix(row[3], elem__mix(row[4], row[5], layer->darkness), deck);
        swirl = 0.2 * (1 - firm) * billow;
    }
    double ridge = fmax(60 - fabs(top - height), 0);
    return fmin(top, height) - ridge * ridge / 240;
}

/* As ramp_mean. */
static double elem__clouds_ramp_mean(double a, double b) {
    double low = elem__clamp(a, 0, 1), high = elem__clamp(b, 0, 1);
    return fabs(b - a) < 0.01 ? (low + high) / 2
                              : (high * (b - high / 2) - low * (a - low / 2)) / (b - a);
}

/* The optical depth of the layer in hand between two distances along a line. */
static double elem__clouds_depth(const elem__clouds_sight *sight, elem__vec direction, double t,
                                 double end) {
    const struct elem_gpu_cloud_layer *layer = sight->layer;
    if (layer->is_cirrus)
        return fmax(end - t, 0) * layer->extinction * layer->cover * ELEM_GPU_CLOUDS_CIRRUS_MEAN;
    double sum = 0, before = 0, stride = 0, start = t;
    while (t < end && sum < 30) {
        double edge, depth;
        t += stride;
        depth = elem__clouds_field(sight, elem__scale(direction, t), 0, &edge);
        sum += layer->extinction * stride * elem__clouds_ramp_mean(before / edge, depth / edge);
        before = depth;
        double clear = fmin(-0.35 * depth, layer->reads_map ? 150 : 1e9);
        stride = fmin(fmax(clear, 10 + 0.004 * (t - start)) + 1e-9 * t, end - t);
    }
    return sum;
}

/* As span_below. */
static void elem__clouds_span_below(const elem__clouds_sight *sight, double rise, double level,
                                    double span[2]) {
    double a = sight->gpu.curvature, b = sight->gpu.eye_radius * rise;
    double root = sqrt(fmax(b * b - 4 * a * (sight->gpu.eye_height - level), 0));
    span[0] = (-b - root) / (2 * a);
    span[1] = (-b + root) / (2 * a);
}

ELEM__PRIVATE double elem__clouds_transmittance(const elem__effect *effect, elem__vec from,
                                                elem__vec to) {
    elem__clouds_sight sight;
    elem__clouds_sight_begin(&sight, effect, from);
    elem__vec direction = elem__normalize(elem__sub(to, from));
    double length = elem__length(elem__sub(to, from)), depth = 0;
    for (int i = 0; i < sight.gpu.layer_count; i++) {
        const struct elem_gpu_cloud_layer *layer = sight.layer = &sight.gpu.layers[i];
        double outer[2], inner[2];
        elem__clouds_span_below(&sight, direction.y,
                                layer->is_cirrus ? elem__clouds_top(layer) : layer->highest, outer);
        elem__clouds_span_below(&sight, direction.y, layer->lowest, inner);
        depth += elem__clouds_depth(&sight, direction, fmax(outer[0], 0), fmin(inner[0], length)) +
                 elem__clouds_depth(&sight, direction, fmax(inner[1], 0), fmin(outer[1], length));
    }
    return exp(-depth);
}

/* As shadow_of_layer, for a point `own` metres above the ground. */
static double elem__clouds_layer_shadow(const elem__clouds_sight *sight, elem__vec toward,
                                        double own) {
    const int steps = ELEM_GPU_CLOUDS_SHADOW_STEPS;
    const double penumbra = ELEM_GPU_CLOUDS_PENUMBRA;
    const struct elem_gpu_cloud_layer *layer = sight->layer;
    double sum = 0, before = 0, height = layer->base, edge;
    if (layer->is_cirrus)
        return 1 - layer->shading;
    for (int i = 0; i <= (layer->towering > 0 ? 2 * steps : steps); i++) {
        double rise = (i <= steps ? layer->thickness : layer->tower_height - layer->thickness) /
                      (double)steps;
        height += i > 0 ? rise : 0;
        elem__vec p = elem__scale(toward, height - own);
        p.y += height - elem__clouds_height(sight, p);
        double depth = elem__clouds_field(sight, p, 150, &edge) / penumbra + 0.1;
        sum += i > 0 ? rise * elem__clouds_ramp_mean(before, depth) : 0;
        before = depth;
    }
    double tau = 0.4 * layer->extinction * sum * elem__length(toward);
    return elem__mix(exp(-tau), 1 / (1 + 0.1 * tau), 0.12);
}

ELEM__PRIVATE double elem__clouds_shadow_at(const elem__effect *effect, elem__vec p) {
    elem__clouds_sight sight;
    elem__clouds_sight_begin(&sight, effect, p);
    elem__vec toward = elem__shared_light(effect->el)->direction;
    toward = elem__scale(toward, 1 / fmax(toward.y, ELEM_GPU_CLOUDS_LOWEST_SUN));
    double factor = 1, own = sight.gpu.eye_height;
    for (int i = 0; i < sight.gpu.layer_count; i++) {
        const struct elem_gpu_cloud_layer *layer = sight.layer = &sight.gpu.layers[i];
        double level = elem__clamp((own - layer->base) / layer->thickness, 0, 1);
        if (level < 1)
            factor *= elem__mix(
                fmin(elem__clouds_layer_shadow(&sight, toward, own) / layer->direct, 1), 1, level);
    }
    return factor;
}
