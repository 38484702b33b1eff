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
    vec2 along = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(quad.corner.xy + mat2(quad.side_a, quad.side_b) * along, quad.corner.z, 1.0);
    box_x = quad.to_box[0];
    box_y = quad.to_box[1];
    box_z = quad.to_box[2];
    MARK_REACH = quad.reach;
    MARK_HALF_DEPTH = quad.half_depth;
    MARK_OPACITY = quad.opacity;
    MARK_SOFTNESS = decals[slot].softness;
    MARK_FACING_COS = decals[slot].facing_cos;
    MARK_FACING_RATE = decals[slot].facing_rate;
    MARK_DEPTH_RATE = decals[slot].depth_rate;
    MARK_COLOR = decals[slot].color;
    MARK_STYLE = float(decals[slot].style);
#if ELEM_GPU_DECAL_PROGRAM != ELEM_GPU_DECAL_PLAIN
    MARK_EMISSION = decals[slot].emission;
    MARK_HEAT = quad.heat;
    MARK_ATLAS_LOW = decals[slot].atlas_low;
    MARK_ATLAS_HIGH = decals[slot].atlas_high;
    MARK_ROUGHNESS = decals[slot].roughness;
    MARK_BUMP = decals[slot].bump;
#endif
}
