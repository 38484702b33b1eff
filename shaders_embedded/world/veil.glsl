#pragma once
#include "world/air.glsl"

// Air and fog together between the eye and p: what is seen is color * transmittance + scattered.
void elem_veil(vec3 p, out vec3 transmittance, out vec3 scattered) {
    vec4 fog = elem_fog_to(p);
    transmittance = vec3(1.0);
    scattered = vec3(0.0);
    if (elem_frame.air.present != 0)
        elem_air(p, fog.a, transmittance, scattered);
    transmittance *= fog.a;
    scattered = scattered * fog.a + fog.rgb;
}
