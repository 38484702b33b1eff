#pragma once
#include "common/canopy.glsl"

ELEM_GPU_SAMPLER(ELEM_GPU_REFLECTION) samplerCube elem_reflection_map;

vec3 elem_hemisphere(float up) {
    return mix(elem_frame.light.down.rgb, elem_frame.light.up.rgb, up * 0.5 + 0.5);
}

// What a white matte surface with unit normal n shows under the sky alone.
vec3 elem_sky_ambient(vec3 n) {
    return elem_hemisphere(n.y);
}

// The sky's radiance around a unit direction, as a surface of this roughness reflects it.
vec3 elem_sky_reflection(vec3 direction, float roughness) {
    vec4 canopy = elem_canopy(direction, roughness);
    return elem_hemisphere(direction.y) * canopy.a + canopy.rgb;
}
