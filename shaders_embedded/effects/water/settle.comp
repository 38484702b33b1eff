#version 450
// Ends a step: brings the state back to the first texture, finds the rate for the next step, and
// makes what is drawn and asked for.
#include "effects/water/newest.glsl"

layout(binding = 1) uniform sampler2D beds;
layout(binding = 2) uniform sampler2D old_currents;
layout(binding = 1, rgba32f) uniform image2D surface; // level, bed, recent depth, depth
layout(binding = 2, rgba16f) writeonly uniform image2D currents; // east, south, foam, churning

shared uint fastest;

// A dry cell carries on the level of the water beside it, so that the shore falls between the two
// centres. Any other lies below its bed.
float drawn_level(ivec2 cell, float ground, float h) {
    if (h > flow.film)
        return ground + h;
    vec2 sum = vec2(0.0);
    for (int k = 0; k < 9; k++) {
        ivec2 beside = clamp(cell + ivec2(k % 3, k / 3) - 1, ivec2(0), flow.size - 1);
        float there = state_at(beside).x;
        if (there > flow.film)
            sum += there * vec2(texelFetch(beds, beside, 0).r - ground + there, 1.0);
    }
    return ground + (sum.y > 0.0 ? min(sum.x / sum.y, -flow.film) : -0.3 - 0.2 / flow.per_cell.x);
}

// White water comes of shooting flow (a Froude number over 1) and of flow that runs into slower.
float churning(float h, vec2 u, float squeeze) {
    float speed = length(u), froude = speed * inversesqrt(G * h + 1e-6);
    float energy = smoothstep(0.6, 3.0, speed) * smoothstep(0.01, 0.15, h);
    return energy * min(0.17 * smoothstep(0.7, 2.5, froude) + max(squeeze, 0.0) * 0.3, 0.9);
}

float carried_foam(ivec2 cell, vec2 u, float made) {
    if (flow.seconds == 0.0)
        return texelFetch(old_currents, cell, 0).b;
    vec2 from = vec2(cell) + 0.5 - u * min(flow.seconds, 2.0) * flow.per_cell;
    float foam = textureLod(old_currents, from / vec2(flow.size), 0.0).b;
    return mix(made, foam, exp(-flow.seconds * (made > foam ? 4.0 : 0.8)));
}

void settle(ivec2 cell, vec4 state) {
    float ground = texelFetch(beds, cell, 0).r, h = state.x;
    vec2 entering = vec2(state_at(cell - ivec2(1, 0)).y, state_at(cell - ivec2(0, 1)).z);
    vec2 u = 0.5 * (entering + state.yz);
    float made = churning(h, u, dot(entering - state.yz, flow.per_cell));
    float recent = max(h, imageLoad(surface, cell).b * exp(-flow.seconds / 40.0));
    imageStore(surface, cell, vec4(drawn_level(cell, ground, h), ground, recent, h));
    imageStore(currents, cell, vec4(u, carried_foam(cell, u, made), made));
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy) - 1;
    if (gl_LocalInvocationIndex == 0u)
        fastest = 0u;
    barrier();
    if (all(lessThan(cell, flow.size))) {
        vec4 state = state_at(cell);
        if (second_is_newer())
            imageStore(first_state, cell + 1, state);
        if (min(cell.x, cell.y) >= 0)
            settle(cell, state);
        // The sea may be about to come in.
        float ground = texelFetch(beds, max(cell, 0), 0).r;
        state.x = max(state.x, flow.sea - ground);
        uint rate = floatBitsToUint(crossing_rate(state.xyz));
        if (rate > fastest)
            atomicMax(fastest, rate);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u)
        atomicMax(clock.rate[ELEM_GPU_FLOW_FIRST_SLOT], fastest);
}
