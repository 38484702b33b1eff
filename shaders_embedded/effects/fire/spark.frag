#version 450
#include "effects/fire/scene.glsl"

in vec2 corner;
flat in vec4 glow; // w: view depth
layout(location = 0) out vec4 color;

void main() {
    vec2 falloff = max(1.0 - corner * corner, 0.0);
    color = vec4(glow.rgb *
                     (falloff.x * falloff.x * falloff.y * unhidden(scene_depth(), glow.w, 0.01)),
                 0.0);
}
