#version 450
#define DIRECTION out
#include "effects/marks/decals/mark.glsl"
#include "effects/marks/decals/order.glsl"

layout(std430, binding = 1) readonly buffer quad_block {
    elem_gpu_decal_quad quads[];
};

void main() {
    elem_gpu_decal_quad quad = quads[gl_InstanceID];
    int slot = slot_of(gl_InstanceID);
    gl_Position = vec4(quad.corner.xy + mat2(quad.sides) * vec2(gl_VertexID & 1, gl_VertexID >> 1),
                       quad.corner.z, 1.0);
    box_x = quad.to_box[0];
    box_y = quad.to_box[1];
    box_z = quad.to_box[2];
    reach = quad.reach;
    edges = decals[slot].edges;
    tint = vec4(decals[slot].color.rgb, decals[slot].material.z);
#if ELEM_GPU_DECAL_PROGRAM != ELEM_GPU_DECAL_PLAIN
    emission = vec4(decals[slot].emission.rgb, quad.corner.w);
    picture = decals[slot].picture;
    material = decals[slot].material.xy;
#endif
}
