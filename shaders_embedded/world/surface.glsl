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

// The GGX part alone, for all but metals.
float elem_sheen(vec3 n, vec3 v, vec3 l, float a) {
    return elem_reflect_light(n, v, l, vec3(0.0), a, vec3(0.04)).x;
}

// What a surface at p with unit normal n shows of the main light, as a factor on its colour.
vec3 elem_main_reflected(vec3 p, vec3 n, vec3 albedo, float roughness, vec3 f0) {
    float a = max(roughness * roughness, 0.004); // keeps the highlight within half floats
    return elem_reflect_light(n, elem_toward_eye(p), elem_frame.light.direction, albedo, a, f0);
}

// Adds the lamps' light on that surface.
void elem_add_lamps(inout vec3 color, vec3 p, vec3 n, vec3 albedo, float roughness, vec3 f0) {
    if (elem_frame_lamps.words == 0)
        return;
    ivec3 cluster = elem_lamp_cluster(p);
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            int index = elem_lamp_index(word, bits);
            if (elem_lamp_reaches(index, p)) {
                vec3 l, light = elem_lamp_light(index, p, n, l);
                color += light * elem_reflect_light(n, elem_toward_eye(p), l, albedo,
                                                    max(roughness * roughness, 0.03), f0); // lamps have size
            }
        }
}

// The share of the sky's light that a surface mirrors: Schlick's Fresnel, with the grazing gain lost
// as it gets rougher.
vec3 elem_sky_fresnel(vec3 n, vec3 v, float roughness, vec3 f0) {
    float f = 1.0 - clamp(dot(n, v), 0.0, 1.0);
    return f0 + (1.0 - f0) * ((1.0 - roughness) * (1.0 - roughness) * (f * f) * (f * f) * f);
}

float elem_sky_fresnel(vec3 n, vec3 v, float roughness) {
    return elem_sky_fresnel(n, v, roughness, vec3(0.04)).x;
}

// All the light on a surface that gets these shares of the sky and of the main light.
vec3 elem_light_on(vec3 p, vec3 n, vec3 albedo, float roughness, vec3 f0, float open, float sunny) {
    elem_gpu_light_level level = elem_level_at(p);
    vec3 color = vec3(0.0);
    if (sunny > 0.0)
        color = sunny * level.color * elem_main_reflected(p, n, albedo, roughness, f0);
    if (open > 0.0) {
        vec3 v = elem_toward_eye(p), mirror = elem_sky_fresnel(n, v, roughness, f0);
        color += open * (1.0 - mirror) * albedo * elem_sky_ambient_in(level, n);
        color += open * mirror * elem_sky_reflection_in(level, reflect(-v, n), roughness);
    }
    elem_add_lamps(color, p, n, albedo, roughness, f0);
    return color;
}

// The same with its shadows and roofs. `occlusion` (0..1) scales the sky's light.
vec3 elem_light_surface(vec3 p, vec3 n, vec3 albedo, float roughness, float occlusion) {
    return elem_light_on(p, n, albedo, roughness, vec3(0.04), occlusion * elem_open_sky(p, n), elem_sunny(p, n));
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
