#version 450
#include "frame/hidden.glsl"

layout(location = 0) noperspective in vec2 place;
layout(location = 1) flat in vec3 light;
layout(location = 2) flat in float segment_length;
layout(location = 0) out vec4 color;

// The segment blurred by the kernel (1 - r^2)^3, integrated exactly, so that segments add up to an
// even line with no bead at a joint. An endless line gives 1 on its axis.
void main() {
    if (elem_is_hidden(gl_FragCoord.xyz))
        discard;
    float c = max(1.0 - place.y * place.y, 0.0), reach = sqrt(c);
    vec2 x = clamp(vec2(-place.x, segment_length - place.x), -reach, reach), x2 = x * x;
    vec2 integral = x * (c * c * c - x2 * (c * c - x2 * (0.6 * c - x2 / 7.0)));
    color = vec4(light * max(integral.y - integral.x, 0.0) * (35.0 / 32.0), 0.0);
}
