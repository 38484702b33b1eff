#version 450
#include "sky/march.glsl"

// One round of multiple scattering, by discrete ordinates. A group is one height under one sun.
// Each thread gathers the radiance from its direction, with the last round's table as the source,
// and then scatters all of the group's into that direction with the true phase functions.

layout(local_size_x = ELEM_GPU_SKY_AZIMUTHS, local_size_y = ELEM_GPU_SKY_RINGS) in;
layout(binding = 0, rgba32f) writeonly uniform image3D table;

const int DIRECTIONS = ELEM_GPU_SKY_AZIMUTHS * ELEM_GPU_SKY_RINGS;
shared vec4 directions[DIRECTIONS]; // w: the solid angle
shared vec4 radiances[DIRECTIONS];
shared vec4 feedbacks[DIRECTIONS];

// x is toward the sun. `at` counts threads, and may lie between them.
vec3 direction_at(vec2 at, float horizon) {
    float offset = elem_offset_of(at.y, ELEM_GPU_SKY_LOW_RINGS, ELEM_GPU_SKY_RINGS);
    vec2 elevation = elem_from_half_tangent(horizon + offset - horizon * abs(offset));
    float half_sine = clamp(at.x / float(ELEM_GPU_SKY_AZIMUTHS - 1), 0.0, 1.0);
    return vec3(elevation.x * (1.0 - 2.0 * half_sine * half_sine), elevation.y,
                elevation.x * 2.0 * half_sine * elem_cosine_of(half_sine));
}

float solid_angle(vec2 low, vec2 high, float horizon) {
    vec2 azimuths = asin(clamp(vec2(low.x, high.x) / float(ELEM_GPU_SKY_AZIMUTHS - 1), 0.0, 1.0));
    return 2.0 * (azimuths.y - azimuths.x) *
           (direction_at(high, horizon).y - direction_at(low, horizon).y);
}

// The means over a thread's patch of sky, since the sun's aureole is narrower than that.
vec2 patch_phases(vec2 at, float horizon, vec3 sun) {
    vec2 low = max(at - 0.5, 0.0);
    vec2 size = min(at + 0.5, vec2(gl_WorkGroupSize.xy) - 1.0) - low;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        vec3 d = direction_at(low + size * (vec2(i % 3, i / 3) + 0.5) / 3.0, horizon);
        sum += vec3(elem_phases(dot(d, sun)), 1.0) * (elem_cosine_of(d.y) + 1e-6);
    }
    return sum.xy / sum.z;
}

vec3 sun_of_group() {
    float x = mix(elem_planet.grid.z, ELEM_GPU_SKY_HIGHEST_SUN,
                  float(gl_WorkGroupID.y) / float(ELEM_GPU_SKY_SUNS - 1));
    float t = 0.5 * x * (abs(x) + sqrt(x * x + 4.0 * ELEM_GPU_SKY_DUSK));
    return vec3(elem_from_half_tangent(t), 0.0);
}

void gather(float height, bool multiple) {
    const int steps = 16;
    vec2 at = vec2(gl_LocalInvocationID.xy);
    float horizon = elem_half_tangent(elem_horizon_mu(height));
    vec3 sun = sun_of_group(), d = direction_at(at, horizon);
    bool to_ground = gl_LocalInvocationID.y < ELEM_GPU_SKY_LOW_RINGS;
    elem_sun_ray ray = elem_sun_ray(height, d.y, sun.y, dot(d, sun), patch_phases(at, horizon, sun));
    elem_span span = elem_span_of(height, d.y, to_ground);
    elem_gathered sum = ELEM_GPU_SKY_NOTHING;
    for (int i = 0; i < steps; i++)
        elem_gather(ray, elem_span_step(span, i, steps), multiple, sum);
    if (to_ground)
        sum.radiance += sum.transmittance * elem_ground_radiance(ray, span, multiple);
    directions[gl_LocalInvocationIndex] = vec4(d, solid_angle(at - 0.5, at + 0.5, horizon));
    radiances[gl_LocalInvocationIndex] = sum.radiance;
    feedbacks[gl_LocalInvocationIndex] = sum.scattered;
}

void main() {
    bool multiple = elem_sky_data.job.z > 0;
    float level = float(gl_WorkGroupID.x) / float(ELEM_GPU_SKY_HEIGHTS - 1);
    float height = max(elem_planet.grid.x * (exp2(level / elem_planet.grid.y) - 1.0), 0.0);
    gather(height, multiple);
    barrier();

    // The last ring's threads also find the light on the ground. The other half of the sphere is
    // this one's mirror image.
    vec3 d = directions[gl_LocalInvocationIndex].xyz, densities = elem_densities(height);
    vec4 gas = vec4(0.0), aerosol = vec4(0.0), on_ground = vec4(0.0), feedback = vec4(0.0);
    vec2 total = vec2(0.0);
    for (int i = 0; i < DIRECTIONS; i++) {
        vec4 from = directions[i], radiance = radiances[i];
        float along = dot(d.xy, from.xy), across = d.z * from.z;
        vec2 weights = (elem_phases(along + across) + elem_phases(along - across)) * from.w;
        gas += radiance * weights.x;
        aerosol += radiance * weights.y;
        total += weights;
        on_ground += radiance * (max(from.y, 0.0) * from.w * 2.0 / ELEM_GPU_PI);
        feedback += feedbacks[i] * (from.w / (2.0 * ELEM_GPU_PI));
    }
    vec4 of_aerosol = elem_planet.aerosol_scattering * densities.y;
    vec4 light = mix(gas / total.x, aerosol / total.y,
                     of_aerosol / (of_aerosol + elem_planet.gas * densities.x + 1e-30));

    // What this round added would come back again and again. Hillaire's (2020) geometric series
    // stands in for those rounds; the cap keeps it from overshooting in thick air.
    ivec3 texel = ivec3(gl_LocalInvocationID.xy,
                        gl_WorkGroupID.x + gl_WorkGroupID.y * ELEM_GPU_SKY_HEIGHTS);
    vec4 before = multiple ? exp2(texelFetch(elem_scatter_table, texel, 0)) : vec4(0.0);
    feedback = min(feedback, 0.7);
    light = max(light + (light - before) * feedback / (1.0 - feedback), 0.5 * light);
    imageStore(table, texel, log2(clamp(light, 1e-14, 1e3)));
    if (texel.y == ELEM_GPU_SKY_RINGS - 1)
        imageStore(table, texel + ivec3(0, 1, 0), log2(clamp(on_ground, 1e-14, 1e3)));
}
