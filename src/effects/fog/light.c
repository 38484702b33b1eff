/* How the layer shades the surfaces in it, and the input of effects/fog/glow.comp, which lights the
 * fog itself. However its density varies with height, a layer is even in optical depth. */
#include "effects/fog/internal.h"

/* Light that is scattered forward stays with the beam (the similarity relation). */
ELEM__PRIVATE double elem__fog_shading(const elem_fog *fog) {
    const elem_fog_params *params = &fog->params;
    double albedo = elem__luminance(elem__load(params->albedo));
    return params->self_shadow * (1 - albedo * params->anisotropy);
}

/* In 1/m. Drops and flakes turn little light far aside. Shafts under a weather map are local, and
 * their clouds have already taken the light. */
ELEM__PRIVATE double elem__fog_even_shafts(const elem_fog *fog) {
    if (elem__weather_map_now(fog->effect.el))
        return 0;
    return 0.3 * fog->shafts / (1 + 0.2 * fog->shafts * elem__fog_cloud_base(fog));
}

static double elem__fog_depth_over(const elem_fog *fog, double height) {
    double scale = fog->params.scale_height, haze = fog->haze * (1 - 0.2 * fog->params.patchiness);
    return fog->params.self_shadow *
           (haze * scale * exp(-height / scale) +
            elem__fog_even_shafts(fog) * fmax(elem__fog_cloud_base(fog) - height, 0));
}

ELEM__PRIVATE double elem__fog_light_path(const elem__light *light) {
    double sine = fmax(light->direction.y, 0); /* the floor stands in for the planet's curve */
    return fmax(1 / sqrt(hypot(sine * sine, 0.05 * 0.05)), 1);
}

/* The share of extinction that counts as not scattered at all: the forward peak, g^power. */
static double elem__fog_peak(const elem_fog *fog, int power) {
    const float *albedo = fog->params.albedo;
    return fmin(fmin(albedo[0], albedo[1]), albedo[2]) *
           pow(fmax(fog->params.anisotropy, 0), power);
}

/* One colour of the light in a layer, by the delta-Eddington method (Joseph, Wiscombe and Weinman
 * 1976). Depths are times `scale`. The diffuse light is a mode that decays downward, one that
 * decays upward, and a part that follows the beam. */
typedef struct elem__fog_streams {
    double scale, depth, path, decay;
    double skew; /* a mode carries 1 + skew its own way, and 1 - skew the other */
    double from_top, from_ground;
    double falling, rising; /* the part that follows the beam */
} elem__fog_streams;

static double elem__fog_channel(elem__vec color, int channel) {
    return channel == 0 ? color.x : channel == 1 ? color.y : color.z;
}

/* The eye takes the scattered light of a high sun for white, and that of a low one for warm. */
ELEM__PRIVATE elem__vec elem__fog_beam(const elem__light *light) {
    double grey = elem__luminance(light->color),
           bleach = elem__smoothstep(0.15, 0.55, light->direction.y);
    return elem__lerp(light->color, elem__v(grey, grey, grey), light->from_sky ? 0.6 * bleach : 0);
}

static elem__fog_streams elem__fog_solve(const elem_fog *fog, const elem__light *light,
                                         double depth, int channel, double sky_share) {
    elem__fog_streams s;
    double beam = elem__fog_channel(light->color, channel),
           up = elem__fog_channel(light->up, channel);
    double ground = fmin(elem__fog_channel(light->down, channel) /
                             (up + beam * fmax(light->direction.y, 0) + 1e-30),
                         0.95);
    beam = elem__fog_channel(elem__fog_beam(light), channel);
    double peak = elem__fog_peak(fog, 2), albedo = fmin(fog->params.albedo[channel], 0.9999);
    s.scale = 1 - peak;
    double w = (albedo - peak) / s.scale, wg = (albedo * fog->params.anisotropy - peak) / s.scale;
    s.depth = depth * s.scale;
    s.path = elem__fog_light_path(light);
    s.decay = sqrt(3 * (1 - w) * (1 - wg));
    if (fabs(s.decay - s.path) < 1e-5) /* the two would resonate */
        s.path += 2e-5;
    s.skew = 2.0 / 3 * s.decay / (1 - wg);
    /* Two streams miss how much of a low beam glances back out; this is fitted to traced photons.
     */
    double low = 1 - 1 / s.path, kept = 1 - 0.16 * low * low * (1 - exp(-1.5 * depth));
    double gain = 0.75 * kept * beam / (s.decay * s.decay - s.path * s.path);
    double mean = gain * (w + wg * (1 - w));
    double net = gain * 2 / 3 * (w * s.path + 3 * wg * (1 - w) / s.path);
    s.falling = mean + net;
    s.rising = mean - net;

    /* The sky comes in at the top, and the ground sends back a share of what lands. */
    double across = exp(-s.decay * s.depth), with = 1 + s.skew, against = 1 - s.skew;
    double top = up * sky_share - s.falling;
    double bottom = exp(-s.path * s.depth) * (ground * (s.falling + beam / s.path) - s.rising);
    double b = across * against, c = across * (against - ground * with),
           d = with - ground * against;
    s.from_top = (top * d - b * bottom) / (with * d - b * c);
    s.from_ground = (with * bottom - c * top) / (with * d - b * c);
    return s;
}

/* Gives the diffuse light that falls and rises at a depth, and returns what is left of the beam. */
static double elem__fog_streams_at(const elem__fog_streams *s, double depth, double out[2]) {
    double at = depth * s->scale, beam = exp(-s->path * at);
    double down = s->from_top * exp(-s->decay * at);
    double up = s->from_ground * exp(s->decay * (at - s->depth));
    out[0] = fmax(down + up + s->skew * (down - up) + s->falling * beam, 0);
    out[1] = fmax(down + up - s->skew * (down - up) + s->rising * beam, 0);
    return beam;
}

/* A low sun lights walls, if not floors. */
static double elem__fog_brightness(const elem__light *light) {
    return elem__luminance(light->up) +
           elem__luminance(light->color) * fmax(light->direction.y, 0.2) + 1e-30;
}

/* With no sky there is no light from over the layer, only a floor that keeps things visible. */
ELEM__PRIVATE void elem__fog_light(elem__effect *effect, elem__light *light) {
    const elem_fog *fog = (const elem_fog *)effect;
    double whole = elem__fog_depth_over(fog, 0), before = elem__fog_brightness(light);
    if (!light->from_sky || whole == 0)
        return;
    double depth = elem__fog_depth_over(fog, fmax(light->y - elem__fog_ground(fog), 0));
    double diffuse[3][2], beam = 1;
    for (int i = 0; i < 3; i++) {
        elem__fog_streams streams = elem__fog_solve(fog, light, whole, i, 1);
        beam = elem__fog_streams_at(&streams, depth, diffuse[i]);
    }
    double sky =
        exp(-2 * depth * (1 - elem__fog_peak(fog, 2))); /* its mean path is twice as long */
    light->color = elem__scale(light->color, beam);
    light->up = elem__v(diffuse[0][0], diffuse[1][0], diffuse[2][0]);
    light->down = elem__v(diffuse[0][1], diffuse[1][1], diffuse[2][1]);
    light->fogged = 1 - sky;
    light->flatness = elem__mix(1, light->flatness, sky);
    /* The eye makes up for most of a great loss. */
    light->exposure *= pow(elem__clamp(0.75 * before / elem__fog_brightness(light), 1, 300), 0.8);
}

/* Levels lie from the ground to where the haze takes 2% of the beam. */
ELEM__PRIVATE void elem__fog_light_levels(elem__effect *effect) {
    const elem_fog *fog = (const elem_fog *)effect;
    const elem__light *light = elem__open_light(effect->el);
    double ground = elem__fog_ground(fog), scale = fog->params.scale_height;
    double slant = elem__fog_depth_over(fog, 0) * fmax(elem__fog_light_path(light), 2);
    if (!light->from_sky || slant < 1e-6)
        return;
    double top = log(1 + slant / 0.02);
    elem__light_level(effect->el, ground + fmin(ELEM__LOWEST_LEVEL, 0.01 * scale));
    for (int i = 1; i <= 12; i++)
        elem__light_level(effect->el, ground + scale * top * i * (i + 24) / 432);
    if (elem__fog_even_shafts(fog) > 0)
        elem__light_level(effect->el, ground + elem__fog_cloud_base(fog));
}

/* A light that the host has set, or the floor with no sky, is what surfaces get however thick the
 * fog. So that the fog is not much darker than they are, only the beam's share is dimmed, and by a
 * layer of limited depth. */
static double elem__fog_glow_depth(const elem_fog *fog, const elem__light *light, int given) {
    double depth = elem__fog_depth_over(fog, 0), beam = elem__luminance(light->color);
    return given ? fmin(depth, 2) * beam / (beam + elem__luminance(light->up) + 1e-30) : depth;
}

ELEM__PRIVATE void elem__fog_glow_plan(const elem_fog *fog, struct elem_gpu_fog_glow *glow,
                                       struct elem_gpu_fog *law) {
    const elem__light *light = elem__open_light(fog->effect.el);
    int given = !light->from_sky || fog->effect.el->host_light_set;
    double whole = fmax(elem__fog_glow_depth(fog, light, given), 1e-5);
    double peak = elem__fog_peak(fog, 3), g = fog->params.anisotropy,
           path = elem__fog_light_path(light);
    double span = log(1 + whole / ELEM_GPU_FOG_GLOW_KNEE),
           ends = whole + 2 * ELEM_GPU_FOG_GLOW_KNEE;
    memset(glow, 0, sizeof *glow);
    for (int i = 0; i < 4; i++) {
        int channel = i < 3 ? i : 1;
        elem__fog_streams streams = elem__fog_solve(fog, light, whole, channel, i < 3);
        double beam = elem__fog_channel(elem__fog_beam(light), channel), diffuse[2];
        glow->beam[i] = (float)beam;
        glow->albedo[i] = (float)((fog->params.albedo[channel] - peak) / (1 - peak));
        for (int level = 0; level < ELEM_GPU_FOG_GLOW_LEVELS; level++) {
            double odds = exp(span * (1 - 2.0 * level / (ELEM_GPU_FOG_GLOW_LEVELS - 1)));
            double depth = elem__clamp(ends / (1 + odds) - ELEM_GPU_FOG_GLOW_KNEE, 0, whole);
            double left = elem__fog_streams_at(&streams, depth, diffuse);
            left -= exp(-depth * (1 - peak) * path); /* here less of the peak is in the beam */
            glow->depths[level][0] = (float)(depth * (1 - peak));
            glow->falling[level][i] = (float)(diffuse[0] + beam * left / path);
            glow->rising[level][i] = (float)diffuse[1];
        }
        if (given)
            glow->rising[ELEM_GPU_FOG_GLOW_LEVELS - 1][i] =
                i < 3 ? (float)elem__fog_channel(light->down, i) : 0;
    }
    double peak_share = pow(fmax(g, 0), 3);
    glow->sine = (float)(1 / path);
    glow->anisotropy = (float)fmax((g - peak_share) / (1 - peak_share), -0.65);
    glow->last_anisotropy = (float)elem__clamp(g, -0.65, 0.7);
    law->layer_depth = (float)whole;
    law->glow_share = (float)(whole / fmax(elem__fog_depth_over(fog, 0), 1e-5));
    law->glow_per_octave = (float)(0.5 * log(2) / span);
    law->beam_path = (float)(path * (1 - peak));
    law->haze_depth = fog->params.self_shadow * fog->params.scale_height;
    law->shaft_depth =
        (float)(fog->params.self_shadow * elem__fog_even_shafts(fog) / fmax(fog->shafts, 1e-30));
}
