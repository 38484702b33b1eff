#pragma once
#include "world/air.glsl"
#include "world/clouds_seen.glsl"

// The fog before clouds at a distance along a ray.
vec4 elem_fog_to_clouds(vec2 ndc, float reach) {
    if (elem_frame.fog.present == 0.0)
        return vec4(0.0, 0.0, 0.0, 1.0);
    vec3 origin, direction;
    elem_ray(ndc, origin, direction);
    vec3 p = origin + reach * normalize(direction);
    // The fog's layer is flat. From high up, far clouds have curved down below it, yet are above it.
    float radius = elem_frame.clouds.eye_radius, rise = length(p + vec3(0.0, radius, 0.0)) - radius;
    if (p.y < -1.0)
        p *= mix(1.0, clamp(rise / p.y, 0.0, 1.0), smoothstep(0.0, 1000.0, -rise));
    return elem_fog_at(ndc, elem_fog_slice(elem_view_depth(p), p.y));
}

// Puts clouds into the light that air and fog add along a whole ray. They hide all of it but the
// fog before them, and bring their own share of the air.
vec3 elem_scattered_with_clouds(vec3 scattered, vec4 clouds, vec4 fog_before) {
    return mix(fog_before.rgb, scattered, clouds.a) + fog_before.a * clouds.rgb;
}

// Air, clouds and fog between the eye and p: what is seen is color * transmittance + scattered.
void elem_veil(vec3 p, out vec3 transmittance, out vec3 scattered) {
    vec4 fog = elem_fog_to(p);
    transmittance = vec3(1.0);
    scattered = vec3(0.0);
    if (elem_frame.air.present != 0)
        elem_air(p, fog.a, transmittance, scattered);
    transmittance *= fog.a;
    scattered = scattered * fog.a + fog.rgb;
    if (elem_frame.clouds.has_view != 0 && elem_ray_distance(p) > elem_frame.clouds.nearest) {
        vec4 clip = elem_to_clip(p);
        vec2 ndc = clip.xy / max(clip.w, 1e-12);
        float reach;
        vec4 clouds = elem_clouds_to(ndc, elem_ray_distance(p), reach);
        transmittance *= clouds.a;
        scattered = elem_scattered_with_clouds(scattered, clouds, elem_fog_to_clouds(ndc, reach));
    }
}
