#version 450
#include "common/air.glsl"
#include "common/depth.glsl"

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

void main() {
    float depth = elem_scene_depth(ivec2(gl_FragCoord.xy), gl_SampleID);
    if (elem_is_background(depth))
        discard;
    vec3 p = elem_unproject(gl_FragCoord.xy, depth), transmittance, scattered;
    elem_air(p, elem_medium(p).a, transmittance, scattered);
    added = vec4(scattered, 0.0);
    passed = vec4(transmittance, 1.0);
}
