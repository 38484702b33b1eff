#version 450
#include "core/layer.glsl"

layout(binding = 2) uniform sampler2D layer_pixels;
layout(binding = 3) uniform sampler2DMS layer_samples;
layout(location = 0) out vec4 color;

void main() {
    vec3 before = host_radiance(), after = fetch(layer_pixels, layer_samples);
    // A pixel that changed by no more than a half float's rounding keeps the host's own bytes.
    if (all(lessThanEqual(abs(after - before), before * 0.002 + 1e-7)))
        discard;
    color = vec4(elem_finish(after, gl_FragCoord.xy), 1.0);
}
