#pragma once
#include "frame/tangents.glsl"

// The scene's window depth some pixels from this fragment. Outside the viewport it is a value that
// continues no surface.
float elem_depth_beside(ivec2 step) {
    vec4 viewport = vec4(elem_frame.target.corner, elem_frame.target.size);
    ivec2 pixel = ivec2(gl_FragCoord.xy) + step;
    ivec2 inside = clamp(pixel, ivec2(max(viewport.xy, 0.0)), ivec2(viewport.xy + viewport.zw) - 1);
    float depth = elem_scene_depth(inside);
    return inside == pixel ? depth : -1e3;
}

// The change of window depth over one pixel along `axis`. It is constant across a plane, so at an
// edge the side whose two neighbours extrapolate best to this pixel lies on its surface.
float elem_depth_slope(float depth, ivec2 axis) {
    float before = depth - elem_depth_beside(-axis);
    float after = elem_depth_beside(axis) - depth;
    if (abs(after - before) <= 0.02 * abs(after + before) + 2.4e-7 * depth) // two float steps
        return 0.5 * (before + after);
    float miss_before = abs(depth - elem_depth_beside(-2 * axis) - 2.0 * before);
    float miss_after = abs(elem_depth_beside(2 * axis) - depth - 2.0 * after);
    return miss_before < miss_after ? before : after;
}

vec2 elem_depth_slopes(float depth) {
    return vec2(elem_depth_slope(depth, ivec2(1, 0)),
                elem_depth_slope(depth, ivec2(0, 1)));
}

// That normal for the scene's point p at this fragment, and p's change over a pixel each way.
vec3 elem_depth_normal(vec3 p, float depth, out vec3 along_x, out vec3 along_y) {
    vec2 slopes = elem_depth_slopes(depth);
    mat3 moves = elem_unproject_derivatives(p);
    along_x = moves[0] + slopes.x * moves[2];
    along_y = moves[1] + slopes.y * moves[2];
    return elem_facing_normal(p, along_x, along_y);
}
