#version 450
#include "effects/fire/blend.glsl"

// Blends the tiles into a target that is itself the picture.
flat in ivec3 tile;
layout(location = 0) out vec4 color;

void main() {
    color = fire_over(tile, clamp(ivec2(gl_FragCoord.xy) - tile.xy, 0, tile_pixels() - 1));
}
