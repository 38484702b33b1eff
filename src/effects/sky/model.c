/* From parameters to the shared light, its exposure, and the numbers that the shaders take. */
#include "effects/sky/internal.h"

/* Light is carried at four wavelengths. The matrix is a least-squares fit, to the spectra of 1,500
 * random atmospheres, of sunlight (ASTM G-173) through the CIE 1931 observer, as sRGB in lux. */
static const struct {
    double nanometers;
    double rayleigh; /* per km at sea level (Penndorf 1957) */
    double ozone;    /* m2 a molecule at 233 K (IUP Bremen 2011) */
    elem__vec lux;
    elem__vec from_rgb; /* the weights that read a colour at this wavelength */
} elem__sky_bands[4] = {{445, 2.769e-2, 1.582e-26, {9020, -12473, 121945}, {0, 0, 1}},
                        {515, 1.521e-2, 1.602e-25, {-72001, 88288, 16303}, {0, 0.87, 0.13}},
                        {575, 9.699e-3, 4.672e-25, {109312, 60545, -11264}, {0.3, 0.7, 0}},
                        {635, 6.479e-3, 3.215e-25, {99841, -6229, -1729}, {1, 0, 0}}};

#define ELEM__SKY_MOON_SHARE 2.5e-6 /* the full moon's light over the sun's */
#define ELEM__SKY_UNNOTICED 1e-3
#define ELEM__SKY_PLAIN_EXPOSURE 1e-4

static elem__vec elem__sky_times(elem__vec a, elem__vec b) {
    return elem__v(a.x * b.x, a.y * b.y, a.z * b.z);
}

/* Sunlight above the air in cd/m2, as a white matte surface shows it, after a spectral filter. */
static elem__vec elem__sky_sunlight(const double filter[4]) {
    elem__vec sum = elem__v(0, 0, 0);
    for (int i = 0; i < 4; i++)
        sum = elem__add(sum, elem__scale(elem__sky_bands[i].lux, filter[i] / ELEM__PI));
    return elem__v(fmax(sum.x, 0), fmax(sum.y, 0), fmax(sum.z, 0));
}

ELEM__PRIVATE double elem__sky_extinction(const struct elem_gpu_sky *gpu) {
    const struct elem_gpu_atmosphere *air = &gpu->air;
    double height = gpu->height;
    return (air->gas[1] + air->gas[2]) / 2 * exp(-height * air->gas_falloff) +
           (air->aerosol_extinction[1] + air->aerosol_extinction[2]) / 2 *
               exp(-height * air->aerosol_falloff);
}

/* Allen's magnitude by phase angle ("Astrophysical Quantities"), taken to nothing at new moon. */
ELEM__PRIVATE double elem__sky_moon_phase(const elem_sky_params *params) {
    double cosine = -elem__dot(elem__normalize(elem__load(params->sun_direction)),
                               elem__normalize(elem__load(params->moon_direction)));
    double degrees = acos(elem__clamp(cosine, -1, 1)) * 180 / ELEM__PI;
    return pow(10, -0.4 * (0.026 * degrees + 4e-9 * pow(degrees, 4))) *
           (1 - elem__smoothstep(160, 180, degrees));
}

static double elem__sky_half_tangent(double mu) {
    return mu / (1 + sqrt(fmax(1 - mu * mu, 0)));
}

static double elem__sky_sun_coordinate(double mu) {
    double d = elem__sky_half_tangent(mu) - ELEM_GPU_SKY_DUSK;
    return d / sqrt(fabs(d) + ELEM_GPU_SKY_DUSK_WIDTH);
}

static void elem__sky_atmosphere(const elem_sky_params *p, struct elem_gpu_atmosphere *air) {
    double radius = p->planet_radius / 1e3, top = p->atmosphere_height / 1e3;
    double haze = p->aerosol_scale_height / 1e3, half_width = p->ozone_half_width / 1e3;
    for (int i = 0; i < 4; i++) {
        elem__vec read = elem__sky_bands[i].from_rgb;
        double depth =
            p->aerosol_depth * pow(elem__sky_bands[i].nanometers / 550, -p->aerosol_angstrom);
        air->gas[i] =
            (float)(elem__sky_bands[i].rayleigh * elem__dot(read, elem__load(p->air_scattering)));
        air->aerosol_extinction[i] = (float)(depth / haze);
        air->aerosol_scattering[i] = (float)(depth / haze * p->aerosol_albedo *
                                             elem__dot(read, elem__load(p->aerosol_color)));
        air->ozone[i] = (float)(p->ozone * 2.687e20 * elem__sky_bands[i].ozone / half_width);
        air->ground[i] = (float)elem__dot(read, elem__load(p->ground_albedo));
    }
    /* Twilight ends a little before the last air that the eye sees has left the sunlight. */
    double lowest = elem__sky_sun_coordinate(
        -sin(elem__clamp(1.7 * acos(radius / (radius + top)), 0.15, ELEM__PI / 2)));
    /* In thick haze the light changes within a fraction of its height. */
    double knee = fmin(fmin(haze, p->air_scale_height / 1e3), top) /
                  elem__clamp(p->aerosol_depth / 0.3, 1, 4);
    air->radius = (float)radius;
    air->top = (float)top;
    air->aerosol_g = p->aerosol_g;
    air->lowest_sun = (float)lowest;
    air->gas_falloff = (float)(1e3 / p->air_scale_height);
    air->aerosol_falloff = (float)(1 / haze);
    air->ozone_peak = (float)(p->ozone_height / 1e3);
    air->ozone_falloff = (float)(1 / half_width);
    air->knee = (float)knee;
    air->per_octave = (float)(1 / log2(1 + top / knee));
    air->per_sun_span = (float)(1 / (elem__sky_sun_coordinate(1) - lowest));
    air->per_top_horizon = (float)(1 / sqrt(top * (2 * radius + top)));
}

/* Above the air, the view table ends at its rim. */
static void elem__sky_eye(double height, struct elem_gpu_sky *gpu) {
    double radius = gpu->air.radius;
    double rim = fmin((radius + gpu->air.top) / (radius + height), 1);
    double horizon = elem__sky_half_tangent(elem__sky_horizon(&gpu->air, height));
    double highest = rim < 1 ? elem__sky_half_tangent(-sqrt(1 - rim * rim)) : 1;
    gpu->height = (float)height;
    gpu->horizon = (float)horizon;
    gpu->per_span_above = (float)(1 / fmax(highest - horizon, 1e-6));
    gpu->per_span_below = (float)(1 / (1 + horizon));
}

/* An eye adapts only in part: a scene of this brightness in cd/m2 is shown at this level. */
static double elem__sky_exposure(double brightness) {
    static const double curve[][2] = {{3e-4, 0.006}, {3.5e-3, 0.028}, {0.025, 0.062}, {1, 0.085},
                                      {20, 0.125},   {400, 0.2},      {2500, 0.37},   {1e4, 0.64}};
    size_t i = 0;
    brightness = fmax(brightness, curve[0][0]);
    while (i + 2 < ELEM__COUNT(curve) && brightness > curve[i + 1][0])
        i++;
    double t = fmin(log(brightness / curve[i][0]) / log(curve[i + 1][0] / curve[i][0]), 1);
    return curve[i][1] * pow(curve[i + 1][1] / curve[i][1], t) / brightness;
}

/* A high light falls on floors, which fill much of a view. */
static double elem__sky_brightness(elem__vec toward, elem__vec color, elem__vec up,
                                   elem__vec down) {
    return elem__luminance(up) + 0.17 * (1 + 1.8 * toward.y * toward.y) * elem__luminance(color) +
           0.2 * elem__luminance(down);
}

ELEM__PRIVATE double elem__sky_exposure_for(const elem__light *light, double more) {
    return elem__sky_exposure(
        more + elem__sky_brightness(light->direction, light->color, light->up, light->down));
}

ELEM__PRIVATE double elem__sky_air_share(const elem_sky_params *params) {
    return params->model == ELEM_SKY_GLSL ? params->atmosphere_light
                                          : (float)(params->model == ELEM_SKY_ATMOSPHERE);
}

typedef struct elem__sky_body {
    elem__vec direction, tint;
    elem__vec color, up, down;
    double brightness; /* what it adds to the scene's */
} elem__sky_body;

static double elem__sky_above_air(elem__vec tint) {
    static const double everything[4] = {1, 1, 1, 1};
    return elem__luminance(elem__sky_times(tint, elem__sky_sunlight(everything)));
}

/* A body that is lost in a scene as bright as `outshone` gives no light, and costs no time. */
static elem__sky_body elem__sky_shine(const struct elem_gpu_sky *gpu, const float direction[3],
                                      elem__vec tint, double outshone) {
    elem__sky_body body;
    memset(&body, 0, sizeof body);
    body.direction = elem__normalize(elem__load(direction));
    body.tint = tint;
    if (elem__sky_above_air(tint) <= ELEM__SKY_UNNOTICED * outshone)
        return body;
    elem__sky_flux flux =
        elem__sky_flux_at(&gpu->air, gpu->height, elem__clamp(body.direction.y, -1, 1));
    body.color = elem__sky_times(tint, elem__sky_sunlight(flux.direct));
    body.up = elem__sky_times(tint, elem__sky_sunlight(flux.up));
    body.down = elem__sky_times(tint, elem__sky_sunlight(flux.down));
    body.brightness = elem__sky_brightness(body.direction, body.color, body.up, body.down);
    return body;
}

/* A body that cannot be noticed in the sky costs the GPU nothing. The first always has a place,
 * since its table also holds the night's glow. */
static void elem__sky_publish_bodies(struct elem_gpu_sky *gpu, const elem__sky_body bodies[2],
                                     double exposure) {
    for (int b = 0; b < 2; b++) {
        const elem__sky_body *body = &bodies[b];
        double most = elem__sky_above_air(body->tint) * exposure;
        int set = elem__sky_sun_coordinate(body->direction.y) < gpu->air.lowest_sun &&
                  gpu->height < gpu->air.top;
        if ((set || most < 0.1 * ELEM__SKY_UNNOTICED) && (b == 0 || gpu->body_count > 0))
            continue;
        struct elem_gpu_sky_body *out = &gpu->bodies[gpu->body_count++];
        double across = hypot(body->direction.x, body->direction.z);
        elem__store(out->direction, body->direction);
        out->across = (float)across;
        out->bearing[0] = (float)(across > 0 ? body->direction.x / across : 1);
        out->bearing[1] = (float)(across > 0 ? body->direction.z / across : 0);
        elem__store(out->tint, elem__scale(body->tint, exposure));
    }
}

static elem__vec elem__sky_moonlight(const elem_sky_params *p) {
    return elem__scale(elem__load(p->moon_color), ELEM__SKY_MOON_SHARE * elem__sky_moon_phase(p));
}

/* The moon takes over only once the sun has set for peaks and high cloud too. */
ELEM__PRIVATE void elem__sky_main_light(const elem_sky_params *params,
                                        const struct elem_gpu_atmosphere *air, double height,
                                        double ceiling, elem__light *light) {
    elem__vec tint = elem__load(params->sun_color);
    double beam[4];
    light->direction = elem__normalize(elem__load(params->sun_direction));
    double sunk = elem__sky_horizon(air, ceiling) - ELEM_GPU_SKY_PENUMBRA - light->direction.y;
    if (sunk > 0) {
        light->direction = elem__normalize(elem__load(params->moon_direction));
        tint = elem__scale(elem__sky_moonlight(params), elem__smoothstep(0, 0.04, sunk));
    }
    elem__sky_beam_at(air, height, elem__clamp(light->direction.y, -1, 1), beam);
    light->color = elem__sky_times(tint, elem__sky_sunlight(beam));
}

static void elem__sky_atmosphere_light(const elem_sky_params *p, struct elem_gpu_sky *gpu,
                                       elem__light *light) {
    elem__sky_body bodies[2];
    bodies[0] = elem__sky_shine(gpu, p->sun_direction, elem__load(p->sun_color), 0);
    bodies[1] =
        elem__sky_shine(gpu, p->moon_direction, elem__sky_moonlight(p), bodies[0].brightness);
    elem__vec glow = elem__load(p->night_glow);
    double brightness = bodies[0].brightness + bodies[1].brightness + elem__luminance(glow);
    double ceiling = gpu->height + ELEM__HIGH_EYE / 1e3;
    elem__sky_main_light(p, &gpu->air, gpu->height + ELEM__SKY_ALOFT, ceiling, light);
    light->aloft = light->color;
    elem__sky_main_light(p, &gpu->air, gpu->height, ceiling, light);
    light->up = elem__add(elem__add(bodies[0].up, bodies[1].up), glow);
    light->down = elem__add(
        elem__add(bodies[0].down, bodies[1].down),
        elem__sky_times(glow, elem__lerp(elem__load(p->ground_albedo), elem__v(1, 1, 1), 0.1)));
    light->exposure = elem__sky_exposure(brightness);
    light->daylight = elem__smoothstep(2, 3.7, log10(fmax(brightness, 1)));
    elem__sky_publish_bodies(gpu, bodies, light->exposure);
    elem__store(gpu->glow, elem__scale(glow, light->exposure));
}

/* Moves the light by `share` toward one given in output units. Its sun sets like the real one. */
static void elem__sky_given_light(const elem_sky_params *p, elem__vec up, elem__vec down,
                                  double share, elem__light *light) {
    elem__vec sun = elem__normalize(elem__load(p->sun_direction));
    elem__vec color = elem__scale(elem__load(p->light_color), elem__smoothstep(-0.02, 0.02, sun.y));
    double day =
        elem__smoothstep(0.1, 1, elem__luminance(up) + elem__luminance(color) * fmax(sun.y, 0));
    double scale = 1 / light->exposure;
    if (share == 1)
        light->direction = sun;
    light->color = elem__lerp(light->color, elem__scale(color, scale), share);
    light->aloft = elem__lerp(light->aloft, elem__scale(color, scale), share);
    light->up = elem__lerp(light->up, elem__scale(up, scale), share);
    light->down = elem__lerp(light->down, elem__scale(down, scale), share);
    light->daylight = elem__mix(light->daylight, day, share);
}

/* Weighted by the cosine, a hemisphere has a mean |y| of 2/3. */
static void elem__sky_gradient_light(const elem_sky_params *p, elem__light *light) {
    elem__vec horizon = elem__load(p->horizon_color);
    light->exposure = ELEM__SKY_PLAIN_EXPOSURE;
    elem__sky_given_light(p, elem__lerp(horizon, elem__load(p->sky_color), 2.0 / 3),
                          elem__lerp(horizon, elem__load(p->ground_color), 2.0 / 3), 1, light);
}

ELEM__PRIVATE void elem__sky_model(const elem_sky_params *params, double rise,
                                   struct elem_gpu_sky *gpu, elem__light *light) {
    memset(gpu, 0, sizeof *gpu);
    memset(light, 0, sizeof *light);
    elem__sky_atmosphere(params, &gpu->air);
    elem__sky_eye(fmax((params->altitude + rise) / 1e3, 0), gpu);
    for (int i = 0; i < 4; i++)
        elem__store4(gpu->to_rgb + 4 * i, elem__sky_bands[i].lux, 0);
    elem__store(gpu->sky_color, elem__load(params->sky_color));
    elem__store(gpu->horizon_color, elem__load(params->horizon_color));
    elem__store(gpu->ground_color, elem__load(params->ground_color));
    gpu->is_atmosphere = params->model == ELEM_SKY_ATMOSPHERE;
    if (params->model == ELEM_SKY_GRADIENT)
        elem__sky_gradient_light(params, light);
    else
        elem__sky_atmosphere_light(params, gpu, light);
    if (params->model == ELEM_SKY_GLSL) {
        elem__sky_given_light(params, elem__load(params->ambient_up),
                              elem__load(params->ambient_down), 1 - params->atmosphere_light,
                              light);
        elem__store(gpu->sun, elem__normalize(elem__load(params->sun_direction)));
        elem__store(gpu->moon, elem__normalize(elem__load(params->moon_direction)));
        memcpy(gpu->user, params->user, sizeof gpu->user);
    }
    light->clear_up = light->up;
    light->from_sky = 1;
}
