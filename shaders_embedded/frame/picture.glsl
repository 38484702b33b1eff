#pragma once
#include "world/shared.glsl"

// The picture as elem__picture_copy found it, at a pixel inside the viewport.
vec3 elem_picture_at(ivec2 pixel) {
    int shift = elem_frame.composite.picture_halved;
    ivec2 last = ivec2(elem_frame.target.corner + elem_frame.target.size) - 1 - shift;
    return clamp(texelFetch(elem_picture_map, min(pixel, last) >> shift, 0).rgb, 0.0, 16384.0);
}

// The same, filtered, at any window position. A sampler's rounding would depend on the texture's
// size, and so on earlier views.
vec3 elem_picture_around(vec2 window) {
    int shift = elem_frame.composite.picture_halved;
    vec2 low = max(elem_frame.target.corner, 0.0);
    vec2 at = max(window - 0.5 * float(1 << shift), low) / float(1 << shift), f = fract(at);
    ivec4 ends = (ivec2(at).xyxy + ivec4(0, 0, 1, 1)) << shift;
    return mix(mix(elem_picture_at(ends.xy), elem_picture_at(ends.zy), f.x),
               mix(elem_picture_at(ends.xw), elem_picture_at(ends.zw), f.x), f.y);
}
