#version 450
#include "frame/depth.glsl"

void main() {
    gl_FragDepth = elem_scene_depth(ivec2(gl_FragCoord.xy));
}
