#version 450
#include "effects/fire/rays.glsl"

flat out ivec3 tile; // its first pixel, and its slot

void main() {
    tile = ivec3(slot_corner(gl_InstanceID), gl_InstanceID);
    ivec2 corner = tile.xy + ivec2(gl_VertexID & 1, gl_VertexID >> 1) *
                                 (slot_shows(tile.z) ? tile_pixels() : 0);
    gl_Position = vec4(elem_pixel_to_ndc(vec2(corner)), 0.5, 1.0);
}
