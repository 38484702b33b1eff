#version 450
#include "frame/pass.glsl"

// Two triangles for each tile in which a pixel has more than one surface.
layout(std430, binding = 0) readonly buffer tile_block {
    uint vertices, instances, first_vertex, first_instance;
    uint tiles[];
};

void main() {
    uint tile = tiles[gl_VertexID / 6];
    ivec2 corner = ivec2(0x1A, 0x34) >> gl_VertexID % 6 & 1;
    ivec2 pixel = picture.area.xy + (ivec2(tile & 0xFFFFu, tile >> 16u) + corner) * ELEM_GPU_TILE;
    gl_Position = vec4(elem_pixel_to_ndc(vec2(pixel)), elem_frame.target.far_ndc, 1.0);
}
