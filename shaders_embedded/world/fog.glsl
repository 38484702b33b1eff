#pragma once
#include "world/shared.glsl"

// How many slices lie before a point. Seen from above, a far layer of fog would fall between two of
// them, so some are then spent on the way down through it.
float elem_fog_slice(float view_depth, float y) {
    float far = inversesqrt(sqrt(1.0 + max(view_depth, 0.0) / ELEM_GPU_FOG_KNEE));
    float slice = elem_frame.fog.depth_slices - elem_frame.fog.depth_slices * far;
    if (elem_frame.fog.layer_slices > 0.0) {
        float u = y * elem_frame.fog.layer_per_meter + elem_frame.fog.layer_at_eye;
        slice += elem_frame.fog.layer_slices *
                 max(elem_frame.fog.eye_level - u * inversesqrt(1.0 + u * u), 0.0);
    }
    return slice;
}

vec4 elem_fog_at(vec2 ndc, float slice) {
    vec3 at = vec3(ndc * elem_frame.fog.uv_per_ndc + 0.5, (slice + 0.5) * elem_frame.fog.per_slice);
    return textureLod(elem_fog_map, at, 0.0);
}

// The fog between the eye and p: what is seen is color * a + rgb.
vec4 elem_fog_to(vec3 p) {
    if (elem_frame.fog.present == 0.0)
        return vec4(0.0, 0.0, 0.0, 1.0);
    vec4 clip = elem_to_clip(p);
    return elem_fog_at(clip.xy / max(clip.w, 1e-12), elem_fog_slice(elem_view_depth(p), p.y));
}

// The fog before the background. Near the ground that is all of it, which hides where the host's
// world ends. From high up the layer is seen to lie on the planet, and to end at its limb.
vec4 elem_fog_behind(vec2 ndc) {
    vec4 fog = elem_fog_at(ndc, 1e3);
    if (elem_frame.fog.aloft == 0.0)
        return fog;
    vec3 origin, direction;
    elem_ray(ndc, origin, direction);
    float ground = -(elem_frame.fog.layer_at_eye + 0.4) / elem_frame.fog.layer_per_meter;
    float sunk = normalize(direction).y / elem_frame.fog.horizon;
    vec4 lying = elem_fog_at(ndc, elem_fog_slice(ground / min(direction.y, -1e-3), ground));
    lying = mix(vec4(0.0, 0.0, 0.0, 1.0), lying, smoothstep(1.0, 1.0 + 0.04 / -elem_frame.fog.horizon, sunk));
    return mix(fog, lying, elem_frame.fog.aloft);
}
