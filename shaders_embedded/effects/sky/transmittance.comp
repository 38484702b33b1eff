#version 450
#include "effects/sky/planet.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba32f) writeonly uniform image2D table;

void main() {
    const int steps = 40;
    vec2 at =
        vec2(gl_GlobalInvocationID.xy) / vec2(ELEM_GPU_SKY_SLANTS - 1, ELEM_GPU_SKY_LEVELS - 1);
    float height = elem_height_from(at.y * at.y * elem_excess(elem_planet.top));
    float mu = mix(elem_horizon_mu(height), 1.0, at.x * at.x);
    elem_span span = elem_span_of(height, mu, false);
    vec3 columns = vec3(0.0);
    for (int i = 0; i < elem_rolled(steps); i++) {
        vec2 step = elem_span_step(span, i, steps);
        columns += elem_densities(elem_height_along(height, mu, step.x)) * step.y;
    }
    imageStore(table, ivec2(gl_GlobalInvocationID.xy), exp(-elem_extinction(columns)));
}
