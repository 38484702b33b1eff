#version 450
#include "base/types.glsl"
#include "effects/marks/overlay/shapes.glsl"

layout(local_size_x = ELEM_GPU_OVERLAY_TILE, local_size_y = ELEM_GPU_OVERLAY_TILE) in;
layout(binding = 0, rgba16ui) uniform uimage2D canvas;
layout(std430, binding = 0) readonly buffer tile_block {
    uvec2 tiles[];
};
layout(std430, binding = 1) readonly buffer link_block {
    uint links[];
};
layout(std430, binding = 2) readonly buffer stamp_block {
    elem_gpu_overlay_stamp stamps[];
};

uvec4 stamp_over(uvec4 below, elem_gpu_overlay_stamp stamp, ivec2 texel) {
    ivec2 d = texel * ELEM_GPU_OVERLAY_STEPS + ELEM_GPU_OVERLAY_STEPS / 2 - stamp.center.xy;
    ivec2 p = ivec2(d.x * stamp.axes.w - d.y * stamp.axes.z,
                    stamp.axes.x * d.y - stamp.axes.y * d.x);
    if (max(abs(p.x), abs(p.y)) >= stamp.edge.w)
        return below;
    p = sign(p) * ((abs(p) >> stamp.center.z) * stamp.center.w >> 16);
    uvec2 ink = uvec2(shape(stamp.style.x, p, stamp.edge.xy, stamp.edge.z, stamp.style.y));
    uint cover = ink.x * stamp.color.w >> 14u;
    uvec4 above = stamp.style.z != 0u ? uvec4(0u) : uvec4(stamp.color.rgb * ink.y >> 14u, 65535u);
    return (above * cover + below * (65535u - cover) + 32767u) / 65535u;
}

void main() {
    uvec2 tile = tiles[gl_WorkGroupID.x];
    uint columns = uint(imageSize(canvas).x / ELEM_GPU_OVERLAY_TILE);
    ivec2 texel = ivec2(uvec2(tile.x % columns, tile.x / columns) * gl_WorkGroupSize.xy +
                        gl_LocalInvocationID.xy);
    uvec4 value = imageLoad(canvas, texel);
    for (uint link = tile.y; link != 0u; link = links[link] / uint(ELEM_GPU_OVERLAY_STAMPS)) {
        uint stamp = links[link] % uint(ELEM_GPU_OVERLAY_STAMPS);
        if (stamp == uint(ELEM_GPU_OVERLAY_WIPE))
            value = uvec4(0u);
        else
            value = stamp_over(value, stamps[stamp], texel);
    }
    imageStore(canvas, texel, value);
}
