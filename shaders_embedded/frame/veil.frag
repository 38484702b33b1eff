#version 450
#include "frame/veil.glsl"

layout(location = 0, index = 0) out vec4 scattered;
layout(location = 0, index = 1) out vec4 transmitted;

void main() {
    vec3 passed, added;
    veil_at(gl_FragCoord.xy, elem_depth_or_far(ivec2(gl_FragCoord.xy)), passed, added);
    scattered = vec4(added, 0.0);
    transmitted = vec4(passed, passed.g);
}
