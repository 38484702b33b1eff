#pragma once
#include "base/types.glsl"
#include "effects/glare/layout.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_glare glare;
};
layout(binding = 0, rgba16f) uniform image2D picture;
layout(binding = 0) uniform sampler2D pyramid;

// The light that leaves a pixel for the halo. It levels off toward MOST, so that neither the sun
// nor one stray pixel floods the picture. What does not leave stays.
vec3 scattered(vec3 light) {
    const float MOST = 60.0;
    light = mix(clamp(light, 0.0, 65504.0), vec3(0.0), isnan(light));
    float peak = max(light.r, max(light.g, light.b)), over = max(peak - glare.threshold, 0.0);
    return light * (glare.strength * over / ((1.0 + over / MOST) * peak + 1e-9));
}

// The pixel so far from the view's bottom left. Past its other sides the picture is mirrored, as
// it is in effect at those two, so that every edge keeps its light.
ivec2 pixel_of(ivec2 at) {
    ivec2 size = glare.area.zw - glare.area.xy;
    at = clamp(min(at, 2 * size - 1 - at), ivec2(0), size - 1);
    return glare.area.xy + ivec2(at.x, glare.flipped != 0 ? size.y - 1 - at.y : at.y);
}

// A level of the pyramid, filtered, at a place in its texels. A sampler's rounding would depend on
// the pyramid's size, and so on earlier views.
vec3 pyramid_at(vec2 at, int level) {
    ivec2 last = (glare.size >> level) - 1;
    at = clamp(at - 0.5, vec2(0.0), vec2(last));
    ivec4 ends = min(ivec2(at).xyxy + ivec4(0, 0, 1, 1), last.xyxy);
    vec2 f = fract(at);
    return mix(mix(texelFetch(pyramid, ends.xy, level), texelFetch(pyramid, ends.zy, level), f.x),
               mix(texelFetch(pyramid, ends.xw, level), texelFetch(pyramid, ends.zw, level), f.x), f.y).rgb;
}
