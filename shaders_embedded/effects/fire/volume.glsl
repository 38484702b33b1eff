#pragma once
#include "effects/fire/common.glsl"

// What flame.vert tells flame.frag. Each defines PASSED as `out` or `in`.
PASSED volume_block {
    flat vec4 packed_shape; // a flame's or a jet's, by the names below
    flat vec4 flow;         // phases, indexed by the constants below
    flat vec3 foot;         // a flame's base, or the ground under a jet's mouth
    flat vec3 tint;
    flat vec3 start; // where in the noise it is
    flat vec2 ahead; // a jet's direction in xz; 0 for a flame
    flat float burn, opacity, night_gain;
    // Of a flame only:
    flat float turbulence;
    flat float fineness, slenderness; // how many eddies it has, and how many more along its height
    flat float blur;                  // 1 if it is too small on screen to show them
    flat float effort;                // the share of the steps that it is worth
};

// Three streams of noise, and the flicker.
const int LARGE_EDDIES = 0, SMALL_EDDIES = 1, STREAKS = 2, FLICKER = 3;

#define flame_to_tip packed_shape.xyz // from its base
#define flame_radius packed_shape.w
#define this_jet jet_shape(packed_shape.x, packed_shape.y, packed_shape.z, packed_shape.w)
