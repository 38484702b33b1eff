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

// What the layers do to the light at p's height, on average: the fields of elem__cloud_light.
void elem_cloud_light(vec3 p, out float beam, out float gloom, out float albedo) {
    vec3 levels = elem_cloud_levels(p), passed = 1.0 - elem_frame.clouds.stopped * (1.0 - levels);
    beam = passed.x * passed.y * passed.z;
    gloom = dot(elem_frame.clouds.gloom, 1.0 - levels);
    albedo = min(dot(elem_frame.clouds.albedo, levels), 0.9);
}

// The clouds' factor on the main light at p.
float elem_cloud_shadow(vec3 p) {
    if (elem_frame.clouds.has_shadow == 0)
        return 1.0;
    vec2 at = vec2(dot(elem_frame.clouds.shadow_u, vec4(p, 1.0)),
                   dot(elem_frame.clouds.shadow_v, vec4(p, 1.0)));
    float shadow = textureLod(elem_cloud_shadow_map, at, 0.0).r;
    return mix(shadow, 1.0, elem_cloud_levels(p).x);
}
