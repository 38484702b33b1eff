#version 450
#include "effects/fire/blend.glsl"

// Blends the tiles into the layer.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) uniform image2D layer;

void main() {
    int slot = int(gl_WorkGroupID.z);
    ivec2 corner = slot_corner(slot), offset = ivec2(gl_GlobalInvocationID.xy), pixel = corner + offset;
    if (!slot_shows(slot) || max(offset.x, offset.y) >= tile_pixels() ||
        pixel != clamp(pixel, pass.area.xy, pass.area.zw - 1))
        return;
    vec4 color = fire_over(ivec3(corner, slot), offset);
    if (color != vec4(0.0))
        imageStore(layer, pixel, imageLoad(layer, pixel) * (1.0 - color.a) + vec4(color.rgb, 0.0));
}
