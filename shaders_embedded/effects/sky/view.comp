#version 450
#include "effects/sky/march.glsl"

// The sky as seen, under one body. Each step of a ray has its own thread, since a GPU has threads
// to spare and it is serial loops that take time.

const int STEPS = 24;
layout(local_size_x = ELEM_GPU_SKY_GROUP_RAYS, local_size_y = STEPS) in;
layout(binding = 0, rgba16f) writeonly uniform image2DArray table;

shared vec4 radiances[STEPS][ELEM_GPU_SKY_GROUP_RAYS];
shared vec4 transmittances[STEPS][ELEM_GPU_SKY_GROUP_RAYS];

// The ground is seen from this high at least, so that it fades into haze and ends in no hard edge.
// So little air lies below that the light there is the same as on the ground.
float lookout() {
    return 0.008 / max(elem_extinction(vec3(1.0, 1.0, 0.0)).z, 0.02);
}

elem_sun_ray ray_of(ivec3 texel, bool to_ground) {
    float height = to_ground ? max(elem_sky_data.height, lookout()) : elem_sky_data.height;
    float horizon = elem_half_tangent(elem_horizon_mu(height));
    float offset = elem_offset_of(float(texel.y), ELEM_GPU_SKY_LOW_ROWS, ELEM_GPU_SKY_ROWS);
    float span = to_ground ? 1.0 + horizon : 1.0 / elem_sky_data.per_span_above;
    vec2 elevation = elem_from_half_tangent(horizon + offset * span);
    float half_sine = float(texel.x) / float(ELEM_GPU_SKY_COLUMNS - 1);
    vec2 body = vec2(elem_sky_data.bodies[texel.z].across,
                     elem_sky_data.bodies[texel.z].direction.y);
    float nu = dot(elevation * vec2(1.0 - 2.0 * half_sine * half_sine, 1.0), body);
    return elem_sun_ray(height, elevation.y, body.y, nu, elem_phases(nu));
}

// Brighter where the line of sight has more air, and about `glow` on average.
vec3 night_glow(vec4 transmittance, bool to_ground) {
    vec3 beyond = to_ground ? elem_filter_rgb(elem_planet.ground)
                            : vec3(0.7 * elem_densities(elem_sky_data.height).x);
    return elem_sky_data.glow * mix(vec3(ELEM_GPU_SKY_HORIZON_GLOW), beyond, transmittance.z);
}

void main() {
    int lane = int(gl_LocalInvocationID.x), part = int(gl_LocalInvocationID.y);
    ivec3 texel = ivec3(gl_GlobalInvocationID.x, gl_WorkGroupID.yz);
    bool to_ground = texel.y < ELEM_GPU_SKY_LOW_ROWS;
    elem_sun_ray ray = ray_of(texel, to_ground);
    elem_span span = elem_span_of(ray.height, ray.mu, to_ground);
    elem_gathered sum = ELEM_GPU_SKY_NOTHING;
    elem_gather(ray, elem_span_step(span, part, STEPS), true, sum);
    if (to_ground && part == STEPS - 1)
        sum.radiance += sum.transmittance * elem_ground_radiance(ray, span, true);
    radiances[part][lane] = sum.radiance;
    transmittances[part][lane] = sum.transmittance;
    barrier();
    if (part > 0)
        return;
    for (int i = 1; i < STEPS; i++) {
        sum.radiance += sum.transmittance * radiances[i][lane];
        sum.transmittance *= transmittances[i][lane];
    }
    vec3 color = max(elem_body_rgb(texel.z, sum.radiance), 0.0);
    if (texel.z == 0)
        color += night_glow(sum.transmittance, to_ground);
    imageStore(table, texel, vec4(color, 1.0));
}
