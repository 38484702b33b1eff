#version 450
#include "effects/fire/scene.glsl"

in vec2 corner;
in vec3 grain;
in vec4 light;
flat in vec3 puff; // see smoke.vert
layout(location = 0) out vec4 color;

void main() {
    float rim = 1.0 - dot(corner, corner);
    if (rim <= 0.0)
        discard;
    // One lookup bends the next into curls.
    vec4 large = noise_at(grain);
    vec4 small = noise_at(mix(2.4, 1.3, puff.z) * grain + 0.05 * large.xyz);
    float wisp = mix(0.45, 1.0 / (1.0 + 7.0 * small.x * small.x), puff.z);
    float density = rim * rim * (1.8 - 0.8 * rim) *
                    max(0.3 + 0.3 * large.w + 0.12 * small.z + wisp * (0.8 + 0.45 * small.y), 0.0);
    float optical =
        puff.x * density * unhidden(scene_depth(), light.w - 0.4 * puff.y * rim, 0.8 * puff.y);
    float alpha = optical / (1.0 + optical);
    color = vec4(max(light.rgb, 0.0) * alpha, alpha);
}
