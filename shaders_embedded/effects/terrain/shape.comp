#version 450
// Generated heights, of about 0..1.
#include "base/types.glsl"
#include "effects/terrain/uniforms.h"
#include "effects/terrain/noise.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, r32f) writeonly uniform image2D heights;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_terrain_shape pass;
};

const int HILLS = 1, ISLAND = 2, DUNES = 3;

// A ridged multifractal (Musgrave 1994): rough on the heights and smooth in the lowlands.
float ridges(vec2 at, int octaves, uint seed) {
    float sum = 0.0, weight = 0.55, rough = 1.0;
    for (int i = 0; i < octaves; i++, at = OCTAVE * at + 0.37, weight *= 0.47) {
        float noise = open_noise(at, seed + uint(i));
        float ridge = max(1.0 - sqrt(noise * noise + 0.002), 0.0);
        ridge *= ridge;
        sum += weight * rough * ridge;
        rough *= mix(0.45, 1.0, min(1.6 * ridge, 1.0));
    }
    return sum;
}

// The wind is from the west: a long rise, and a slip face near the angle of repose.
float dune(float phase) {
    float t = fract(phase), crest = 0.76, rise = t / crest;
    return t < crest ? rise * rise * (2.2 - 1.2 * rise)
                     : pow(max((1.0 - t) / (1.0 - crest), 1e-6), 1.25);
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy), size = imageSize(heights);
    if (any(greaterThanEqual(cell, size)))
        return;
    vec2 place = (vec2(cell) + 0.5) / vec2(size) - 0.5;
    uint seed = elem_hash(pass.seed);
    vec2 at = place * pass.waves + 8.0 * four_units(seed).xy;
    vec2 per_cell = pass.waves / vec2(size);
    int octaves = clamp(int(-log2(max(per_cell.x, per_cell.y))), 2, 9);
    vec2 warp = vec2(fractal_noise(at * 0.9, 3, 0.45, seed + 20u),
                     fractal_noise(at * 0.9, 3, 0.45, seed + 30u));
    float broad = open_noise(at * 0.45, seed + 40u), height;
    if (pass.shape == DUNES) {
        float phase =
            at.x + 0.25 * at.y + 0.5 * open_noise(at * vec2(0.5, 0.9), seed) + 0.1 * warp.x;
        height = dune(phase) * (0.6 + 0.35 * open_noise(at * 0.8, seed + 1u)) + 0.3 * broad +
                 0.1 * dune(3.1 * at.x - 1.3 * at.y + 1.3 * warp.y) * smoothstep(-0.4, 0.6, warp.x);
    } else if (pass.shape == HILLS) {
        height = fractal_noise(at + 0.2 * warp, octaves, 0.43, seed) + broad;
    } else {
        float range = smoothstep(-0.7, 0.6, broad + 0.25 * warp.x);
        // Where a noise is zero it draws lines that do not end: valleys, which let the ranges
        // drain.
        float aside = abs(open_noise(at * 0.7 + 0.22 * warp, seed + 50u));
        float flank = 1.0 - exp(-3.2 * aside * aside / (aside + 0.06));
        height = (0.55 + 0.6 * ridges(1.5 * at + 0.16 * warp, octaves - 1, seed)) *
                     mix(0.05, 1.0, flank) * mix(0.4, 1.0, range) +
                 0.12 * range;
    }
    if (pass.shape == ISLAND) {
        float out_to_sea = 2.0 * length(place);
        float inland = 1.0 - out_to_sea * (1.15 + 0.3 * warp.y * max(1.0 - out_to_sea, 0.3));
        height = (0.2 + height) * smoothstep(-0.1, 0.8, inland) + 0.2 * min(inland, 0.3) - 0.04;
    }
    imageStore(heights, cell, vec4(height));
}
