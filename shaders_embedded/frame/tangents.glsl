#pragma once
#include "frame/depth.glsl"

// How the scene's point p moves with window x, window y and window depth, a column each.
mat3 elem_unproject_derivatives(vec3 p) {
    mat4 m = elem_frame.target.unproject;
    float w = elem_to_clip(p).w;
    return mat3((m[0].xyz - p * m[0].w) * (w * elem_frame.target.ndc_per_pixel.x),
                (m[1].xyz - p * m[1].w) * (w * elem_frame.target.ndc_per_pixel.y),
                (m[2].xyz - p * m[2].w) * w);
}

// The unit normal, toward the viewer, of a surface through p with these tangents.
vec3 elem_facing_normal(vec3 p, vec3 along_x, vec3 along_y) {
    vec3 v = elem_toward_eye(p), n = cross(along_x, along_y);
    float size = dot(n, n);
    n = size > 1e-30 && size < 1e30 ? n * inversesqrt(size) : v;
    return dot(n, v) < 0.0 ? -n : n;
}
