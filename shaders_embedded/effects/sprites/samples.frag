#version 450
#include "effects/sprites/pass.glsl"

layout(binding = 0) uniform sampler2DMS colors;

void main() {
    gl_FragDepth = depth_of(texelFetch(colors, ivec2(gl_FragCoord.xy), gl_SampleID), gl_FragCoord.z);
}
