#pragma once
#include "effects/fire/hearth/view.glsl"
#include "effects/fire/layout.h"

// view.own has, in x, where this draw starts in the list; in y, the steps through a flame; in
// z, 1 if there is depth to read; and in w, 1 at low quality.

layout(binding = 0) uniform sampler3D noise_map;

bool is_low_quality() {
    return view.own.w != 0;
}

vec4 noise_at(vec3 at) {
    return textureLod(noise_map, at, 0.0);
}

// A fire's colour at another temperature; 1 is its own. By Wien's law, cooling raises the ratios
// between a black body's channels to a power, and that serves for flames of any colour.
vec3 glow_at(vec3 color, float temperature) {
    float peak = max(max(color.r, color.g), max(color.b, 1e-6));
    return peak * pow(color / peak + 1e-6, vec3(1.0 / max(temperature, 0.2)));
}

// A jet's box, in its radii and in its reach.
const float JET_WIDE = 1.4, JET_TALL = 1.85, JET_LONG = 1.12;

// A jet's radius at a level distance from its mouth. `size` is its greatest radius, reach_near,
// reach_far and drop.
float jet_radius(vec4 size, float reach) {
    float along = max(reach, 0.0) / size.z;
    return size.x * (0.025 + along * mix(0.975 / ELEM_GPU_SWEEP_WIDENING, 0.975, min(along, 1.0)));
}

// The height of its axis above the ground there.
float jet_height(vec4 size, float reach) {
    float aloft = max(1.0 - reach / (ELEM_GPU_FIRE_LANDING * size.y + 1e-3), 0.0);
    return size.w * aloft * aloft;
}

// The height of its box there.
float jet_top(vec4 size, float reach) {
    return jet_height(size, reach) + JET_TALL * jet_radius(size, reach);
}
