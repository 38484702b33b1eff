#pragma once
#include "world/shared.glsl"


// How many slices lie before a point. Seen from above, a far layer of fog would fall between two of
// them, so some are then spent on the way down through it.
float elem_fog_slice(float view_depth, float y) {
    vec4 slices = elem_frame.fog.slices;
    float far = inversesqrt(sqrt(1.0 + max(view_depth, 0.0) / ELEM_GPU_FOG_KNEE));
    float slice = slices.x - slices.x * far;
    if (slices.y > 0.0) {
        float u = y * elem_frame.fog.layer.x + elem_frame.fog.layer.y;
        slice += slices.y * max(slices.z - u * inversesqrt(1.0 + u * u), 0.0);
    }
    return slice;
}

vec4 elem_fog_at(vec2 ndc, float slice) {
    vec4 info = elem_frame.fog.info;
    return textureLod(elem_fog_map, vec3(ndc * info.yz + 0.5, (slice + 0.5) * info.w), 0.0);
}

// The fog between the eye and p: what is seen is color * a + rgb.
vec4 elem_fog_to(vec3 p) {
    if (elem_frame.fog.info.x == 0.0)
        return vec4(0.0, 0.0, 0.0, 1.0);
    vec4 clip = elem_to_clip(p);
    return elem_fog_at(clip.xy / max(clip.w, 1e-12), elem_fog_slice(elem_view_depth(p), p.y));
}
