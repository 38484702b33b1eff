#version 450
#include "effects/marks/overlay/lookup.glsl"

layout(location = 0) out vec4 factor;

void main() {
    vec3 p, n;
    vec4 marks = overlay_lookup(p, n);
    factor = vec4(min(1.0 - marks.a + marks.rgb, 1.0), 1.0);
}
