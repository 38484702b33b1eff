#pragma once
#include "effects/marks/decals/receiver.glsl"
#include "frame/mirror.glsl"

// What the picture shows where a ray from this fragment's point p meets the scene, and 0..1 how
// sure that is. Unfiltered, since a hit at a silhouette would take in the bright sky beside it.
vec4 scene_along(vec3 p, vec3 direction) {
    vec3 start = vec3(gl_FragCoord.xy, elem_scene_depth(ivec2(gl_FragCoord.xy))), hit;
    vec2 window;
    float sure = elem_scene_along(start, p, direction, vec4(pass.mirror_low, pass.mirror_high),
                                  pass.depth_error, 48, window, hit);
    return sure > 0.0 ? vec4(elem_picture_at(ivec2(window)), sure) : vec4(0.0);
}
