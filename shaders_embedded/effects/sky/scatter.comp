#version 450
#include "base/rolled.glsl"
#include "effects/sky/march.glsl"

// One round of multiple scattering, by discrete ordinates. A group is one height under one sun.
// Each thread gathers the radiance from its direction, with the last round's table as the source,
// and then scatters all of the group's into that direction with the true phase functions.

const int AZIMUTHS = ELEM_GPU_SKY_AZIMUTHS, RINGS = ELEM_GPU_SKY_RINGS;
layout(local_size_x = AZIMUTHS, local_size_y = RINGS) in;
layout(binding = 0, rgba16) writeonly uniform image3D table;

// Every thread reads every radiance, which is the cost on a CPU driver; so they are packed.
shared uvec2 radiances[RINGS][AZIMUTHS];
shared vec4 feedbacks[RINGS][AZIMUTHS], ring_feedbacks[RINGS];

// The upper half of each float, rounded: half floats lack the range.
uvec2 pack_spectrum(vec4 spectrum) {
    uvec4 bits = floatBitsToUint(spectrum) + 0x8000u >> 16u;
    return bits.xy | bits.zw << 16u;
}

vec4 unpack_spectrum(uvec2 bits) {
    return uintBitsToFloat(uvec4(bits << 16u, bits & 0xFFFF0000u));
}

// The cosine and sine of a column's azimuth, by the inverse of elem_azimuth_coordinate.
vec2 azimuth_at(float column) {
    float u = clamp(column / float(AZIMUTHS - 1), 0.0, 1.0);
    float k = u * ELEM_GPU_SKY_AZIMUTH_BEND, root = sqrt(1.0 + k * k - u * u);
    vec2 halves = vec2(root - u * k, u + k * root) / (1.0 + k * k);
    return vec2(halves.x * halves.x - halves.y * halves.y, 2.0 * halves.x * halves.y);
}

vec2 elevation_at(float ring, float horizon) {
    float offset = elem_offset_of(ring, ELEM_GPU_SKY_LOW_RINGS, RINGS);
    return elem_from_half_tangent(horizon + offset - horizon * abs(offset));
}

// x is toward the sun. `at` counts threads, and may lie between them.
vec3 direction_at(vec2 at, float horizon) {
    vec2 elevation = elevation_at(at.y, horizon);
    return vec3(elevation.x * azimuth_at(at.x), elevation.y).xzy;
}

// The product of these two is a patch's solid angle, with its mirror image, over 4 pi.
float column_share(float column) {
    return asin(0.5 * distance(azimuth_at(column - 0.5), azimuth_at(column + 0.5))) * 2.0 /
           ELEM_GPU_PI;
}

// A dot product, because NVIDIA's compiler folds f(a).y - f(b).y to 0.
float ring_share(float ring, float horizon) {
    return dot(vec2(0.5, -0.5),
               vec2(elevation_at(ring + 0.5, horizon).y, elevation_at(ring - 0.5, horizon).y));
}

// The means over a thread's patch of sky, since the sun's aureole is narrower than that.
vec2 patch_phases(vec2 at, float horizon, vec3 sun) {
    vec2 low = max(at - 0.5, 0.0), size = min(at + 0.5, vec2(AZIMUTHS, RINGS) - 1.0) - low;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < elem_rolled(9); i++) {
        vec3 d = direction_at(low + size * (vec2(i % 3, i / 3) + 0.5) / 3.0, horizon);
        sum += vec3(elem_phases(dot(d, sun)), 1.0) * (elem_cosine_of(d.y) + 1e-6);
    }
    return sum.xy / sum.z;
}

vec3 sun_of_group() {
    float x = elem_planet.lowest_sun +
              float(gl_WorkGroupID.y) / (float(ELEM_GPU_SKY_SUNS - 1) * elem_planet.per_sun_span);
    float d = 0.5 * x * (abs(x) + sqrt(x * x + 4.0 * ELEM_GPU_SKY_DUSK_WIDTH));
    return vec3(elem_from_half_tangent(d + ELEM_GPU_SKY_DUSK), 0.0);
}

elem_gathered gather(vec2 at, float height, float horizon, bool multiple) {
    const int steps = 10;
    vec3 sun = sun_of_group(), d = direction_at(at, horizon);
    bool to_ground = at.y < float(ELEM_GPU_SKY_LOW_RINGS);
    elem_sun_ray ray =
        elem_sun_ray(height, d.y, sun.y, dot(d, sun), patch_phases(at, horizon, sun));
    elem_span span = elem_span_of(height, d.y, to_ground);
    elem_gathered sum = ELEM_GPU_SKY_NOTHING;
    for (int i = 0; i < elem_rolled(steps); i++)
        elem_gather(ray, elem_span_step(span, i, steps), multiple, sum);
    if (to_ground)
        sum.radiance += sum.transmittance * elem_ground_radiance(ray, span, multiple);
    return sum;
}

// What the air scatters toward d, and what a white ground would show. The phase functions are
// normalised over the patches, so that no light is lost or made.
vec4 scatter(vec3 d, float height, float horizon, out vec4 on_ground) {
    vec4 gas = vec4(0.0), aerosol = vec4(0.0);
    vec2 total = vec2(0.0);
    vec3 columns[AZIMUTHS];
    for (int column = 0; column < AZIMUTHS; column++)
        columns[column] = vec3(d.xz * azimuth_at(float(column)), column_share(float(column)));
    on_ground = vec4(0.0);
    for (int ring = 0; ring < elem_rolled(RINGS); ring++) {
        vec2 elevation = elevation_at(float(ring), horizon);
        float of_ring = ring_share(float(ring), horizon);
        for (int column = 0; column < AZIMUTHS; column++) {
            vec4 radiance = unpack_spectrum(radiances[ring][column]);
            vec2 parts = columns[column].xy * elevation.x;
            float along = parts.x + d.y * elevation.y, share = of_ring * columns[column].z;
            vec2 weights = (elem_phases(along + parts.y) + elem_phases(along - parts.y)) * share;
            gas += radiance * weights.x;
            aerosol += radiance * weights.y;
            total += weights;
            on_ground += radiance * (4.0 * max(elevation.y, 0.0) * share);
        }
    }
    vec3 densities = elem_densities(height);
    vec4 of_aerosol = elem_planet.aerosol_scattering * densities.y;
    return mix(gas / total.x, aerosol / total.y,
               of_aerosol / (of_aerosol + elem_planet.gas * densities.x + 1e-30));
}

vec4 stored(vec4 radiance) {
    return (log2(clamp(radiance, 1e-14, 1e3)) - ELEM_GPU_SKY_LOGS.x) / ELEM_GPU_SKY_LOGS.y;
}

void main() {
    ivec2 at = ivec2(gl_LocalInvocationID.xy);
    bool multiple = elem_sky_data.scatter_round > 0;
    float level = float(gl_WorkGroupID.x) / float(ELEM_GPU_SKY_HEIGHTS - 1);
    float height = max(elem_planet.knee * (exp2(level / elem_planet.per_octave) - 1.0), 0.0);
    float horizon = elem_half_tangent(elem_horizon_mu(height));
    elem_gathered sum = gather(vec2(at), height, horizon, multiple);
    radiances[at.y][at.x] = pack_spectrum(sum.radiance);
    feedbacks[at.y][at.x] =
        sum.scattered * column_share(float(at.x)) * ring_share(float(at.y), horizon);
    barrier();
    vec4 feedback = vec4(0.0), on_ground;
    for (int column = 0; column < AZIMUTHS; column++)
        feedback += feedbacks[at.y][column];
    if (at.x == 0)
        ring_feedbacks[at.y] = feedback;
    barrier();
    feedback = vec4(0.0);
    for (int ring = 0; ring < elem_rolled(RINGS); ring++)
        feedback += ring_feedbacks[ring];
    vec4 light = scatter(direction_at(vec2(at), horizon), height, horizon, on_ground);

    // What this round added would come back again and again. Hillaire's (2020) geometric series
    // stands in for those rounds. Each round takes a different share of the feedback, up to a cap,
    // which damps both the errors that die fast and those that linger, as in Chebyshev iteration.
    ivec3 texel = ivec3(at, gl_WorkGroupID.x + gl_WorkGroupID.y * ELEM_GPU_SKY_HEIGHTS);
    vec4 before = multiple ? exp2(elem_scatter_log(texelFetch(elem_scatter_table, texel, 0))) : vec4(0.0);
    const vec2 dampings[ELEM_GPU_SKY_ROUNDS + 1] =
        vec2[](vec2(0.5, 0.4), vec2(1.15, 0.8), vec2(0.9, 0.6), vec2(0.7, 0.45));
    vec2 damping = dampings[min(elem_sky_data.scatter_round, ELEM_GPU_SKY_ROUNDS)];
    feedback = min(feedback * damping.x, damping.y);
    light = max(light + (light - before) * feedback / (1.0 - feedback), 0.5 * light);
    light = mix(light, before, elem_sky_data.round_left_out);
    imageStore(table, texel, stored(light));
    if (at.y == RINGS - 1)
        imageStore(table, texel + ivec3(0, 1, 0), stored(on_ground));
}
