#version 450
// An instance is a square of a quadtree. With distance its odd vertices sink onto the edges of the
// next coarser level, so levels meet with no crack and change with no pop (Strugar 2009).
#include "world/light.glsl"
#include "effects/terrain/pass.glsl"

layout(std430, binding = 0) readonly buffer square_block {
    vec4 squares[]; // xy: the first vertex, in cells from the first centre. z: the spacing.
};
out vec3 position, main_light, light_up, light_down;
out float light_detail, light_mirror;
out float gl_ClipDistance[1];

// Places are whole quarters of a cell, at which a texture unit's weights are exact.
vec3 ground_at(vec2 place) {
    place = clamp(place, vec2(-0.5), elem_frame.land.size - 0.5);
    float height = textureLod(elem_land_map, (place + 0.5) / elem_frame.land.size, 0.0).r;
    precise vec2 xz = ((place - terrain.eye_cell) - terrain.eye_fraction) * terrain.cell;
    return vec3(xz.x, height + elem_frame.land.datum, xz.y);
}

// One strip; each row repeats its first and last vertex.
ivec2 lattice_point() {
    const int per_row = 2 * ELEM_GPU_TERRAIN_QUADS + 4;
    int row = gl_VertexID / per_row, i = clamp(gl_VertexID - row * per_row - 1, 0, per_row - 3);
    return ivec2(i >> 1, row + 1 - (i & 1));
}

void main() {
    vec4 square = squares[gl_InstanceID];
    ivec2 point = lattice_point();
    vec2 place = square.xy + vec2(point) * square.z, odd = vec2(point & 1) * square.z;
    vec3 p = ground_at(place);
    float away = length(vec3(p.xz * terrain.spread, terrain.lift));
    float sunk = clamp((away / (terrain.reach * square.z) - 0.76) / 0.23, 0.0, 1.0);
    if (sunk > 0.0 && odd != vec2(0.0)) {
        vec3 before = ground_at(place - odd), middle = 0.5 * (before + ground_at(place + odd));
        // On a coarser neighbour's edge it joins a shared vertex, as a T would leave pinholes.
        bool on_rim = any(equal(point % ELEM_GPU_TERRAIN_QUADS, ivec2(0)));
        p = on_rim && sunk == 1.0 ? before : mix(p, middle, sunk);
    }
    elem_gpu_light_level level = elem_level_at(p);
    main_light = level.color;
    light_up = level.up;
    light_down = level.down;
    light_detail = level.detail;
    light_mirror = level.mirror;
    position = p;
    gl_Position = elem_to_clip(p);
    gl_ClipDistance[0] = elem_clip_distance(p);
}
