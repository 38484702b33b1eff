#version 450
#include "effects/sprites/pass.glsl"

layout(binding = 0) uniform sampler2D colors;

void main() {
    gl_FragDepth = depth_of(texelFetch(colors, ivec2(gl_FragCoord.xy), 0), gl_FragCoord.z);
}
