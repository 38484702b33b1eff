#version 450
// Finds, for each cell, from how many sides the sky sees it, and the walls between it and its
// neighbours. Red is the root of that share, and 1 only for a cell with no roof.
#include "base/types.glsl"
#include "effects/casters/uniforms.h"

layout(local_size_x = 8, local_size_y = 1, local_size_z = 8) in;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_casters_see pass;
};
layout(binding = 0) uniform sampler2D roof_map;
layout(binding = 1) uniform sampler2D side_maps;
layout(binding = 0, rgba8) writeonly uniform image3D grid;

const float CELL = ELEM_GPU_GRID_CELL;
const float SKIN = 0.6; // metres

vec3 in_map(int map, vec3 p) {
    vec4 q = vec4(p, 1.0);
    return 0.5 + 0.5 * vec3(dot(pass.maps[map].rows[0], q), dot(pass.maps[map].rows[1], q),
                            dot(pass.maps[map].rows[2], q));
}

// Metres up to the topmost surface; below 0 for a point over it.
float under_roof(vec3 p) {
    vec3 at = in_map(0, p);
    float depth = textureLod(roof_map, at.xy, 0.0).r;
    return (at.z - (pass.reversed != 0 ? 1.0 - depth : depth)) * pass.maps[0].depth;
}

// Metres behind the first surface that a side map shows there; below 0 for a point that it sees.
// x is by the nearest of four texels, so that no point inside a wall is seen, and y by the farthest.
vec2 hidden_by(int side, vec3 p) {
    vec3 at = in_map(side + 1, p);
    vec4 four = textureGather(side_maps, (at.xy + vec2(side % 6, side / 6)) /
                                             vec2(6.0, float(ELEM_GPU_CASTER_SIDES / 6)));
    four = pass.reversed != 0 ? 1.0 - four : four;
    vec2 least = min(four.xy, four.zw), most = max(four.xy, four.zw);
    return (at.z - vec2(min(least.x, least.y), max(most.x, most.y))) * pass.maps[side + 1].depth;
}

// How many maps see a point, and the least by which one misses it.
vec2 sightings(vec3 p) {
    vec2 found = vec2(0.0, 1e6);
    for (int side = 0; side < ELEM_GPU_CASTER_SIDES; side++) {
        float meters = hidden_by(side, p).x;
        found = vec2(found.x + float(meters <= 0.0), min(found.y, meters));
    }
    return found;
}

// A map that sees one of two cells, and a surface just before the other, shows a wall between them.
// One that sees both shows that there is none. The map that looks most squarely along them decides.
float wall_toward(vec3 p, vec3 way, bool roofed, vec2 own) {
    vec3 next = p + CELL * way;
    bool next_roofed = under_roof(next) > 0.0;
    if (!roofed && !next_roofed)
        return 0.0;
    if (way.y > 0.0 && !next_roofed)
        return clamp(under_roof(p) / CELL, 0.01, 0.99);
    float wall = roofed != next_roofed ? (roofed ? 0.7 : 0.3) : 0.0, best = 0.3;
    for (int side = 0; side < ELEM_GPU_CASTER_SIDES; side++) {
        float along = dot(pass.maps[side + 1].back, way), square = abs(along);
        if (square <= best - 1e-3 || hidden_by(side, along > 0.0 ? next : p).x > 0.0)
            continue;
        vec2 within = hidden_by(side, along > 0.0 ? p : next) * (square / CELL);
        if ((within.x > 1.35 && (within.y > 1.1 || within.y < 0.0)) || (within.x <= 0.0 && square < best + 1e-3))
            continue;
        best = square;
        float at = clamp(within.y - 0.15, 0.01, 0.99); // a little into the wall
        wall = within.x <= 0.0 ? 0.0 : along > 0.0 ? at : 1.0 - at;
    }
    if (wall > 0.0 || own.y > SKIN)
        return wall;
    // Maps only graze a wall that runs askew. But a cell just behind its face is no part of the air
    // that they see.
    vec2 other = sightings(next);
    if ((own.x == 0.0) == (other.x == 0.0) || other.y > SKIN)
        return 0.0;
    return way.y == 0.0 ? 0.5 : own.x == 0.0 ? 0.2 : 0.8;
}

// A ball, a crate or a car: too low to stand in, with level ground on two opposite sides. The floor
// under it takes its light from cells that lie inside it.
bool is_in_a_low_thing(vec3 p) {
    const float standing = 1.9; // metres
    float top = under_roof(p);
    bool low = false;
    for (int axis = 0; axis < 4 && top < standing && !low; axis++) {
        vec3 way = vec3(cos(0.7854 * float(axis)), 0.0, sin(0.7854 * float(axis)));
        vec2 close = vec2(under_roof(p + 2.0 * way), under_roof(p - 2.0 * way));
        if (max(close.x, close.y) > 0.0 || top - min(close.x, close.y) > standing)
            continue;
        vec2 slope = abs(vec2(under_roof(p + 2.75 * way), under_roof(p - 2.75 * way)) - close);
        low = max(slope.x, slope.y) < 0.12;
    }
    return low;
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    vec3 p = (vec3(cell) + 0.5) * CELL;
    bool roofed = under_roof(p) > 0.0;
    vec2 own = roofed ? sightings(p) : vec2(1.0, 0.0);
    float seen = own.x;
    if (roofed && seen < 3.0 && is_in_a_low_thing(p))
        seen = 3.0;
    // Half of the sides is as good as all, for the sunlit ground shines in too.
    float root = roofed ? min(sqrt(seen * 2.0 / float(ELEM_GPU_CASTER_SIDES)), 0.995) : 1.0;
    vec3 walls = vec3(0.0), way = vec3(1.0, 0.0, 0.0);
    for (int i = 0; i < 3; i++, way = way.yzx) // east, south, up
        walls = vec3(walls.yz, wall_toward(p, way, roofed, own));
    imageStore(grid, cell, vec4(root, walls));
}
