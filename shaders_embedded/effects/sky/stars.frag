#version 450
#include "effects/sky/background.glsl"

layout(location = 0) in vec2 offset;
layout(location = 1) flat in vec3 light;
layout(location = 2) flat in vec3 direction;
layout(location = 3) flat in float halo;
layout(location = 0) out vec4 color;

// A Gaussian in pixels, wide enough that their sum is the same wherever it falls among them. The
// target may be tone-mapped, so what is added is the difference that the star makes to the sky.
void main() {
    const float sigma = 0.62;
    float d2 = dot(offset, offset), glare = max(1.0 - d2 / 36.0, 0.0);
    float shape = exp(-0.5 / (sigma * sigma) * d2) + halo * glare * glare / (1.0 + 0.6 * d2);
    vec3 sky = background(direction);
    color = vec4(elem_finish(sky + light * shape, gl_FragCoord.xy) -
                     elem_finish(sky, gl_FragCoord.xy), 0.0);
}
