#version 450
// Moves the bed along with the current, by the cube of its speed (Grass 1981). What one cell loses
// through a face its neighbour gains, so it digs where the water speeds up and silts where it slows.
#include "effects/water/newest.glsl"

layout(binding = 1) uniform sampler2D surface; // green is the bed before this step
layout(binding = 1, r32f) writeonly uniform image2D beds;

// The height of bed that passes from a cell to the next along an axis.
float carried(ivec2 cell, ivec2 axis) {
    const float STARTS = 0.5; // m/s
    if (any(lessThan(cell, ivec2(0))) || any(greaterThanEqual(cell + axis, flow.size)))
        return 0.0;
    vec4 here = state_at(cell), there = state_at(cell + axis);
    float u = dot(here.yz, vec2(axis)), per_cell = dot(flow.per_cell, vec2(axis));
    vec2 beside = state_at(cell - axis.yx).yz + state_at(cell + axis - axis.yx).yz;
    float v = 0.25 * dot(here.yz + there.yz + beside, vec2(axis.yx));
    float load = 1e-3 * flow.wear * max(u * u + v * v - STARTS * STARTS, 0.0) * flow.seconds;
    float speed = length(vec2(u, v)) + 1e-6;
    load = min(load * speed * per_cell, 0.1 * min(max(here.x, there.x), 1.0 / per_cell));
    // Grains also roll down the bed's own slope, which keeps banks from growing into steps.
    float slope = (texelFetch(surface, cell + axis, 0).g - texelFetch(surface, cell, 0).g) * per_cell;
    return load * (u / speed - clamp(1.5 * slope, -1.0, 1.0));
}

void main() {
    const ivec2 X = ivec2(1, 0), Z = ivec2(0, 1);
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, flow.size)))
        return;
    float gain = carried(cell - X, X) - carried(cell, X) + carried(cell - Z, Z) - carried(cell, Z);
    imageStore(beds, cell, vec4(texelFetch(surface, cell, 0).g + gain));
}
