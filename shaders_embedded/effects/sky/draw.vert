#version 450
#define ELEM_GPU_SKY_DRAWS
#include "world/shared.glsl"
#include "effects/sky/uniforms.glsl"

layout(location = 0) out vec3 ray;

// One triangle over the viewport, on the far plane.
void main() {
    vec2 ndc = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = mat3(elem_draw.to_direction) * vec3(ndc, 1.0);
    gl_Position = vec4(ndc, elem_frame.target.far_ndc, 1.0);
}
