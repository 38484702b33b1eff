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

// For each layer, how far up through it p lies: 0 at its base and below, 1 at its top and above.
vec3 elem_cloud_levels(vec3 p) {
    return clamp(p.y * elem_frame.clouds.layer_per_meter + elem_frame.clouds.layer_at_eye, 0.0, 1.0);
}

// The clouds' factor on the main light at p.
float elem_cloud_shadow(vec3 p) {
    if (elem_frame.clouds.has_shadow == 0)
        return 1.0;
    vec2 at = vec2(dot(elem_frame.clouds.shadow_u, vec4(p, 1.0)),
                   dot(elem_frame.clouds.shadow_v, vec4(p, 1.0)));
    // The near map and the far one lie side by side.
    if (max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.49)
        at = clamp(at / ELEM_GPU_CLOUD_SHADOW_ZOOM + elem_frame.clouds.far_shadow_shift, 0.01, 0.99) +
             vec2(1.0, 0.0);
    vec3 shadows = textureLod(elem_cloud_shadow_map, at * vec2(0.5, 1.0), 0.0).rgb;
    shadows = mix(shadows, vec3(1.0), elem_cloud_levels(p));
    return shadows.x * shadows.y * shadows.z;
}
