#version 450
#include "effects/relight/firelight.glsl"

// For a target that passes blend straight into. Smoothing costs too much in this stage.
layout(location = 0) out vec4 gain;

void main() {
    gain = vec4(gain_at(ivec2(gl_FragCoord.xy), false), 0.0);
    if (gain.rgb == vec3(0.0))
        discard;
}
