#version 450
#include "frame/hidden.glsl"

layout(location = 0) in vec2 corner;
layout(location = 1) flat in vec4 paint;
layout(location = 0) out vec4 color;

void main() {
    if (elem_is_hidden(gl_FragCoord.xyz))
        discard;
    vec2 profile = smoothstep(0.0, 1.0, 1.0 - abs(corner));
    color = vec4(paint.rgb, 1.0) * min(paint.a * profile.x * profile.y, 1.0);
}
