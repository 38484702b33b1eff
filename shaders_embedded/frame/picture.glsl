#pragma once
#include "world/shared.glsl"

// The picture as elem__picture_copy found it, at a pixel inside the viewport.
vec3 elem_picture_at(ivec2 pixel) {
    int shift = elem_frame.composite.picture_halved;
    ivec2 last = ivec2(elem_frame.target.corner + elem_frame.target.size) - 1 - shift;
    return clamp(texelFetch(elem_picture_map, min(pixel, last) >> shift, 0).rgb, 0.0, 16384.0);
}

// The same, filtered, at any window position.
vec3 elem_picture_around(vec2 window) {
    float texel = float(1 + elem_frame.composite.picture_halved);
    vec2 low = max(elem_frame.target.corner, 0.0) + 0.5 * texel;
    vec2 high = elem_frame.target.corner + elem_frame.target.size - 1.5 * texel + 1.0;
    vec2 uv = min(max(window, low), high) / (texel * vec2(textureSize(elem_picture_map, 0)));
    return clamp(textureLod(elem_picture_map, uv, 0.0).rgb, 0.0, 16384.0);
}
