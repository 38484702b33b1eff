#version 450
#include "effects/paving/patch.glsl"

layout(location = 7) flat out vec3 low;
layout(location = 8) flat out vec3 high;

// A strip of 14 corners around the box, whose outside is the front. It is a little larger than the
// box, since the fragments decide what is inside.
void main() {
    hand_on_patch(low, high);
    vec3 corner = vec3(ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID & 1);
    vec3 from = max(low, -1e5), to = min(high, 1e5), margin = 0.01 * abs(to - from);
    gl_Position = elem_to_clip(from_patch(mix(from - margin, to + margin, corner)));
}
