#version 450
#include "base/types.glsl"
#include "effects/fire/beds/layout.h"
#include "base/hash.glsl"

// Bakes the repeating tile of coals.
//   lumps: brightness, height, the heat below which the lump dies, brightness^7
//   crust: the height's slope along x and y, where ash settles first, slow noise

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba16f) uniform writeonly image2D lumps;
layout(binding = 1, rgba16f) uniform writeonly image2D crust;

// Always 1, but compilers cannot know, and so leave loops rolled, which is quicker to compile.
#define ONE int(gl_NumWorkGroups.z)

uint cell_hash(ivec2 cell, int cells, uint salt) {
    ivec2 wrapped = (cell + 2 * cells) % cells;
    return elem_hash(uint(wrapped.x + cells * wrapped.y) + salt * 7919u);
}

float next(inout uint state) {
    state = elem_hash(state);
    return elem_unit(state);
}

float value_noise(vec2 uv, int cells) {
    vec2 at = uv * float(cells), f = smoothstep(0.0, 1.0, fract(at));
    float sum = 0.0;
    for (int i = 0; i < 4 * ONE; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 weight = mix(1.0 - f, f, vec2(corner));
        sum += weight.x * weight.y *
               elem_unit(cell_hash(ivec2(floor(at)) + corner, cells, uint(cells)));
    }
    return sum;
}

// 0 on a net of cracks, rising to about 1 between them.
float craze(vec2 uv, int cells) {
    vec2 at = uv * float(cells), nearest = vec2(9.0);
    for (int i = 0; i < 9 * ONE; i++) {
        ivec2 cell = ivec2(floor(at)) + ivec2(i % 3, i / 3) - 1;
        uint state = cell_hash(cell, cells, 3u);
        float x = next(state), away = distance(at, vec2(cell) + vec2(x, next(state)));
        nearest = vec2(min(nearest.x, away), clamp(away, nearest.x, nearest.y));
    }
    return nearest.y - nearest.x;
}

struct coal {
    float value, height, death, inset;
    vec2 slope; // height per tile
};

// Lays a heap of shards, each a rotated polygon with a flat, tilted top, over what is there.
void heap(inout coal top, vec2 uv, int cells, float scale, float rough) {
    vec2 at = uv * float(cells);
    for (int i = 0; i < 9 * ONE; i++) {
        ivec2 cell = ivec2(floor(at)) + ivec2(i % 3, i / 3) - 1;
        uint state = cell_hash(cell, cells, uint(cells) + 11u);
        if (next(state) < 0.3)
            continue;
        float x = next(state);
        vec2 d = at - (vec2(cell) + 0.5 + 0.85 * (vec2(x, next(state)) - 0.5));
        float radius = mix(0.36, 0.62, next(state));
        if (dot(d, d) > 3.0 * radius * radius)
            continue;
        float bright = mix(0.58, 1.0, pow(next(state) + 1e-6, 0.55)), turn = 6.2832 * next(state),
              reach = 0.0;
        vec2 outward = vec2(0.0);
        for (int side = 0; side < 6 * ONE; side++) {
            float angle = turn + 1.0472 * (float(side) + 0.7 * next(state));
            vec2 normal = vec2(cos(angle), sin(angle)) / (radius * mix(0.8, 1.15, next(state)));
            if (dot(d, normal) > reach) {
                reach = dot(d, normal);
                outward = normal;
            }
        }
        float inset = 1.0 - reach + rough, level = scale * scale * bright;
        x = next(state);
        vec2 tilt = 0.5 * (vec2(x, next(state)) - 0.5);
        float fall = 1.0 - clamp(inset / 0.45, 0.0, 1.0), bevel = 1.0 - fall * fall * fall;
        float plane = level * (0.8 + dot(tilt, d)), height = plane * bevel;
        if (inset <= 0.0 || height <= top.height)
            continue;
        // Where it comes out of the lump below, a dark seam parts the two.
        float seam = smoothstep(0.0, 0.12, height - top.height);
        top.value = scale * bright * smoothstep(-0.15, 0.3, inset) * mix(0.7, 1.0, seam);
        top.height = height;
        top.inset = inset;
        top.death =
            bright > 0.94 && scale == 1.0 ? 0.2 * next(state) : mix(0.35, 0.92, next(state));
        top.slope =
            float(cells) * (level * tilt * bevel - plane * 3.0 * fall * fall / 0.45 * outward);
    }
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (vec2(texel) + 0.5) / float(ELEM_GPU_BED_TEXELS);
    vec4 noise = vec4(0.0);
    for (int i = 0; i < 4 * ONE; i++)
        noise[i] = value_noise(uv, ivec4(6, 19, 47, 109)[i]) - 0.5;
    coal top = coal(0.0, 0.0, 0.6, 0.0, vec2(0.0));
    for (int i = 0; i < 2 * ONE; i++)
        heap(top, uv, 10 - 4 * i, i == 0 ? 0.74 : 1.0, dot(noise.yzw, vec3(0.16, 0.12, 0.06)));

    // A skin cools on each lump between its cracks, and is the first to turn to ash.
    float plate = smoothstep(0.0, 0.3, craze(uv + 0.012 * noise.zy + 0.004 * noise.w, 23));
    float skin = clamp(plate * (0.55 + dot(noise.yzw, vec3(1.3, 0.8, 0.6))), 0.0, 1.0);
    float value = top.value * (1.0 - 0.2 * skin);
    float cubed = value * value * value;
    imageStore(lumps, texel, vec4(value, top.height, top.death, cubed * cubed * value));
    vec2 grain = 9.0 * noise.zw + 5.0 * noise.wy;
    float ashy =
        mix(0.25, 0.45 + 0.55 * skin, smoothstep(0.0, 0.4, top.inset)) * mix(0.55, 1.0, plate);
    imageStore(crust, texel, vec4(top.slope + grain, ashy + 0.25 * noise.w, noise.x + 0.5));
}
