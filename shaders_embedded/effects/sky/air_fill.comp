#version 450
#define ELEM_GPU_SKY_FILLS_AIR
#include "effects/sky/march.glsl"
#include "world/air_ray.glsl"

// Each slice of a ray has its own thread, which marches one step and adds those before it.

const int RAYS = ELEM_GPU_AIR_GROUP_RAYS, SLICES = ELEM_GPU_AIR_SLICES;
layout(local_size_x = RAYS, local_size_y = SLICES) in;
layout(binding = 0, rgba16f) writeonly uniform image3D table;
layout(binding = ELEM_GPU_SKY_UNIT_CUBEMAP) uniform samplerCube cubemap;

shared vec4 depths[SLICES][RAYS];
shared vec3 colors[SLICES][RAYS];

// The inverse of elem_air_coordinates.
vec3 direction_of(ivec2 texel) {
    vec2 at = vec2(texel) / vec2(ELEM_GPU_AIR_COLUMNS - 1, ELEM_GPU_AIR_ROWS - 1) * 2.0 - 1.0;
    float x = 1.0 - 2.0 * abs(at.x), horizon = elem_fill.air.horizon;
    float up = horizon + at.y * abs(at.y) - horizon * at.y * at.y;
    vec2 bearing = normalize(vec2(x, sign(at.x) * (1.0 - abs(x)))) * elem_cosine_of(up);
    return vec3(bearing.x, up, bearing.y);
}

// The km of air before a slice, on a ray with a near part of this length.
float km_to(int slice, float near) {
    float slices = elem_fill.air.near_slices, s = 2.0 * min(float(slice) / slices, 1.0) - 1.0;
    float root = 0.5 * (s + sqrt(2.0 - s * s));
    float far = max(float(slice) - slices, 0.0) / (float(SLICES - 1) - slices);
    return near * root * root + elem_fill.air.reach * far * far;
}

vec4 opacity(vec4 depth) {
    return mix(1.0 - exp(-depth), depth * (1.0 - 0.5 * depth), lessThan(depth, vec4(0.01)));
}

vec4 extinction_at(float mu, float distance) {
    return elem_extinction(elem_densities(elem_height_along(elem_sky_data.height, mu, distance)));
}

// By two Gauss points, since a step may span several scale heights.
vec4 depth_over(float mu, vec2 step) {
    return (extinction_at(mu, step.x - 0.2887 * step.y) + extinction_at(mu, step.x + 0.2887 * step.y)) *
           (0.5 * step.y);
}

// The light is gathered at the step's middle alone; this makes up for the air that it misses.
float light_gain(float mu, vec2 step, vec4 depth) {
    return (opacity(depth).y + 1e-30) / (opacity(extinction_at(mu, step.x) * step.y).y + 1e-30);
}

// The light that one step sends to the eye, through the optical depth before it.
vec3 step_color(vec3 direction, vec2 step, vec4 before) {
    vec3 color = vec3(0.0);
    for (int body = 0; body < elem_sky_data.body_count; body++) {
        vec3 toward = elem_sky_data.bodies[body].direction;
        float nu = dot(direction, toward);
        elem_gathered sum = elem_gathered(vec4(0.0), exp(-before), vec4(0.0));
        elem_gather(elem_sun_ray(elem_sky_data.height, direction.y, toward.y, nu, elem_phases(nu)),
                    step, true, sum);
        color += elem_body_rgb(body, sum.radiance);
    }
    return color;
}

void main() {
    int ray = int(gl_LocalInvocationID.x), slice = int(gl_LocalInvocationID.y);
    ivec3 texel = ivec3(gl_GlobalInvocationID.x, gl_WorkGroupID.y, slice);
    vec3 direction = direction_of(texel.xy);
    vec2 near = elem_air_near_part(elem_fill.air, direction.y);
    // Slice 0 gets a token step, so that its light is defined.
    float from = km_to(max(slice - 1, 0), near.y), stride = max(km_to(slice, near.y) - from, 1e-9);
    vec2 step = vec2(near.x + from + 0.5 * stride, stride);
    vec4 depth = depth_over(direction.y, step), before = vec4(0.0);
    depths[slice][ray] = depth;
    barrier();
    for (int i = 1; i < slice; i++)
        before += depths[i][ray];
    vec3 color = step_color(direction, step, before) * light_gain(direction.y, step, depth);
    colors[slice][ray] = color;
    barrier();
    for (int i = 1; i < slice; i++)
        color += colors[i][ray];

    vec3 stopped = max(elem_filter_rgb(opacity(before + depth)), 1e-20);
    vec3 glow =
        min(max(color, 0.0) / stopped + elem_sky_data.glow * ELEM_GPU_SKY_HORIZON_GLOW, 6e4);
    // A sky that is not the atmosphere has only its own colour to fade to.
    if (elem_sky_data.is_atmosphere == 0)
        glow = textureLod(cubemap, vec3(direction.x, max(direction.y, 0.01), direction.z), 0.0).rgb;
    imageStore(table, texel, vec4(glow, 0.0));
    vec3 total = mix(-log(max(1.0 - stopped, 1e-5)), stopped * (1.0 + 0.5 * stopped),
                     lessThan(stopped, vec3(0.01)));
    imageStore(table, texel + ivec3(0, 0, SLICES),
               vec4(min(total * (ELEM_GPU_AIR_SPAN / (from + stride)), 6e4), 0.0));
}
