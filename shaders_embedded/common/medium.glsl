#pragma once
#include "common/frame.glsl"

ELEM_GPU_SAMPLER(ELEM_GPU_MEDIUM) sampler3D elem_medium_map;

// The fog between the eye and p: what is seen is color * a + rgb.
vec4 elem_medium(vec3 p) {
    return vec4(0.0, 0.0, 0.0, 1.0);
}
