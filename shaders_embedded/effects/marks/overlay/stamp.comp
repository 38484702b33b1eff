#version 450
#include "base/types.glsl"
#include "effects/marks/overlay/shapes.glsl"

layout(local_size_x = ELEM_GPU_OVERLAY_TILE, local_size_y = ELEM_GPU_OVERLAY_TILE) in;
layout(binding = 0, rgba16ui) uniform uimage2D canvas;
layout(binding = 1, rgba16ui) uniform uimage2D undo;
layout(std430, binding = 0) readonly buffer chain_block {
    elem_gpu_overlay_chain chains[];
};
layout(std430, binding = 1) readonly buffer link_block {
    uint links[];
};
layout(std430, binding = 2) readonly buffer stamp_block {
    elem_gpu_overlay_stamp stamps[];
};

uvec4 stamp_over(uvec4 below, elem_gpu_overlay_stamp stamp, ivec2 texel) {
    ivec2 d = texel * ELEM_GPU_OVERLAY_STEPS + ELEM_GPU_OVERLAY_STEPS / 2 - stamp.center;
    ivec2 p = ivec2(d.x * stamp.up.y - d.y * stamp.up.x,
                    stamp.across.x * d.y - stamp.across.y * d.x);
    if (max(abs(p.x), abs(p.y)) >= stamp.area)
        return below;
    p = sign(p) * ((abs(p) >> stamp.area_shift) * stamp.area_reciprocal >> 16);
    uvec2 ink = uvec2(shape(stamp.shape, p, stamp.edge, stamp.softness, stamp.seed));
    uint cover = ink.x * stamp.opacity >> 14u;
    uvec4 above = stamp.erases != 0u ? uvec4(0u) : uvec4(uvec3(stamp.color) * ink.y >> 14u, 65535u);
    return (above * cover + below * (65535u - cover) + 32767u) / 65535u;
}

// This thread's texel in the nth tile of a texture.
ivec2 texel_in(uint n, uint columns) {
    return ivec2(uvec2(n % columns, n / columns) * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy);
}

void main() {
    elem_gpu_overlay_chain chain = chains[gl_WorkGroupID.x];
    ivec2 texel = texel_in(chain.tile, uint(imageSize(canvas).x / ELEM_GPU_OVERLAY_TILE));
    uvec4 value = imageLoad(canvas, texel);
    for (uint link = chain.first_link; link != 0u; link = links[link] % ELEM_GPU_OVERLAY_ACTION) {
        uint action = links[link] % ELEM_GPU_OVERLAY_OPERAND / ELEM_GPU_OVERLAY_ACTION;
        uint operand = links[link] / ELEM_GPU_OVERLAY_OPERAND;
        if (action == ELEM_GPU_OVERLAY_STAMP)
            value = stamp_over(value, stamps[operand], texel);
        else if (action == ELEM_GPU_OVERLAY_WIPE)
            value = uvec4(0u);
        else if (action == ELEM_GPU_OVERLAY_SAVE)
            imageStore(undo, texel_in(operand, ELEM_GPU_OVERLAY_SLOT_COLUMNS), value);
        else
            value = imageLoad(undo, texel_in(operand, ELEM_GPU_OVERLAY_SLOT_COLUMNS));
    }
    imageStore(canvas, texel, value);
}
