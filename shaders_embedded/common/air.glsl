#pragma once
#include "common/medium.glsl"

ELEM_GPU_SAMPLER(ELEM_GPU_AIR) sampler3D elem_air_map;

// Air and fog together between the eye and p: what is seen is color * transmittance + scattered.
void elem_veil(vec3 p, out vec3 transmittance, out vec3 scattered) {
    vec4 fog = elem_medium(p);
    transmittance = vec3(fog.a);
    scattered = fog.rgb;
}
