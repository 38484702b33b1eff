#pragma once
#include "effects/sky/planet.glsl"

// Light gathered along a ray, per unit of the sun's irradiance. The sun has azimuth 0.

// log2 of the radiance that the air scatters for the second time or later, over its scattering
// coefficient. In logarithms, the steep fall of twilight interpolates well.
layout(binding = ELEM_GPU_SKY_UNIT_SCATTER) uniform sampler3D elem_scatter_table;

// The least logarithm, and their range. Sixteen bits hold them to 0.03%, and filter faster than floats.
const vec2 ELEM_GPU_SKY_LOGS = vec2(-47.0, 57.0);

vec4 elem_scatter_log(vec4 texel) {
    return ELEM_GPU_SKY_LOGS.x + ELEM_GPU_SKY_LOGS.y * texel;
}

struct elem_sun_ray {
    float height, mu, sun_mu;
    float nu;    // the cosine between ray and sun
    vec2 phases; // of gas and aerosol, at that angle
};

// Rayleigh's, and Cornette and Shanks' (1992).
vec2 elem_phases(float nu) {
    float g = elem_planet.aerosol_g, peak = inversesqrt(1.0 + g * (g - 2.0 * nu));
    return (1.0 + nu * nu) * 3.0 / (16.0 * ELEM_GPU_PI) *
           vec2(1.0, 2.0 * (1.0 - g * g) / (2.0 + g * g) * peak * peak * peak);
}

vec4 elem_sunlight(float height, float sun_mu) {
    return elem_transmittance(height, sun_mu) *
           smoothstep(-ELEM_GPU_SKY_PENUMBRA, ELEM_GPU_SKY_PENUMBRA,
                      sun_mu - elem_horizon_mu(height));
}

// `at` counts texels: azimuth, ring and height. Past the end of twilight the light dies away.
vec4 elem_scatter_at(vec3 at, float sun_mu) {
    const vec3 size = vec3(ELEM_GPU_SKY_AZIMUTHS, ELEM_GPU_SKY_RINGS + 1,
                           ELEM_GPU_SKY_HEIGHTS * ELEM_GPU_SKY_SUNS);
    float d = elem_half_tangent(sun_mu) - ELEM_GPU_SKY_DUSK;
    float sun = (d * inversesqrt(abs(d) + ELEM_GPU_SKY_DUSK_WIDTH) - elem_planet.lowest_sun) *
                elem_planet.per_sun_span * float(ELEM_GPU_SKY_SUNS - 1);
    float first = clamp(floor(sun), 0.0, float(ELEM_GPU_SKY_SUNS - 2));
    vec3 uvw = (at + vec3(0.5, 0.5, 0.5 + first * float(ELEM_GPU_SKY_HEIGHTS))) / size;
    vec4 before = textureLod(elem_scatter_table, uvw, 0.0);
    vec4 after = textureLod(elem_scatter_table, uvw + vec3(0, 0, 1.0 / ELEM_GPU_SKY_SUNS), 0.0);
    return exp2(elem_scatter_log(mix(before, after, clamp(sun - first, 0.0, 1.0))) + 8.0 * min(sun, 0.0));
}

// 0..1. It runs faster toward the sun, where the light changes fastest.
const float ELEM_GPU_SKY_AZIMUTH_BEND = 0.4;
float elem_azimuth_coordinate(float cosine) {
    vec2 halves = sqrt(clamp(0.5 + vec2(-0.5, 0.5) * cosine, 0.0, 1.0));
    return halves.x / (1.0 + ELEM_GPU_SKY_AZIMUTH_BEND * halves.y);
}

vec4 elem_multiple_scattering(float height, float mu, float sun_mu, float nu) {
    // With the ray or the sun at the zenith, any azimuth will do.
    float azimuth = (nu - mu * sun_mu) / max(elem_cosine_of(mu) * elem_cosine_of(sun_mu), 1e-5);
    float horizon = elem_half_tangent(elem_horizon_mu(height));
    float above = elem_half_tangent(mu) - horizon;
    float offset = above / (above < 0.0 ? 1.0 + horizon : 1.0 - horizon);
    float level = min(log2(1.0 + height / elem_planet.knee) * elem_planet.per_octave, 1.0);
    return elem_scatter_at(
        vec3(elem_azimuth_coordinate(azimuth) * float(ELEM_GPU_SKY_AZIMUTHS - 1),
             elem_row_of(offset, ELEM_GPU_SKY_LOW_RINGS, ELEM_GPU_SKY_RINGS),
             level * float(ELEM_GPU_SKY_HEIGHTS - 1)),
        sun_mu);
}

// The sines of the ray's and the sun's elevations at a distance, where the height is known.
vec2 elem_mu_along(elem_sun_ray ray, float distance, float height) {
    float radius = elem_planet.radius + ray.height;
    return clamp((radius * vec2(ray.mu, ray.sun_mu) + distance * vec2(1.0, ray.nu)) /
                     (elem_planet.radius + height),
                 -1.0, 1.0);
}

struct elem_gathered {
    vec4 radiance, transmittance;
    vec4 scattered; // the radiance if the air were lit evenly, by 1
};

const elem_gathered ELEM_GPU_SKY_NOTHING = elem_gathered(vec4(0.0), vec4(1.0), vec4(0.0));

// Adds a step (a distance and a length), integrated as in Hillaire (2020).
void elem_gather(elem_sun_ray ray, vec2 step, bool multiple, inout elem_gathered sum) {
    float height = elem_height_along(ray.height, ray.mu, step.x);
    vec2 mu = elem_mu_along(ray, step.x, height);
    vec3 densities = elem_densities(height);
    vec4 gas = elem_planet.gas * densities.x;
    vec4 aerosol = elem_planet.aerosol_scattering * densities.y;
    vec4 source = (gas * ray.phases.x + aerosol * ray.phases.y) * elem_sunlight(height, mu.y);
    if (multiple)
        source += (gas + aerosol) * elem_multiple_scattering(height, mu.x, mu.y, ray.nu);
    vec4 depth = elem_extinction(densities) * step.y, passed = exp(-depth);
    vec4 mean = mix((1.0 - passed) / max(depth, 0.01), 1.0 - 0.5 * depth,
                    lessThan(depth, vec4(0.01))); // where the difference would be all rounding
    vec4 weight = sum.transmittance * mean * step.y;
    sum.radiance += source * weight;
    sum.scattered += (gas + aerosol) * weight;
    sum.transmittance *= passed;
}

vec4 elem_ground_radiance(elem_sun_ray ray, elem_span span, bool multiple) {
    float sun_mu = elem_mu_along(ray, span.lowest, 0.0).y;
    vec4 light = elem_sunlight(0.0, sun_mu) * max(sun_mu, 0.0) / ELEM_GPU_PI;
    if (multiple)
        light += elem_scatter_at(vec3(0, ELEM_GPU_SKY_RINGS, 0), sun_mu);
    return elem_planet.ground * light;
}

// In the cubemap's units. A colour that sRGB cannot hold has a negative part.
vec3 elem_body_rgb(int body, vec4 spectrum) {
    return clamp((elem_sky_data.to_rgb * spectrum).rgb * elem_sky_data.bodies[body].tint, -2e4,
                 2e4);
}
