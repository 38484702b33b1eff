#pragma once
#include "frame/pass.glsl"

// The tiles in which a pixel has more than one surface, after the commands that go over them.
layout(std430, binding = 0) TILES_ACCESS buffer tile_block {
    uint vertices, instances, first_vertex, first_instance;
    uint groups_x, groups_y, groups_z, unused;
    uint tiles[];
};

ivec2 tile_corner(uint index) {
    uint tile = tiles[index];
    return picture.area.xy + ivec2(tile & 0xFFFFu, tile >> 16u) * ELEM_GPU_TILE;
}
