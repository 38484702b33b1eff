#pragma once
#include "effects/sky/uniforms.glsl"

// The air and its geometry, in km. `mu` is the sine of a direction's elevation.

layout(binding = ELEM_GPU_SKY_UNIT_TRANSMITTANCE) uniform sampler2D elem_transmittance_table;

float elem_cosine_of(float sine) {
    return sqrt(max(1.0 - sine * sine, 0.0));
}

float elem_half_tangent(float mu) {
    return mu / (1.0 + elem_cosine_of(mu));
}

// The cosine and sine of an elevation.
vec2 elem_from_half_tangent(float t) {
    return vec2(1.0 - t * t, 2.0 * t) / (1.0 + t * t);
}

// radius^2 - the planet's radius^2, in a form that keeps its precision near the ground.
float elem_excess(float height) {
    return height * (2.0 * elem_planet.radius + height);
}

float elem_horizon_mu(float height) {
    return -sqrt(elem_excess(height)) / (elem_planet.radius + height);
}

float elem_height_from(float excess) {
    float radius = elem_planet.radius;
    return excess / (sqrt(radius * radius + excess) + radius);
}

// The height at a distance along a ray. Below the ground it is 0.
float elem_height_along(float height, float mu, float distance) {
    float radius = elem_planet.radius + height;
    return elem_height_from(
        max(elem_excess(height) + distance * (distance + 2.0 * radius * mu), 0.0));
}

// Of gas, aerosol and ozone, each 1 where it is densest.
vec3 elem_densities(float height) {
    return vec3(exp(-height * vec2(elem_planet.gas_falloff, elem_planet.aerosol_falloff)),
                max(1.0 - abs(height - elem_planet.ozone_peak) * elem_planet.ozone_falloff, 0.0));
}

vec4 elem_extinction(vec3 densities) {
    return elem_planet.gas * densities.x + elem_planet.aerosol_extinction * densities.y +
           elem_planet.ozone * densities.z;
}

// The part of a ray that lies in the air, with its steps closest around its lowest point: a
// distance is lowest + u |u|, for u from x to y.
struct elem_span {
    vec2 u;
    float lowest;
};

elem_span elem_span_of(float height, float mu, bool to_ground) {
    float closest = -(elem_planet.radius + height) * mu;
    float inside = closest * closest - elem_excess(height);
    float half_chord = sqrt(max(inside + elem_excess(elem_planet.top), 0.0));
    float start = max(closest - half_chord, 0.0);
    float end = max(to_ground ? closest - sqrt(max(inside, 0.0)) : closest + half_chord, start);
    float lowest = clamp(closest, start, end);
    return elem_span(vec2(-sqrt(lowest - start), sqrt(end - lowest)), lowest);
}

// The distance to sample, and the length, of one step. Sampling a third of the way from the middle
// in u to the middle in distance cancels the leading error on an exponential.
vec2 elem_span_step(elem_span span, int index, int count) {
    vec3 u = mix(span.u.xxx, span.u.yyy, (float(index) + vec3(0.0, 0.5, 1.0)) / float(count));
    u *= abs(u);
    return vec2(span.lowest + (u.x + 4.0 * u.y + u.z) / 6.0, u.z - u.x);
}

// From a height in the air to space, as if the ray did not sink below the horizon.
vec4 elem_transmittance(float height, float mu) {
    const vec2 size = vec2(ELEM_GPU_SKY_SLANTS, ELEM_GPU_SKY_LEVELS);
    float horizon = elem_horizon_mu(height);
    vec2 at = vec2(sqrt(max(mu - horizon, 0.0) / (1.0 - horizon)),
                   sqrt(elem_excess(height)) * elem_planet.per_top_horizon);
    return textureLod(elem_transmittance_table, (at * (size - 1.0) + 0.5) / size, 0.0);
}

// What a filter of this spectrum does to the red, green and blue of sunlight.
vec3 elem_filter_rgb(vec4 spectrum) {
    vec4 filtered = elem_sky_data.to_rgb * spectrum, white = elem_sky_data.to_rgb * vec4(1.0);
    return clamp(filtered.rgb / white.rgb, 0.0, 1.0);
}

// From the eye to space. An eye above the air looks from where its ray enters it.
vec3 elem_eye_transmittance(float mu) {
    float height = elem_sky_data.height, top = elem_planet.top;
    if (height > top) {
        float cosine = elem_cosine_of(mu) * (elem_planet.radius + height) /
                       (elem_planet.radius + top);
        mu = mu < 0.0 ? -elem_cosine_of(cosine) : 1.0;
    }
    return elem_filter_rgb(elem_transmittance(min(height, top), mu));
}

// Rows crowd toward the horizon, which lies between two of them; the first and the last are the
// nadir and the top. An offset runs from -1 at the one through 0 at the horizon to 1 at the other.
float elem_row_of(float offset, int low_rows, int rows) {
    float span = offset < 0.0 ? 0.5 - float(low_rows) : float(rows - low_rows) - 0.5;
    return float(low_rows) - 0.5 + sqrt(min(abs(offset), 1.0)) * span;
}

float elem_offset_of(float row, int low_rows, int rows) {
    float x = row + 0.5 - float(low_rows);
    x = clamp(x / (float(x < 0.0 ? low_rows : rows - low_rows) - 0.5), -1.0, 1.0);
    return x * abs(x);
}
