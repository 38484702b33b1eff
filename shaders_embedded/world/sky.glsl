#pragma once
#include "world/clouds.glsl"
#include "world/light.glsl"

// Functions that take no point give the light on the ground.
vec3 elem_hemisphere(float up) {
    return mix(elem_frame.light.down, elem_frame.light.up, up * 0.5 + 0.5);
}

// "Open" is over the fog: the light that the fog itself, the air and the clouds get.
vec3 elem_open_hemisphere(float up) {
    return mix(elem_frame.open_light.down, elem_frame.open_light.up, up * 0.5 + 0.5);
}

// Normals on an octahedron (Cigolle et al. 2014); nine harmonics cannot follow the dark side of a
// low glow. It is a texture, since uniforms are slow to read at places that differ between pixels.
vec3 elem_ambient_table_at(vec3 n) {
    const float side = float(ELEM_GPU_AMBIENT_SIDE);
    vec3 parts = abs(n) / vec3(1.0, ELEM_GPU_AMBIENT_STRETCH, 1.0);
    vec2 at = (parts.xz + (n.y < 0.0 ? parts.y : 0.0)) / (parts.x + parts.y + parts.z + 1e-20);
    at = mix(at, -at, lessThan(n.xz, vec2(0.0)));
    vec3 root = textureLod(elem_ambient_map, at * (0.5 - 0.5 / side) + 0.5, 0.0).rgb;
    return root * root;
}

// How far the clear sky's light on a normal departs from the two colours.
vec3 elem_ambient_detail(vec3 n) {
    if (elem_frame.sky.ambient_gain == 0.0)
        return vec3(0.0);
    return elem_ambient_table_at(n) * elem_frame.sky.ambient_gain -
           mix(elem_frame.sky.down, elem_frame.sky.up, n.y * 0.5 + 0.5);
}

// What a white matte surface with unit normal n shows under the sky alone.
vec3 elem_sky_ambient(vec3 n) {
    float detail = 1.0 - elem_frame.light.flatness;
    return max(elem_hemisphere(n.y) + detail * elem_ambient_detail(n), 0.0);
}

vec3 elem_sky_ambient_in(elem_gpu_light_level level, vec3 n) {
    return max(elem_hemisphere_in(level, n.y) + level.detail * elem_ambient_detail(n), 0.0);
}

vec3 elem_sky_ambient_at(vec3 p, vec3 n) {
    return elem_sky_ambient_in(elem_level_at(p), n);
}

// The sky's radiance around a unit direction, as a surface of this roughness reflects it, with no
// clouds, discs or stars.
vec3 elem_clear_sky(vec3 direction, float roughness) {
    if (elem_frame.sky.reflection_gain == 0.0)
        return elem_open_hemisphere(direction.y);
    float level = roughness * (2.0 - roughness) * float(ELEM_GPU_REFLECTION_LEVELS - 1);
    return textureLod(elem_reflection_map, direction, level).rgb * elem_frame.sky.reflection_gain;
}

vec3 elem_eye_hemisphere(float up) {
    return mix(elem_frame.eye_light.down, elem_frame.eye_light.up, up * 0.5 + 0.5);
}

// The same under the clouds that are over the eye, which bring their own gloom.
vec3 elem_open_reflection(vec3 direction, float roughness) {
    vec3 sky = elem_clear_sky(direction, roughness);
    if (elem_frame.clouds.has_around == 0)
        return mix(sky, elem_eye_hemisphere(direction.y), elem_frame.eye_light.flatness);
    vec4 clouds = elem_clouds_around(direction, roughness);
    return sky * clouds.a + clouds.rgb;
}

// And at a level, where what the two colours have gained on the eye's, as from fog, is an even glow.
vec3 elem_sky_reflection_in(elem_gpu_light_level level, vec3 direction, float roughness) {
    vec3 glow = elem_hemisphere_in(level, direction.y) - level.mirror * elem_eye_hemisphere(direction.y);
    return max(level.mirror * elem_open_reflection(direction, roughness) + glow, 0.0);
}

vec3 elem_sky_reflection_at(vec3 p, vec3 direction, float roughness) {
    return elem_sky_reflection_in(elem_level_at(p), direction, roughness);
}

vec3 elem_sky_reflection(vec3 direction, float roughness) {
    return elem_sky_reflection_at(vec3(0.0, -1e30, 0.0), direction, roughness);
}
