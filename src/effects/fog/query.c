/* Transmittance on the CPU: the law of the shaders, summed along a line. */
#include "effects/fog/internal.h"
#include "world/clouds.h"

/* A line of sight, in the relative space of its eye. */
typedef struct elem__fog_sight {
    const elem_fog *fog;
    struct elem_gpu_fog law;
    elem__vec eye, direction;
    double length;
    int count; /* of the volumes that it crosses */
    struct {
        const elem__fog_volume *volume;
        float enters, leaves;
    } crossed[ELEM_MAX_FOG_VOLUMES];
} elem__fog_sight;

static double elem__fog_octave(const double p[3], int cells) {
    double f[3], ease[3], sum = 0;
    int low[3];
    for (int i = 0; i < 3; i++) {
        double at = elem__wrap(p[i], 1) * cells;
        low[i] = (int)at;
        f[i] = at - low[i];
        ease[i] = f[i] * f[i] * f[i] * (f[i] * (f[i] * 6 - 15) + 10);
    }
    for (int corner = 0; corner < 8; corner++) {
        uint32_t key = 4096u * (uint32_t)cells;
        for (int i = 0; i < 3; i++)
            key += (uint32_t)((low[i] + (corner >> i & 1)) % cells) << 4 * i;
        double weight = 1, slope = 0, square = 0;
        uint32_t hash = elem__hash(key);
        for (int i = 0; i < 3; i++) {
            double gradient = (hash >> 8 * i & 255) - 127.5;
            weight *= corner >> i & 1 ? ease[i] : 1 - ease[i];
            slope += gradient * (f[i] - (corner >> i & 1));
            square += gradient * gradient;
        }
        sum += weight * slope / sqrt(square);
    }
    return sum;
}

/* What noise_at reads from the texture that effects/fog/noise.comp bakes. */
static double elem__fog_noise(const struct elem_gpu_fog_noise *noise, elem__vec p) {
    double half_texel = 0.5 / (ELEM_GPU_FOG_NOISE_CELLS * ELEM_GPU_FOG_NOISE_TEXELS);
    const double at[3] = {noise->at_eye[0] + noise->per_meter * p.x - half_texel,
                          noise->at_eye[1] + noise->per_meter * p.y - half_texel,
                          noise->at_eye[2] + noise->per_meter * p.z - half_texel};
    double sum = elem__fog_octave(at, ELEM_GPU_FOG_NOISE_CELLS) +
                 0.5 * elem__fog_octave(at, 2 * ELEM_GPU_FOG_NOISE_CELLS);
    return elem__clamp(0.5 + ELEM_GPU_FOG_NOISE_STRETCH * sum, 0, 1);
}

static double elem__fog_noise_share(const struct elem_gpu_fog *law, elem__vec p) {
    p = elem__sub(p, elem__load(law->fade_center));
    double edge = fmax(fabs(p.x) * law->fade_scale[0],
                       fmax(fabs(p.y) * law->fade_scale[1], fabs(p.z) * law->fade_scale[2]));
    return law->patchiness * (1 - elem__smoothstep(1 - ELEM_GPU_FOG_BORDER, 1, edge));
}

static double elem__fog_haze(const struct elem_gpu_fog *law, elem__vec p, double rise) {
    double low = (p.y - rise / 2 - law->ground) * law->per_scale_height,
           span = rise * law->per_scale_height;
    double mean = exp(-fmax(low + span / 2, 0)), share = elem__fog_noise_share(law, p);
    if (span > 1e-3)
        mean = (fmin(-fmin(low, 0), span) + exp(-fmax(low, 0)) - exp(-fmax(low + span, 0))) / span;
    double noise = share > 0 ? share * (elem__fog_noise(&law->haze_noise, p) - 0.5) : 0;
    return law->haze * mean * (1 - 0.2 * law->patchiness + 0.4 * noise);
}

static double elem__fog_shafts(const elem__fog_sight *sight, elem__vec p, double rise) {
    const struct elem_gpu_fog *law = &sight->law;
    const elem_context *el = sight->fog->effect.el;
    double shafts =
        law->shafts * elem__clamp(0.5 + (law->cloud_base - p.y) / fmax(rise, 1e-3), 0, 1);
    if (shafts == 0)
        return 0;
    double lean = p.y - law->pivot, share = elem__fog_noise_share(law, p);
    elem__vec x = elem__v(p.x + law->slant[0] * lean, 0, p.z + law->slant[1] * lean);
    if (elem__weather_map_now(el))
        shafts *= fmin(elem__weather_at(el, elem__add(sight->eye, x), 1) * law->per_nominal, 1);
    return share > 0 ? shafts * (1 + share * 1.2 * (elem__fog_noise(&law->shaft_noise, x) - 0.5))
                     : shafts;
}

/* What full wisps add to the density, as a share of it. */
static double elem__fog_tear(const struct elem_gpu_fog *law, elem__vec p, double t) {
    double share =
        1 - elem__smoothstep(ELEM_GPU_FOG_WISP_NEAR, ELEM_GPU_FOG_WISP_FAR, t * law->per_wisp_size);
    if (share == 0)
        return 0;
    p.y *= ELEM_GPU_FOG_WISP_SQUASH;
    return share *
           (4 * elem__fog_noise(&law->fine_noise, p) * elem__fog_noise(&law->broad_noise, p) - 1);
}

/* A vector in the volume's own axes, in half extents. */
static elem__vec elem__fog_local(const elem__fog_volume *volume, elem__vec v) {
    return elem__v((volume->cosine * v.x - volume->sine * v.z) / volume->half.x,
                   v.y / volume->half.y,
                   (volume->sine * v.x + volume->cosine * v.z) / volume->half.z);
}

static double elem__fog_volume_strength(const elem__fog_volume *volume, elem__vec at) {
    elem__vec p = elem__fog_local(volume, elem__sub(at, volume->center));
    double soft = fmax(volume->softness, 1e-9);
    if (volume->ellipsoid)
        return elem__smoothstep(0, soft, 1 - elem__length(p));
    return elem__smoothstep(0, soft, 1 - fabs(p.x)) * elem__smoothstep(0, soft, 1 - fabs(p.y)) *
           elem__smoothstep(0, soft, 1 - fabs(p.z));
}

/* Lists a volume if the line crosses its box. */
static void elem__fog_cross(elem__fog_sight *sight, const elem__fog_volume *volume) {
    elem__vec o = elem__fog_local(volume, elem__sub(sight->eye, volume->center));
    elem__vec d = elem__fog_local(volume, sight->direction);
    const double origin[3] = {o.x, o.y, o.z}, direction[3] = {d.x, d.y, d.z};
    double enters = 0, leaves = sight->length;
    for (int i = 0; i < 3 && enters < leaves; i++) {
        double inverse = 1 / (fabs(direction[i]) > 1e-18 ? direction[i] : 1e-18);
        enters = fmax(enters, -origin[i] * inverse - fabs(inverse));
        leaves = fmin(leaves, -origin[i] * inverse + fabs(inverse));
    }
    if (enters >= leaves)
        return;
    sight->crossed[sight->count].volume = volume;
    sight->crossed[sight->count].enters = (float)enters;
    sight->crossed[sight->count++].leaves = (float)leaves;
}

/* A step grows with the distance, but ends at each volume's box and is short inside it. */
static double elem__fog_step_end(const elem__fog_sight *sight, double t) {
    double end = t + 0.04 * t + (sight->law.wisps > 0 ? 0.1 / sight->law.per_wisp_size : 4);
    for (int i = 0; i < sight->count; i++) {
        double enters = sight->crossed[i].enters, leaves = sight->crossed[i].leaves;
        if (t < leaves)
            end = fmin(end, t < enters ? enters : fmin(t + (leaves - enters) / 48, leaves));
    }
    return fmin(end, sight->length);
}

static double elem__fog_step_depth(const elem__fog_sight *sight, double t, double stride) {
    elem__vec p = elem__scale(sight->direction, t);
    double added = 0, torn = 0, open = 1, rise = fabs(sight->direction.y) * stride;
    for (int i = 0; i < sight->count; i++)
        if (t > sight->crossed[i].enters && t < sight->crossed[i].leaves) {
            const elem__fog_volume *volume = sight->crossed[i].volume;
            double strength = elem__fog_volume_strength(volume, elem__add(sight->eye, p));
            added += strength * volume->density;
            torn += strength * volume->density * fmax(volume->wisps, sight->law.wisps);
            open = fmax(open - strength * volume->clear, 0);
        }
    double haze = elem__fog_haze(&sight->law, p, rise) * open;
    torn += haze * sight->law.wisps;
    if (torn > 0)
        torn *= elem__fog_tear(&sight->law, p, t);
    return stride * (haze + added + torn + elem__fog_shafts(sight, p, rise) * open);
}

static double elem__fog_optical_depth(const elem_fog *fog, elem__vec from, elem__vec to) {
    elem__fog_sight sight;
    sight.fog = fog;
    sight.eye = from;
    sight.direction = elem__normalize(elem__sub(to, from));
    sight.length = fmin(elem__length(elem__sub(to, from)), ELEM_GPU_FOG_REACH);
    sight.count = 0;
    elem__fog_law(fog, from, &sight.law);
    for (size_t i = 0; i < fog->volume_count; i++)
        elem__fog_cross(&sight, &fog->volumes[i]);
    double depth = 0, t = 0;
    while (t < sight.length && depth < 30) {
        double end = elem__fog_step_end(&sight, t);
        depth += elem__fog_step_depth(&sight, (t + end) / 2, end - t);
        t = end;
    }
    return depth;
}

static elem_result elem__fog_point_check(elem__env *env, const char *name, const float p[3]) {
    if (!p)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is NULL", name);
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(env, name, p[i], -ELEM__FAR, ELEM__FAR));
    return ELEM_OK;
}

ELEM_API float elem_fog_transmittance(elem_fog *fog, const float from[3], const float to[3]) {
    if (!fog) {
        elem__log_null(__func__, "fog");
        return 1;
    }
    elem_context *el = fog->effect.el;
    double passed = 1;
    elem__enter(el, __func__);
    if (elem__fog_point_check(&el->env, "from", from) == ELEM_OK &&
        elem__fog_point_check(&el->env, "to", to) == ELEM_OK) {
        elem__vec a = elem__point_in(&el->axes, elem__load(from));
        elem__vec b = elem__point_in(&el->axes, elem__load(to));
        passed = elem__clouds_between(el, a, b);
        if (fog->effect.enabled)
            passed *= exp(-elem__fog_optical_depth(fog, a, b));
    }
    elem__leave(el, ELEM_OK);
    return (float)passed;
}
