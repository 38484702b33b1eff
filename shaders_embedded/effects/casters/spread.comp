#version 450
// Spreads the light of see.comp along one axis of the grid, as far as the next wall. This stands
// for the light that floors and walls throw back.
#include "base/types.glsl"
#include "effects/casters/uniforms.h"

layout(local_size_x = 8, local_size_y = 1, local_size_z = 8) in;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_casters_spread pass;
};
layout(binding = 0) uniform sampler3D source;
layout(binding = 0, rgba8) writeonly uniform image3D grid;

vec4 cell_at(ivec3 cell) {
    return texelFetch(source, clamp(cell, ivec3(0), textureSize(source, 0) - 1), 0);
}

// Sideways it is a mean. Floors do not show indoors, so a mean up and down would lose light to the
// ground; there the brightest counts.
float spread(ivec3 cell, vec4 own) {
    ivec3 way = ivec3(equal(ivec3(pass.axis), ivec3(0, 1, 2)));
    vec4 wall = vec4(0.0, way.xzy);
    float sum = own.r * own.r, weights = 1.0, most = sum;
    for (int turn = -1; turn <= 1; turn += 2) {
        vec4 last = own;
        float weight = 1.0;
        for (int i = 1; i <= (pass.axis == 1 ? 5 : 10) && last.r < 1.0; i++) {
            vec4 next = cell_at(cell + way * (i * turn));
            if (dot(turn > 0 ? last : next, wall) > 0.0)
                break;
            weight *= 0.7;
            sum += weight * next.r * next.r;
            most = max(most, weight * next.r * next.r);
            weights += weight;
            last = next;
        }
    }
    return min(sqrt(pass.axis == 1 ? most : sum / weights), 0.995);
}

// High under a porch no map sees either side of a wall. It is taken to go on up from where one did.
vec4 raise_walls(ivec3 cell, vec4 own) {
    vec2 beyond = vec2(cell_at(cell + ivec3(1, 0, 0)).r, cell_at(cell + ivec3(0, 0, 1)).r);
    bvec2 unseen = equal(own.gb + own.r + beyond, vec2(0.0));
    for (int down = 1; down <= 4 && any(unseen); down++) {
        cell.y--;
        vec4 low = cell_at(cell);
        beyond = vec2(cell_at(cell + ivec3(1, 0, 0)).r, cell_at(cell + ivec3(0, 0, 1)).r);
        vec2 outer = step(0.5, abs(beyond - low.r)); // a wall with the sky on one side
        own.gb = max(own.gb, vec2(unseen) * outer * low.gb);
    }
    return own;
}

// Where a wall runs askew, a cell in a step of it would shine on the cell across the corner. A
// step has dark on both of its sides, unlike the air beside a pillar.
float finish(ivec3 cell, vec4 own) {
    float root = own.r;
    for (int corner = 0; corner < 4; corner++) {
        ivec3 back = -ivec3(corner & 1, 0, corner >> 1);
        ivec3 across = 2 * back + ivec3(1, 0, 1);
        float beside = max(cell_at(cell + ivec3(across.x, 0, 0)).r, cell_at(cell + ivec3(0, 0, across.z)).r);
        if (cell_at(cell + ivec3(back.x, 0, 0)).g > 0.0 && cell_at(cell + ivec3(0, 0, back.z)).b > 0.0 &&
            beside <= 0.65 * own.r)
            root = min(root, cell_at(cell + across).r);
    }
    return pow(root + 1e-9, 1.3); // between the share and its root, as an eye adapts to a dim room
}

// A wall with much the same light on both sides would only show the cells.
vec3 walls_that_matter(ivec3 cell, vec4 own) {
    vec3 beyond = vec3(cell_at(cell + ivec3(1, 0, 0)).r, cell_at(cell + ivec3(0, 0, 1)).r,
                       cell_at(cell + ivec3(0, 1, 0)).r);
    return own.gba * step(min(beyond, own.r), 0.65 * max(beyond, own.r));
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    vec4 own = cell_at(cell);
    if (pass.axis == ELEM_GPU_GRID_START)
        own = raise_walls(cell, own);
    else if (pass.axis == ELEM_GPU_GRID_FINISH)
        own = vec4(finish(cell, own), walls_that_matter(cell, own));
    else if (own.r < 1.0)
        own.r = spread(cell, own);
    imageStore(grid, cell, own);
}
