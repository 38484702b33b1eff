#version 450
#define TILES_ACCESS readonly
#include "frame/tiles.glsl"

// Two triangles for each tile.
void main() {
    ivec2 corner = ivec2(0x1A, 0x34) >> gl_VertexID % 6 & 1;
    ivec2 pixel = tile_corner(uint(gl_VertexID / 6)) + corner * ELEM_GPU_TILE;
    gl_Position = vec4(elem_pixel_to_ndc(vec2(pixel)), elem_frame.target.far_ndc, 1.0);
}
