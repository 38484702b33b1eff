#version 450
#include "effects/relight/firelight.glsl"

// For a target that passes blend straight into. Smoothing costs too much in this stage.
layout(location = 0) out vec4 gain;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = elem_scene_depth(pixel);
    if (!is_hosts(pixel, depth))
        discard;
    gain = vec4(gain_at(pixel, depth, false), 0.0);
}
