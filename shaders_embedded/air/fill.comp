#version 450
#include "sky/march.glsl"
#include "common/air.h"

// Several threads share a ray: each marches a few slices, then adds what lies before them.

const int PARTS = 8, STEPS = ELEM_GPU_AIR_SLICES / PARTS;
layout(local_size_x = ELEM_GPU_AIR_GROUP_RAYS, local_size_y = PARTS) in;
layout(binding = 0, rgba16f) writeonly uniform image3D table;
layout(binding = ELEM_GPU_SKY_UNIT_CUBEMAP) uniform samplerCube cubemap;

shared vec4 radiances[2][PARTS][ELEM_GPU_AIR_GROUP_RAYS];
shared vec4 transmittances[PARTS][ELEM_GPU_AIR_GROUP_RAYS];

// The inverse of elem_air_coordinates.
vec3 direction_of(ivec2 texel) {
    vec2 at = vec2(texel) / vec2(ELEM_GPU_AIR_COLUMNS - 1, ELEM_GPU_AIR_ROWS - 1) * 2.0 - 1.0;
    float x = 1.0 - 2.0 * abs(at.x), up = at.y * abs(at.y);
    vec2 bearing = normalize(vec2(x, sign(at.x) * (1.0 - abs(x)))) * elem_cosine_of(up);
    return vec3(bearing.x, up, bearing.y);
}

// The stretch that ends at a slice, in km. Slice 0 gets a token one, so that its light is defined.
vec2 step_to(int slice) {
    const float unit =
        ELEM_GPU_AIR_REACH / 1e3 / float((ELEM_GPU_AIR_SLICES - 1) * (ELEM_GPU_AIR_SLICES - 1));
    float n = float(slice);
    return unit * (slice == 0 ? vec2(0.0, 0.01) : vec2(n * n - n + 0.5, 2.0 * n - 1.0));
}

void main() {
    int lane = int(gl_LocalInvocationID.x), part = int(gl_LocalInvocationID.y);
    ivec2 texel = ivec2(gl_GlobalInvocationID.x, gl_WorkGroupID.y);
    vec3 direction = direction_of(texel);
    vec4 light[2][STEPS], passed[STEPS];
    for (int body = 0; body < 2; body++) {
        elem_gathered sum = ELEM_GPU_SKY_NOTHING;
        vec3 toward = elem_sky_data.bodies[body].direction.xyz;
        float nu = dot(direction, toward);
        elem_sun_ray ray =
            elem_sun_ray(elem_sky_data.eye.x, direction.y, toward.y, nu, elem_phases(nu));
        for (int i = 0; i < STEPS; i++) {
            if (body == 0 || body < elem_sky_data.job.x) {
                elem_gather(ray, step_to(part * STEPS + i), true, sum);
                passed[i] = sum.transmittance;
            }
            light[body][i] = sum.radiance;
        }
        radiances[body][part][lane] = sum.radiance;
    }
    transmittances[part][lane] = passed[STEPS - 1];
    barrier();

    vec4 before[2] = vec4[](vec4(0.0), vec4(0.0)), through = vec4(1.0);
    for (int i = 0; i < part; i++) {
        before[0] += through * radiances[0][i][lane];
        before[1] += through * radiances[1][i][lane];
        through *= transmittances[i][lane];
    }
    // A sky that is not the atmosphere has only its own colour to fade to.
    vec3 behind = textureLod(cubemap, vec3(direction.x, max(direction.y, 0.01), direction.z), 0.0).rgb;
    for (int i = 0; i < STEPS; i++) {
        vec3 stopped = max(elem_filter_rgb(1.0 - through * passed[i]), 1e-5);
        vec3 glow = (elem_body_rgb(0, before[0] + through * light[0][i]) +
                     elem_body_rgb(1, before[1] + through * light[1][i])) / stopped +
                    elem_sky_data.glow.rgb * ELEM_GPU_SKY_HORIZON_GLOW;
        int slice = part * STEPS + i;
        imageStore(table, ivec3(texel, slice),
                   vec4(elem_sky_data.job.y != 0 ? min(glow, 6e4) : behind, 0.0));
        imageStore(table, ivec3(texel, slice + ELEM_GPU_AIR_SLICES),
                   vec4(slice == 0 ? vec3(0.0) : -log(max(1.0 - stopped, 1e-5)), 0.0));
    }
}
