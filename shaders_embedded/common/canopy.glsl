#pragma once
#include "common/frame.glsl"

ELEM_GPU_SAMPLER(ELEM_GPU_CANOPY) sampler2D elem_canopy_map;
ELEM_GPU_SAMPLER(ELEM_GPU_CANOPY_SHADOW) sampler2D elem_canopy_shadow_map;

// The clouds around a unit direction, for reflections: what is seen is sky * a + rgb.
vec4 elem_canopy(vec3 direction, float roughness) {
    return vec4(0.0, 0.0, 0.0, 1.0);
}

// The clouds' factor on the main light at p.
float elem_canopy_shadow(vec3 p) {
    return 1.0;
}
