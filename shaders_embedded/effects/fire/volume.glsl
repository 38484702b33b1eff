#pragma once

// What flame.vert tells flame.frag. Each defines PASSED as `out` or `in`.
PASSED volume_block {
    flat vec4 size; // a flame's vector from base to tip, and its radius; for a jet see jet_radius
    flat vec4 flow; // phases of three streams of noise, and of the flicker
    flat vec3 foot; // a flame's base, or the ground under a jet's mouth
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
