#version 450
#include "effects/fire/scene.glsl"

in vec2 corner;
flat in vec3 glow;
flat in float spark_depth;
layout(location = 0) out vec4 color;

void main() {
    vec2 falloff = max(1.0 - corner * corner, 0.0);
    color = vec4(
        glow * (falloff.x * falloff.x * falloff.y * unhidden(scene_depth(), spark_depth, 0.01)),
        0.0);
}
