#version 450
#define PASSED in
#include "effects/fire/scene.glsl"
#include "effects/fire/puff.glsl"

layout(location = 0) out vec4 color;

void main() {
    float rim = 1.0 - dot(corner, corner);
    if (rim <= 0.0)
        discard;
    // One lookup bends the next into curls.
    vec4 large = noise_at(grain);
    vec4 small = noise_at(mix(2.4, 1.3, wispiness) * grain + 0.05 * large.xyz);
    float wisp = mix(0.45, 1.0 / (1.0 + 7.0 * small.x * small.x), wispiness);
    float density = rim * rim * (1.8 - 0.8 * rim) *
                    max(0.3 + 0.3 * large.w + 0.12 * small.z + wisp * (0.8 + 0.45 * small.y), 0.0);
    float optical =
        puff_opacity * density *
        unhidden(scene_depth(), puff_depth - 0.4 * puff_radius * rim, 0.8 * puff_radius);
    float alpha = optical / (1.0 + optical);
    color = vec4(max(light, 0.0) * alpha, alpha);
}
