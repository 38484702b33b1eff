/* The atmosphere's light on the CPU, in closed forms and one short sum: a few microseconds. */
#include "effects/sky/internal.h"

/* A place and a direction in the air, in km. */
typedef struct elem__sky_ray {
    double height, radius, mu;
    double closest; /* the radius of the whole line's lowest point */
} elem__sky_ray;

ELEM__PRIVATE double elem__sky_horizon(const struct elem_gpu_atmosphere *air, double height) {
    return -sqrt(height * (2 * air->radius + height)) / (air->radius + height);
}

/* Kilometres of sea-level gas along the ray: Chapman's function for a thin layer, with Ren and
 * MacKenzie's (2007) form of the scaled error function. */
static double elem__sky_column(const elem__sky_ray *ray, double falloff) {
    double y = sqrt(ELEM__PI / 2 * ray->radius * falloff) * fabs(ray->mu);
    double half = sqrt(ELEM__PI / 2 * ray->radius / falloff);
    double upward = exp(-ray->height * falloff) * half * 2.911 / (1.911 * y + sqrt(y * y + 8.474));
    if (ray->mu >= 0)
        return upward;
    double lowest = fmax(ray->height - (ray->radius - ray->closest), 0);
    return fmax(2 * half * exp(-lowest * falloff) - upward, 0);
}

/* The length of the ray below a height. */
static double elem__sky_chord(const elem__sky_ray *ray, double height) {
    double radius = ray->radius - ray->height + height;
    double half = sqrt(fmax(radius * radius - ray->closest * ray->closest, 0));
    return fmax(half - fmax(ray->radius * ray->mu, -half), 0);
}

/* Kilometres of peak ozone, with the tent taken as two steps. */
static double elem__sky_ozone_column(const struct elem_gpu_atmosphere *air,
                                     const elem__sky_ray *ray) {
    double peak = air->ozone_peak, quarter = 0.25 / air->ozone_falloff;
    return (elem__sky_chord(ray, peak + 3 * quarter) + elem__sky_chord(ray, peak + quarter) -
            elem__sky_chord(ray, peak - quarter) - elem__sky_chord(ray, peak - 3 * quarter)) /
           2;
}

/* Adds `weight` times the share of a body's light that reaches a height. It fades out as the body
 * sinks from `softness` above the horizon to as far below. */
static void elem__sky_add_beam(const struct elem_gpu_atmosphere *air, double height, double mu,
                               double softness, double weight, double sum[4]) {
    double horizon = elem__sky_horizon(air, height);
    weight *= elem__smoothstep(-softness, softness, mu - horizon);
    if (weight == 0)
        return;
    elem__sky_ray ray;
    ray.height = height;
    ray.radius = air->radius + height;
    ray.mu = elem__clamp(mu, horizon, 1);
    ray.closest = ray.radius * sqrt(1 - ray.mu * ray.mu);
    double gas = elem__sky_column(&ray, air->gas_falloff);
    double aerosol = elem__sky_column(&ray, air->aerosol_falloff);
    double ozone = elem__sky_ozone_column(air, &ray);
    for (int i = 0; i < 4; i++)
        sum[i] += weight * exp(-air->gas[i] * gas - air->aerosol_extinction[i] * aerosol -
                               air->ozone[i] * ozone);
}

ELEM__PRIVATE void elem__sky_beam_at(const struct elem_gpu_atmosphere *air, double height,
                                     double mu, double beam[4]) {
    beam[0] = beam[1] = beam[2] = beam[3] = 0;
    elem__sky_add_beam(air, height, mu, ELEM_GPU_SKY_PENUMBRA, 1, beam);
}

/* The light in a layer, as it counts from `rise` below. The eye sees that layer over a wide area,
 * and at twilight its sunward part is much the brighter. */
static void elem__sky_layer_beam(const struct elem_gpu_atmosphere *air, double height, double rise,
                                 double mu, double beam[4]) {
    static const double offsets[3] = {-1.3, 1.3, 8}, weights[3] = {0.57, 0.41, 0.02};
    double tilt = fmin(rise / air->radius, 0.1) * sqrt(1 - mu * mu);
    beam[0] = beam[1] = beam[2] = beam[3] = 0;
    if (mu > 40 * tilt + 0.05) /* the three would agree */
        elem__sky_add_beam(air, height, mu, 0.01, 1, beam);
    else
        for (int i = 0; i < 3; i++)
            elem__sky_add_beam(air, height, mu + offsets[i] * tilt, 0.01, weights[i], beam);
}

/* Kilometres of sea-level gas and aerosol, and of peak ozone, from the ground up to a height. */
typedef struct elem__sky_stack {
    double gas, aerosol, ozone;
} elem__sky_stack;

static elem__sky_stack elem__sky_stack_to(const struct elem_gpu_atmosphere *air, double height) {
    double x = elem__clamp((height - air->ozone_peak) * air->ozone_falloff, -1, 1);
    elem__sky_stack stack;
    stack.gas = (1 - exp(-height * air->gas_falloff)) / air->gas_falloff;
    stack.aerosol = (1 - exp(-height * air->aerosol_falloff)) / air->aerosol_falloff;
    stack.ozone = x * (1 - fabs(x) / 2) / air->ozone_falloff;
    return stack;
}

/* Two-stream optics of the air between two heights, for diffuse light. */
typedef struct elem__sky_slab {
    double resistance; /* it passes 1 / (1 + this), and reflects the rest */
    double survival;   /* the share that it does not absorb */
} elem__sky_slab;

static elem__sky_slab elem__sky_slab_between(const struct elem_gpu_atmosphere *air, int i,
                                             elem__sky_stack low, elem__sky_stack high) {
    double aerosol = high.aerosol - low.aerosol;
    double absorbed = (air->aerosol_extinction[i] - air->aerosol_scattering[i]) * aerosol +
                      air->ozone[i] * (high.ozone - low.ozone);
    elem__sky_slab slab;
    slab.resistance = air->gas[i] * (high.gas - low.gas) +
                      air->aerosol_scattering[i] * aerosol * (1 - air->aerosol_g);
    slab.survival = 1 / (1 + absorbed * (2 + absorbed));
    return slab;
}

/* Sums what each layer scatters toward the eye's level: `falling` from above, `rising` from below,
 * and `grounded` onto the ground from below the eye. */
static void elem__sky_scatter(const struct elem_gpu_atmosphere *air, double height, double mu,
                              double falling[4], double rising[4], double grounded[4]) {
    enum { layers = 16 };
    double top = air->top, low = 0, beam[4];
    double forward = 0.5 + 0.5 * air->aerosol_g * fmax(mu, 0) * (1.9 - 0.7 * fmax(mu, 0));
    elem__sky_stack ground = elem__sky_stack_to(air, 0), space = elem__sky_stack_to(air, top);
    elem__sky_stack eye = elem__sky_stack_to(air, fmin(height, top)), under = ground;
    for (int layer = 0; layer < layers; layer++) {
        double high = top * (layer + 1) * (layer + 1) / (layers * layers);
        double middle = (low + high) / 2, above = elem__clamp((high - height) / (high - low), 0, 1);
        elem__sky_stack over = elem__sky_stack_to(air, high),
                        here = elem__sky_stack_to(air, middle);
        elem__sky_layer_beam(air, middle, fabs(middle - fmin(height, top)), mu, beam);
        for (int i = 0; i < 4 && beam[0] + beam[3] > 0; i++) {
            double gas = beam[i] * air->gas[i] * (over.gas - under.gas);
            double aerosol = beam[i] * air->aerosol_scattering[i] * (over.aerosol - under.aerosol);
            double down = gas / 2 + aerosol * elem__clamp(forward, 0, 1), all = gas + aerosol;
            elem__sky_slab roof = elem__sky_slab_between(air, i, here, space);
            elem__sky_slab base = elem__sky_slab_between(air, i, ground, here);
            elem__sky_slab gap = middle > height ? elem__sky_slab_between(air, i, eye, here)
                                                 : elem__sky_slab_between(air, i, here, eye);
            double across = gap.survival / (1 + gap.resistance + roof.resistance);
            falling[i] += above * (down + all * roof.resistance) * across;
            across = (1 - above) / (1 + gap.resistance + base.resistance);
            rising[i] += (all - down + all * base.resistance) * across * gap.survival;
            grounded[i] += (down + all * gap.resistance) * across * base.survival;
        }
        low = high;
        under = over;
    }
}

ELEM__PRIVATE elem__sky_flux elem__sky_flux_at(const struct elem_gpu_atmosphere *air, double height,
                                               double mu) {
    elem__sky_flux flux;
    double on_ground[4] = {0, 0, 0, 0};
    memset(&flux, 0, sizeof flux);
    elem__sky_add_beam(air, height, mu, ELEM_GPU_SKY_PENUMBRA, 1, flux.direct);
    elem__sky_add_beam(air, 0, mu, ELEM_GPU_SKY_PENUMBRA, fmax(mu, 0), on_ground);
    elem__sky_scatter(air, height, mu, flux.up, flux.down, on_ground);

    /* Light then goes to and fro between the air above and all that lies below. */
    elem__sky_stack eye = elem__sky_stack_to(air, fmin(height, air->top));
    elem__sky_stack ground = elem__sky_stack_to(air, 0);
    elem__sky_stack space = elem__sky_stack_to(air, air->top);
    space.ozone = eye.ozone; /* most of what the air sends back never climbs that high */
    for (int i = 0; i < 4; i++) {
        elem__sky_slab base = elem__sky_slab_between(air, i, ground, eye);
        elem__sky_slab roof = elem__sky_slab_between(air, i, eye, space);
        double albedo = air->ground[i] * base.survival;
        double out = albedo / (1 + base.resistance * (1 - albedo));
        double from_below = (base.resistance + out) / (1 + base.resistance) * base.survival;
        double from_above = 0.85 * roof.resistance / (1 + roof.resistance) * roof.survival;
        flux.down[i] += on_ground[i] * out;
        flux.up[i] = (flux.up[i] + flux.down[i] * from_above) / (1 - from_below * from_above);
        flux.down[i] += flux.up[i] * from_below;
    }
    return flux;
}
