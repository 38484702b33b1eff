#version 450
#include "base/rolled.glsl"
#include "base/types.glsl"
#include "effects/paving/layout.h"
#include "effects/paving/noise.glsl"

// Fills one of the paving's textures. Each function gives four channels of -1..1.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba8_snorm) writeonly uniform image2D baked;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_paving_bake bake;
};

vec4 slab_random(ivec2 texel, uint seed) {
    int slab = (texel.x + (texel.y & 1)) % ELEM_GPU_PAVING_COLUMNS / 2;
    return cell_random(ivec2(slab, texel.y), seed) * 2.0 - 1.0;
}

// A slab's grey, its green tint, how slowly it cools, and how badly it is cracked.
vec4 slab_traits(ivec2 texel) {
    return slab_random(texel, 1u);
}

// xy: the turn and scale of a slab's piece of the rock; z: its place; w: its west joint's shift.
vec4 slab_cut(ivec2 texel) {
    vec4 random = slab_random(texel, 2u);
    float angle = ELEM_GPU_PI * random.x;
    return vec4(vec2(cos(angle), sin(angle)) * (0.85 + 0.15 * random.y), random.zw);
}

// What each texture is made from: up to five fractals (cells across and down, octaves, gain), and
// two Voronoi patterns (cells). Reading them from tables keeps this shader quick to compile.
const vec4 FRACTALS[4][5] = {
    {{2, 3, 8, 0.5}, {8, 8, 6, 0.72}, {15, 21, 4, 0.55}, {11, 11, 4, 0.6}, {9, 8, 4, 0.65}},
    {{2, 3, 4, 0.5}, {6, 6, 5, 0.62}, {6, 6, 5, 0.62}, {4, 4, 4, 0.65}, {3, 5, 5, 0.65}},
    {{17, 17, 5, 0.6}, {25, 25, 4, 0.8}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}},
    {{11, 11, 4, 0.62}, {11, 11, 4, 0.62}, {11, 11, 4, 0.62}, {11, 11, 4, 0.7}, {0, 0, 0, 0}}};
const vec2 CELLS[3] = {{52, 19}, {6, 19}, {46, 190}};
const float BENDS[3] = {0.004, 0.016, 0.002};

vec3 fields[5]; // value and slope
Cell cells[2];

void make_fields(vec2 uv, int recipe) {
    for (int i = 0; i < bake.fractals && FRACTALS[recipe][i].z > 0.0; i++) {
        vec4 shape = FRACTALS[recipe][i];
        // The veins' first field is the face's, less its finest octaves.
        uint seed = recipe == 1 && i == 0 ? 0u : uint(recipe * 5 + i);
        fields[i] = fractal(uv, shape.xy, int(shape.z), shape.w, seed);
    }
    for (int i = 0; i < (recipe < 3 ? 2 : 0); i++) {
        vec2 bend = BENDS[recipe] * vec2(fields[1].x, fields[recipe < 2 ? 2 : 0].x);
        cells[i] = voronoi(uv + bend, CELLS[recipe][i], bake.neighbours, uint(recipe * 2 + i + 7));
    }
}

// A round spot in a share of the cells: its slope as a pit, and how far into one this is.
vec3 spots(Cell cell, float share) {
    float radius = 0.12 + 0.3 * cell.random.y * cell.random.y;
    float inside = 1.0 - smoothstep(0.5, 1.0, length(cell.off) / radius);
    return vec3(-cell.off / radius, 1.0) * (cell.random.x < share ? inside : 0.0);
}

// A riven face, split along its layers. xy: the normal's tilt; z: brightness; w: chips for an edge.
vec4 face() {
    vec3 beds = 5.0 * fields[0], rough = fields[2];
    float blotch = fields[1].x, patina = fields[4].x;
    float layer = floor(beds.x), steep = length(beds.yz) + 1e-3;
    vec4 here = cell_random(ivec2(layer, 1), 3u);
    vec4 above = cell_random(ivec2(layer + 1.0, 1), 3u);
    // The distance to the step within this layer, in widths of a step.
    float off = (beds.x - layer - 0.4 - 0.2 * here.y) / min(steep * 0.0026, 0.3);
    float rise = clamp(0.25 + here.z - patina, 0.0, 1.0), upper = smoothstep(-1.0, 1.0, off);
    float riser = max(1.0 - off * off, 0.0) * rise;
    // Dirt lies at a step's foot, and its brow is worn pale.
    float within = 4.0 * fract(beds.x) * (1.0 - fract(beds.x));
    float wear = rise * within * off / (1.0 + 0.12 * off * off * abs(off));
    vec3 pit = spots(cells[0], 0.12 + 0.35 * patina);
    float lichen = spots(cells[1], 0.1 + 0.4 * blotch).z * smoothstep(-0.4, 0.2, rough.x);

    vec2 tilt = -beds.yz * (0.7 * riser / steep + 0.0004) + 0.5 * pit.xy -
                0.0028 * rough.yz * (0.35 + mix(here.w, above.w, upper));
    float tone = 0.26 * (mix(here.x, above.x, upper) - 0.5) + 0.1 * wear - 0.2 * riser +
                 0.3 * blotch + 0.1 * rough.x - 0.5 * pit.z + 0.35 * lichen + 0.08 -
                 0.3 * smoothstep(0.05, 0.4, patina + 0.35 * rough.x - 0.3 * blotch);
    return vec4(tilt, tone, 1.1 * fields[3].x);
}

// x: the share in a vein; y: the heat that gathers near them; z: iron stains; w: height.
vec4 veins() {
    float open = fields[3].x;
    vec2 off = vec2(cells[0].border, cells[1].border) / CELLS[1];
    vec2 strength =
        clamp(vec2(0.25, -0.2) + 0.75 * vec2(cells[0].pair, cells[1].pair) + open, 0.0, 1.0);
    vec2 vein = strength * (1.0 - smoothstep(0.0, 1.0, off / (0.0019 + 0.0012 * strength)));
    vec2 halo = strength * exp(-off * vec2(90.0, 200.0));
    float gathered = 0.7 * max(halo.x, 0.7 * halo.y) + 0.3 * open + 0.14 * cells[1].random.x + 0.1;
    return vec4(max(vein.x, 0.6 * vein.y), gathered, fields[4].x, 1.2 * fields[0].x);
}

// Sand grains and pores. xy: the normal's tilt; z: brightness; w: coarser grit, for mortar.
vec4 grain() {
    vec3 relief = fields[0], pore = spots(cells[0], 0.2);
    float grit = fields[1].x, mineral = cells[1].random.x * 2.0 - 1.0;
    vec2 tilt = -0.0075 * relief.yz + 0.6 * cells[1].off * cells[1].random.y + 0.8 * pore.xy;
    float tone = 0.55 * mineral * mineral * mineral + 0.25 * grit + 0.3 * relief.x - 0.8 * pore.z;
    return vec4(tilt, tone + 0.03, 1.1 * grit + 0.2 * mineral);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(baked);
    if (any(greaterThanEqual(texel, size)))
        return;
    if (bake.which >= ELEM_GPU_PAVING_FACE)
        make_fields((vec2(texel) + 0.5) / vec2(size), bake.which - ELEM_GPU_PAVING_FACE);
    vec4 value;
    if (bake.which == ELEM_GPU_PAVING_SLABS)
        value = slab_traits(texel);
    else if (bake.which == ELEM_GPU_PAVING_CUTS)
        value = slab_cut(texel);
    else if (bake.which == ELEM_GPU_PAVING_FACE)
        value = face();
    else if (bake.which == ELEM_GPU_PAVING_VEINS)
        value = veins();
    else if (bake.which == ELEM_GPU_PAVING_GRAIN)
        value = grain();
    else
        value = vec4(fields[0].x, fields[1].x, fields[2].x, fields[3].x);
    imageStore(baked, texel, clamp(value, -1.0, 1.0));
}
