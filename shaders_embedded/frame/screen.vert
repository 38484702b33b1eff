#version 450
#include "world/shared.glsl"

// One triangle over the viewport, on the far plane.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, elem_frame.target.far_ndc, 1.0);
}
