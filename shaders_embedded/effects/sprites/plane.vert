#version 450
#include "effects/sprites/pass.glsl"

// One triangle over the viewport, on the sprites' plane.
void main() {
    vec2 ndc = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(ndc, dot(sprites.depth.xyz, vec3(ndc, 1.0)), 1.0);
}
