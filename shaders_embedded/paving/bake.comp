#version 450
#include "common/types.glsl"
#include "paving/layout.h"
#include "paving/noise.glsl"

// Fills one of the paving's textures. Each function gives four channels of -1..1.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba8) writeonly uniform image2D baked;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    ivec4 which;
};

vec4 slab_random(ivec2 texel, uint seed) {
    const vec2 slabs = vec2(ELEM_GPU_PAVING_COLUMNS / 2, ELEM_GPU_PAVING_ROWS);
    return cell_random(vec2((texel.x + (texel.y & 1)) >> 1, texel.y), slabs, seed) * 2.0 - 1.0;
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

// Round pits in some cells: their slope, and how deep in one this is.
vec3 pits(vec2 uv, float cells, float share, uint seed) {
    Cell cell = voronoi(uv, cells, seed);
    float radius = 0.12 + 0.3 * cell.random.y * cell.random.y;
    float inside = cell.random.x < share ? 1.0 - smoothstep(0.5, 1.0, length(cell.off) / radius) : 0.0;
    return vec3(-cell.off / radius, 1.0) * inside;
}

// The height of the rock's bedding, in layers, and its slope.
vec3 bedding(vec2 uv, int octaves) {
    return fractal(uv, vec2(2.0, 3.0), octaves, 0.47, 1u);
}

// A riven face, split along its layers. xy: the normal's tilt; z: brightness; w: chips for an edge.
vec4 face(vec2 uv) {
    vec3 beds = bedding(uv, 7) * 5.0;
    float layer = floor(beds.x), steep = length(beds.yz) + 1e-3;
    vec4 here = cell_random(vec2(layer, 0.0), vec2(64.0), 3u);
    vec4 above = cell_random(vec2(layer + 1.0, 0.0), vec2(64.0), 3u);
    // The distance to the step within this layer, in widths of a step.
    float off = (beds.x - layer - 0.3 - 0.4 * here.y) / min(steep * 0.003, 0.3);
    vec3 blotches = fractal(uv, vec2(5.0), 6, 0.78, 2u);
    vec3 rough = fractal(uv, vec2(17.0, 23.0), 4, 0.55, 4u);
    float riser = max(1.0 - off * off, 0.0) * clamp(here.z + 0.8 * blotches.x, 0.0, 1.0);
    vec3 pit = pits(uv + 0.003 * rough.x, 46.0, 0.1 + 0.3 * blotches.x, 5u);

    vec2 tilt = -beds.yz * (0.6 * riser / steep + 0.0006) - 0.0032 * rough.yz * (0.5 + here.w) +
                0.5 * pit.xy;
    float tone = 0.24 * (mix(here.x, above.x, smoothstep(-1.0, 1.0, off)) - 0.5) +
                 0.42 * blotches.x + 0.12 * rough.x - 0.16 * riser - 0.35 * pit.z;
    return vec4(tilt, tone, 1.1 * fractal(uv, vec2(13.0), 4, 0.6, 6u).x);
}

// x: the share in a vein; y: the heat that gathers near them; z: iron stains; w: height.
vec4 veins(vec2 uv) {
    vec2 bent = uv + 0.016 * vec2(fractal(uv, vec2(7.0), 5, 0.55, 7u).x,
                                  fractal(uv, vec2(7.0), 5, 0.55, 8u).x);
    float open = fractal(uv, vec2(5.0), 3, 0.6, 9u).x;
    Cell large = voronoi(bent, 7.0, 10u), fine = voronoi(bent, 23.0, 11u);
    vec2 off = vec2(large.border / 7.0, fine.border / 23.0);
    vec2 strength = clamp(vec2(0.45 + 0.6 * large.pair + open, 0.5 * fine.pair + open - 0.1), 0.0, 1.0);
    vec2 vein = strength * (1.0 - smoothstep(0.0, 1.0, off / (0.0018 + 0.002 * strength)));
    vec2 halo = strength * exp(-off * vec2(70.0, 160.0));
    float gathered = 0.75 * max(halo.x, 0.7 * halo.y) + 0.2 * open + 0.12 * fine.random.x + 0.1;
    return vec4(max(vein.x, 0.6 * vein.y) * 2.0 - 1.0, gathered * 2.0 - 1.0,
                fractal(bent, vec2(3.0, 5.0), 5, 0.65, 12u).x, 1.2 * bedding(uv, 4).x);
}

// Sand grains and pores. xy: the normal's tilt; z: brightness; w: coarser grit, for mortar.
vec4 grain(vec2 uv) {
    vec3 relief = fractal(uv, vec2(19.0), 4, 0.62, 13u), grit = fractal(uv, vec2(27.0), 4, 0.8, 14u);
    Cell sand = voronoi(uv, 190.0, 15u);
    vec3 pore = pits(uv + 0.004 * grit.x, 48.0, 0.2, 16u);
    float mineral = sand.random.x * 2.0 - 1.0;
    return vec4(-0.0075 * relief.yz + 0.45 * sand.off * sand.random.y + 0.8 * pore.xy,
                0.5 * mineral * mineral * mineral + 0.25 * grit.x + 0.2 * relief.x - 0.7 * pore.z + 0.03,
                1.1 * grit.x + 0.2 * mineral);
}

vec4 plain_noise(vec2 uv) {
    vec4 fields;
    for (int i = 0; i < 4; i++)
        fields[i] = fractal(uv, vec2(11.0), 4, 0.62, 20u + uint(i)).x;
    return fields;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(baked);
    if (any(greaterThanEqual(texel, size)))
        return;
    vec2 uv = (vec2(texel) + 0.5) / vec2(size);
    vec4 value;
    if (which.x == ELEM_GPU_PAVING_SLABS)
        value = slab_traits(texel);
    else if (which.x == ELEM_GPU_PAVING_CUTS)
        value = slab_cut(texel);
    else if (which.x == ELEM_GPU_PAVING_FACE)
        value = face(uv);
    else if (which.x == ELEM_GPU_PAVING_VEINS)
        value = veins(uv);
    else if (which.x == ELEM_GPU_PAVING_GRAIN)
        value = grain(uv);
    else
        value = plain_noise(uv);
    imageStore(baked, texel, value * 0.5 + 0.5);
}
