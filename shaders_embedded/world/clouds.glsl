#pragma once
#include "world/shared.glsl"


// The clouds around a unit direction, for reflections: what is seen is sky * a + rgb.
// The map is the upper hemisphere in stereographic projection.
vec4 elem_clouds_around(vec3 direction, float roughness) {
    vec4 info = elem_frame.clouds.info;
    if (info.x == 0.0)
        return vec4(0.0, 0.0, 0.0, 1.0);
    vec2 uv = direction.xz / (2.0 + 2.0 * abs(direction.y)) + 0.5;
    vec4 clouds = textureLod(elem_clouds_around_map, uv, roughness * (2.0 - roughness) * info.y);
    // Below the horizon lies the ground, which a deck darkens as it does the ambient light.
    float flatness = elem_frame.light.flatness;
    vec4 ground = vec4(elem_frame.light.down * flatness, 1.0 - flatness);
    return mix(ground, clouds, clamp(0.5 + direction.y / (0.05 + roughness), 0.0, 1.0));
}

// The clouds' factor on the main light at p.
float elem_cloud_shadow(vec3 p) {
    if (elem_frame.clouds.info.z == 0.0)
        return 1.0;
    vec2 at = vec2(dot(elem_frame.clouds.shadow_u, vec4(p, 1.0)),
                   dot(elem_frame.clouds.shadow_v, vec4(p, 1.0)));
    float shadow = textureLod(elem_cloud_shadow_map, at, 0.0).r;
    return mix(shadow, 1.0,
               clamp(p.y * elem_frame.clouds.above.x + elem_frame.clouds.above.y, 0.0, 1.0));
}
