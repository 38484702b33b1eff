#pragma once
#include "effects/marks/decals/receiver.glsl"
#include "frame/mirror.glsl"

// 1 if the scene at a window position is near enough to `hit` to be the same thing, else 0.
float goes_on(vec3 hit, vec2 window) {
    window = clamp(window, pass.mirror_low, pass.mirror_high - 0.5);
    return step(distance(elem_unproject(window, elem_scene_depth(ivec2(window))), hit), 0.05 * length(hit));
}

// What the picture shows where a ray from this fragment's point p meets the scene, and 0..1 how
// sure that is. A hit is often at a silhouette, where the picture has some of the bright sky behind.
// So the colour comes from a little further in, where the thing is that wide.
vec4 scene_along(vec3 p, vec3 direction) {
    vec3 start = vec3(gl_FragCoord.xy, elem_scene_depth(ivec2(gl_FragCoord.xy))), hit;
    vec2 window;
    float sure = elem_scene_along(start, p, direction, vec4(pass.mirror_low, pass.mirror_high),
                                  pass.depth_error, 48, window, hit);
    if (!(sure > 0.0))
        return vec4(0.0);
    vec2 onward = 2.0 * normalize(window - start.xy + 1e-6), aside = vec2(onward.y, -onward.x);
    window += 1.8 * onward * goes_on(hit, window + 3.0 * onward);
    window += aside * (goes_on(hit, window + aside) - goes_on(hit, window - aside));
    return vec4(elem_picture_around(window), sure);
}
