#pragma once
#include "world/sky.glsl"
#include "world/lamps.glsl"
#include "world/shadow.glsl"
#include "world/indoors.glsl"
#include "world/land.glsl"

// 0..1: what the shadow map, the clouds and the land leave of the main light at a surface.
float elem_sunny(vec3 p, vec3 n) {
    return elem_surface_shadow(p, n) * elem_cloud_shadow(p) * elem_land_shadow(p);
}

vec3 elem_main_light(vec3 p, vec3 n) {
    return elem_light_at(p) * elem_sunny(p, n);
}

// Lambert plus GGX (Walter et al. 2007) for a reflectance of f0 head on, with Hammon's (2017)
// form of the Smith term; times pi and the cosine, to suit the light's units. a is roughness^2.
vec3 elem_reflect_light(vec3 n, vec3 v, vec3 l, vec3 albedo, float a, vec3 f0) {
    float nl = dot(n, l), nv = dot(n, v), lv = dot(l, v) + 1.0;
    float per_length = inversesqrt(max(2.0 * lv, 1e-6)); // of l + v, which vanishes if they oppose
    float nh = clamp((nl + nv) * per_length, 0.0, 1.0), f = clamp(1.0 - lv * per_length, 0.0, 1.0);
    nl = max(nl, 0.0);
    nv = max(nv, 1e-3); // a bumped normal may face away
    float d = a / (nh * nh * (a * a - 1.0) + 1.0);
    vec3 fresnel = f0 + (1.0 - f0) * ((f * f) * (f * f) * f);
    return (albedo + fresnel * (d * d * 0.5 / mix(2.0 * nl * nv, nl + nv, a))) * nl;
}

vec3 elem_reflect_light(vec3 n, vec3 v, vec3 l, vec3 albedo, float a) {
    return elem_reflect_light(n, v, l, albedo, a, vec3(0.04));
}

// The main light on a surface at p with unit normal n, before any shadow.
vec3 elem_main_reflected(vec3 p, vec3 n, vec3 albedo, float roughness, vec3 f0) {
    float a = max(roughness * roughness, 0.004); // keeps the highlight within half floats
    return elem_light_at(p) *
           elem_reflect_light(n, elem_toward_eye(p), elem_frame.light.direction, albedo, a, f0);
}

// Adds the lamps' light on that surface.
void elem_add_lamps(inout vec3 color, vec3 p, vec3 n, vec3 albedo, float roughness, vec3 f0) {
    if (elem_frame_lamps.words == 0)
        return;
    ivec3 cluster = elem_lamp_cluster(p);
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            int index = elem_lamp_index(word, bits);
            if (!elem_lamp_reaches(index, p))
                continue;
            vec3 l;
            vec3 light = elem_lamp_light(index, p, n, l);
            color += light * elem_reflect_light(n, elem_toward_eye(p), l, albedo,
                                                max(roughness * roughness, 0.03), f0); // lamps have size
        }
}

// Both of those, with their shadows.
vec3 elem_direct_light(vec3 p, vec3 n, vec3 albedo, float roughness, vec3 f0) {
    vec3 color = elem_sunny(p, n) * elem_main_reflected(p, n, albedo, roughness, f0);
    elem_add_lamps(color, p, n, albedo, roughness, f0);
    return color;
}

vec3 elem_direct_light(vec3 p, vec3 n, vec3 albedo, float roughness) {
    return elem_direct_light(p, n, albedo, roughness, vec3(0.04));
}

// That and the sky's light, which `occlusion` (0..1) scales.
vec3 elem_light_surface(vec3 p, vec3 n, vec3 albedo, float roughness, float occlusion) {
    vec3 v = elem_toward_eye(p);
    float f = 1.0 - clamp(dot(n, v), 0.0, 1.0);
    // Schlick's Fresnel, with the grazing gain lost as the surface gets rougher.
    float mirror = 0.04 + 0.96 * (1.0 - roughness) * (1.0 - roughness) * (f * f) * (f * f) * f;
    return elem_direct_light(p, n, albedo, roughness) +
           occlusion * elem_open_sky(p, n) * mix(albedo * elem_sky_ambient_at(p, n),
                           elem_sky_reflection_at(p, reflect(-v, n), roughness), mirror);
}

// The lamps alone, on a white matte surface.
vec3 elem_lamps_on(vec3 p, vec3 n) {
    vec3 color = vec3(0.0);
    ivec3 cluster = elem_lamp_cluster(p);
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            vec3 l;
            vec3 light = elem_lamp_light(elem_lamp_index(word, bits), p, n, l);
            color += light * max(dot(n, l), 0.0);
        }
    return color;
}
