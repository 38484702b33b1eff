#pragma once
#include "common/depth.glsl"

float elem_depth_beside(ivec2 step, int sample_index) {
    vec4 viewport = elem_frame.target.viewport;
    ivec2 pixel = ivec2(gl_FragCoord.xy) + step;
    bool inside = all(greaterThanEqual(pixel, ivec2(max(viewport.xy, 0.0)))) &&
                  all(lessThan(pixel, ivec2(viewport.xy + viewport.zw)));
    return inside ? elem_scene_depth(pixel, sample_index) : -1e3; // continues no surface
}

// The surface's change of position over one pixel along `axis`. Window depth is linear across a
// plane, so the side whose two neighbours extrapolate best to this pixel lies on its surface.
vec3 elem_depth_tangent(vec3 p, float depth, ivec2 axis, int sample_index) {
    float before = elem_depth_beside(-axis, sample_index);
    float after = elem_depth_beside(axis, sample_index);
    float miss_before = abs(2.0 * before - elem_depth_beside(-2 * axis, sample_index) - depth);
    float miss_after = abs(2.0 * after - elem_depth_beside(2 * axis, sample_index) - depth);
    float side = miss_before < miss_after ? -1.0 : 1.0;
    return (elem_unproject(gl_FragCoord.xy + side * vec2(axis), side < 0.0 ? before : after) - p) *
           side;
}

// The unit normal, toward the viewer, of the scene's point p at this fragment.
vec3 elem_depth_normal(vec3 p, float depth, int sample_index, out vec3 along_x, out vec3 along_y) {
    along_x = elem_depth_tangent(p, depth, ivec2(1, 0), sample_index);
    along_y = elem_depth_tangent(p, depth, ivec2(0, 1), sample_index);
    vec3 v = elem_toward_eye(p), n = cross(along_x, along_y);
    float size = dot(n, n);
    n = size > 1e-30 && size < 1e30 ? n * inversesqrt(size) : v;
    return dot(n, v) < 0.0 ? -n : n;
}
