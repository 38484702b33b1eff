#version 450
#include "effects/sky/march.glsl"
#include "world/uniforms/air.h"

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
    float x = 1.0 - 2.0 * abs(at.x), up = at.y * abs(at.y);
    vec2 bearing = normalize(vec2(x, sign(at.x) * (1.0 - abs(x)))) * elem_cosine_of(up);
    return vec3(bearing.x, up, bearing.y);
}

// The stretch that ends at a slice, in km. Slice 0 gets a token one, so that its light is defined.
vec2 step_to(int slice) {
    const float unit = ELEM_GPU_AIR_REACH / 1e3 / float((SLICES - 1) * (SLICES - 1));
    float n = float(slice);
    return unit * (slice == 0 ? vec2(0.0, 0.01) : vec2(n * n - n + 0.5, 2.0 * n - 1.0));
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
    vec2 step = step_to(slice);
    float height = elem_height_along(elem_sky_data.height, direction.y, step.x);
    vec4 depth = elem_extinction(elem_densities(height)) * step.y, before = vec4(0.0);
    depths[slice][ray] = depth;
    barrier();
    for (int i = 1; i < slice; i++)
        before += depths[i][ray];
    vec3 color = step_color(direction, step, before);
    colors[slice][ray] = color;
    barrier();
    for (int i = 1; i < slice; i++)
        color += colors[i][ray];

    vec3 stopped = max(elem_filter_rgb(1.0 - exp(-before - depth)), 1e-5);
    vec3 glow =
        min(max(color, 0.0) / stopped + elem_sky_data.glow * ELEM_GPU_SKY_HORIZON_GLOW, 6e4);
    // A sky that is not the atmosphere has only its own colour to fade to.
    if (elem_sky_data.is_atmosphere == 0)
        glow = textureLod(cubemap, vec3(direction.x, max(direction.y, 0.01), direction.z), 0.0).rgb;
    imageStore(table, texel, vec4(glow, 0.0));
    imageStore(table, texel + ivec3(0, 0, SLICES),
               vec4(slice == 0 ? vec3(0.0) : -log(max(1.0 - stopped, 1e-5)), 0.0));
}
