#pragma once
#include "world/clouds.glsl"

vec3 elem_hemisphere(float up) {
    return mix(elem_frame.light.down, elem_frame.light.up, up * 0.5 + 0.5);
}

// What a white matte surface with unit normal n shows under the sky alone.
vec3 elem_sky_ambient(vec3 n) {
    vec3 flat_light = elem_hemisphere(n.y);
    if (elem_frame.sky.ambient_gain == 0.0)
        return flat_light;
    vec3 sum =
        elem_harmonics[0].rgb + elem_harmonics[1].rgb * n.y + elem_harmonics[2].rgb * n.z +
        elem_harmonics[3].rgb * n.x + elem_harmonics[4].rgb * (n.x * n.y) +
        elem_harmonics[5].rgb * (n.y * n.z) + elem_harmonics[6].rgb * (3.0 * n.z * n.z - 1.0) +
        elem_harmonics[7].rgb * (n.x * n.z) + elem_harmonics[8].rgb * (n.x * n.x - n.y * n.y);
    return mix(clamp(sum * elem_frame.sky.ambient_gain, 0.0, 1e4), flat_light,
               elem_frame.light.flatness);
}

// The sky's radiance around a unit direction, as a surface of this roughness reflects it, with no
// clouds, discs or stars.
vec3 elem_clear_sky(vec3 direction, float roughness) {
    if (elem_frame.sky.reflection_gain == 0.0)
        return elem_hemisphere(direction.y);
    float level = roughness * (2.0 - roughness) * float(ELEM_GPU_REFLECTION_LEVELS - 1);
    return min(
        textureLod(elem_reflection_map, direction, level).rgb * elem_frame.sky.reflection_gain, 1e4);
}

// The same under the clouds, which bring their own gloom.
vec3 elem_sky_reflection(vec3 direction, float roughness) {
    vec3 sky = elem_clear_sky(direction, roughness);
    if (elem_frame.clouds.has_around == 0)
        return mix(sky, elem_hemisphere(direction.y), elem_frame.light.flatness);
    vec4 clouds = elem_clouds_around(direction, roughness);
    return sky * clouds.a + clouds.rgb;
}
