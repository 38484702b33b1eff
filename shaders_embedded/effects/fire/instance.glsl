#pragma once
#include "base/hash.glsl"
#include "world/sweep.glsl"
#include "effects/fire/common.glsl"

layout(std430, binding = 0) readonly buffer entry_list {
    uint entries[];
};
layout(std430, binding = 1) readonly buffer fire_list {
    elem_gpu_fire fires[];
};

elem_gpu_fire fire;
bool is_jet;
vec3 base; // a flame's, or a jet's mouth

// Sets those from an entry of this draw, and returns its batch.
uint load_fire(int index) {
    uint entry = entries[pass.first_entry + index];
    fire = fires[entry & ((1u << ELEM_GPU_FIRE_BATCH_SHIFT) - 1u)];
    is_jet = fire.kind == ELEM_GPU_FIRE_JET;
    base = elem_sweep_mouth(fire.sweep);
    return entry >> ELEM_GPU_FIRE_BATCH_SHIFT;
}

jet_shape shape_of_jet() {
    return jet_shape(fire.radius, fire.sweep.reach_near, fire.sweep.reach_far, fire.sweep.drop);
}

// The beats in a loop of something that goes at `share` of the fire's flicker.
uint beats_of(float share) {
    return uint(share * float(fire.beats)) + 1u;
}

// Four even numbers from 0 to 1, with 8 bits each.
vec4 dice(uint state) {
    return unpackUnorm4x8(elem_hash(state));
}

// From a flame's base to its tip. It tilts by the wind's speed over that of its own rising gas.
vec3 flame_axis() {
    vec2 wind = elem_frame.weather.wind.xz * (elem_frame.weather.gust * fire.lean);
    vec2 tilt = wind / (0.5 + 1.2 * sqrt(9.81 * fire.height));
    tilt *= inversesqrt(1.0 + dot(tilt, tilt) / 4.0);
    return fire.height * normalize(vec3(tilt.x, 1.0, tilt.y));
}
