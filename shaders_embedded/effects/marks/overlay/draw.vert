#version 450
#include "effects/marks/overlay/block.glsl"

// The region's box as one strip: each mask has a bit for every vertex on that axis' far side.
void main() {
    vec3 corner = vec3(ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID & 1) * 2.0 - 1.0;
    gl_Position = elem_to_clip(overlay.center + corner.x * overlay.half_across +
                               corner.y * overlay.half_up - corner.z * overlay.half_along);
}
