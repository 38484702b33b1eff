#pragma once
#include "world/shared.glsl"

// The clouds around a unit direction, for reflections: what is seen is sky * a + rgb.
// The map is the upper hemisphere in stereographic projection.
vec4 elem_clouds_around(vec3 direction, float roughness) {
    if (elem_frame.clouds.has_around == 0)
        return vec4(0.0, 0.0, 0.0, 1.0);
    vec2 uv = direction.xz / (2.0 + 2.0 * abs(direction.y)) + 0.5;
    float level = roughness * (2.0 - roughness) * elem_frame.clouds.roughest_level;
    vec4 clouds = textureLod(elem_clouds_around_map, uv, level);
    // Below the horizon lies the ground, which a deck darkens as it does the ambient light.
    float flatness = elem_frame.open_light.flatness;
    vec4 ground = vec4(elem_frame.open_light.down * flatness, 1.0 - flatness);
    return mix(ground, clouds, clamp(0.5 + direction.y / (0.05 + roughness), 0.0, 1.0));
}

// The clouds' factor on the main light at p.
float elem_cloud_shadow(vec3 p) {
    if (elem_frame.clouds.has_shadow == 0)
        return 1.0;
    vec2 at = vec2(dot(elem_frame.clouds.shadow_u, vec4(p, 1.0)),
                   dot(elem_frame.clouds.shadow_v, vec4(p, 1.0)));
    float shadow = textureLod(elem_cloud_shadow_map, at, 0.0).r;
    float height = p.y * elem_frame.clouds.layer_per_meter + elem_frame.clouds.layer_at_eye;
    return mix(shadow, 1.0, clamp(height, 0.0, 1.0));
}
