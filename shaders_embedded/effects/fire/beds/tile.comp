#version 450
#include "base/types.glsl"
#include "effects/fire/beds/layout.h"
#include "base/hash.glsl"

// The first step in baking the coals. Both tiles repeat.
//   heap: the height (0..1), the lump's own heat, the heat below which it dies, how ashen it is
//   skin, a third as wide: the share in a crack, the heat near cracks, flakes of ash, slow noise

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba16f) uniform writeonly image2D heap;
layout(binding = 1, rgba8) uniform writeonly image2D skin;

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

// Wood chars into rows of small blocks. Returns the distance to a crack in cells, and a number of
// 0..1 for that crack.
vec2 craze(vec2 uv, int cells) {
    vec2 at = uv * float(cells), first = vec2(9.0), second = first;
    for (int i = 0; i < 9 * ONE; i++) {
        ivec2 cell = ivec2(floor(at)) + ivec2(i % 3, i / 3) - 1;
        uint state = cell_hash(cell, cells, 3u);
        float x = next(state);
        vec2 d = abs(at - vec2(cell) - 0.1 - 0.8 * vec2(x, next(state)));
        vec2 here = vec2(mix(length(d), max(d.x, d.y), 0.5), next(state));
        second = here.x < first.x ? first : here.x < second.x ? here : second;
        first = here.x < first.x ? here : first;
    }
    return vec2(second.x - first.x, fract(5.0 * (first.y + second.y)));
}

// The lesser, with the corner between them rounded over `width`.
float soft_min(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / (4.0 * width);
}

// Lays chunks over what is there. Each is a long block, cut by five steep planes and three shallow
// ones. `level` is about the height of their tops.
void add_chunks(inout vec4 top, vec2 uv, int cells, float level, float missing) {
    vec2 at = uv * float(cells);
    float per_cell = ELEM_GPU_BED_TILE / (ELEM_GPU_BED_LUMPS * float(cells)); // height at 45 degrees
    for (int i = 0; i < 9 * ONE; i++) {
        ivec2 cell = ivec2(floor(at)) + ivec2(i % 3, i / 3) - 1;
        uint state = cell_hash(cell, cells, uint(cells) + 11u);
        float x = next(state);
        vec2 d = at - (vec2(cell) + 0.5 + 0.6 * (vec2(x, next(state)) - 0.5));
        if (next(state) < missing || dot(d, d) > 1.4)
            continue;
        float radius = mix(0.25, 0.41, next(state)), turn = 6.2832 * next(state);
        float longer = mix(1.0, 1.35, next(state)), own = level * mix(0.72, 1.0, next(state));
        d = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * d * vec2(1.0 / longer, longer);
        float drop = 9.0;
        for (int side = 0; side < 8 * ONE; side++) {
            bool steep = side < 5;
            float angle = (float(side) + 0.6 * next(state)) * (steep ? 1.2566 : 2.0944);
            float out_by = dot(d, vec2(cos(angle), sin(angle))), luck = next(state);
            drop = soft_min(drop,
                            steep ? (radius * (0.8 + 0.3 * luck) - out_by) * 3.2
                                  : (0.25 * luck - out_by) * mix(0.15, 0.8, luck),
                            0.07);
        }
        float height = own + drop * per_cell, heat = next(state), lasts = next(state);
        if (height > top.x)
            top = vec4(height, heat, lasts < 0.2 ? lasts : 0.2 + 0.75 * lasts, next(state));
    }
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (vec2(texel) + 0.5) / vec2(imageSize(heap));
    float noise[5];
    for (int i = 0; i < 5 * ONE; i++)
        noise[i] = value_noise(uv, int[](5, 13, 29, 61, 127)[i]) - 0.5;
    vec2 bent = uv + 0.006 * vec2(noise[2], noise[1]) + 0.0025 * vec2(noise[3], -noise[3]);
    vec4 top = vec4(0.04, 1.0, 0.2, 0.5);
    for (int i = 0; i < 3 * ONE; i++)
        add_chunks(top, bent, ivec3(21, 12, 7)[i], vec3(0.32, 0.6, 0.95)[i], 0.06 * float(i));
    top.x = clamp(top.x + 0.035 * noise[2] + 0.022 * noise[3] + 0.008 * noise[4], 0.0, 1.0);
    imageStore(heap, texel, top);

    vec2 wander = 0.025 * vec2(noise[1], noise[2]) + 0.008 * vec2(noise[3], noise[4]);
    vec2 cracks = vec2(0.0);
    for (int i = 0; i < 2 * ONE; i++) {
        vec2 crack = craze(uv + wander, 7 + 12 * i);
        float open = clamp(1.5 * crack.y - 0.2 - 0.45 * float(i) + noise[1], 0.0, 1.0);
        float width = (0.03 + 0.09 * open) * (1.0 + noise[3]) * (1.0 + float(i));
        cracks = max(cracks, open * vec2(1.0 - smoothstep(0.0, width, crack.x),
                                         exp(-6.0 * crack.x) * (1.0 - 0.4 * float(i))));
    }
    float speck = elem_unit(cell_hash(texel, 4096, 5u)) - 0.5;
    float flakes = 0.3 * noise[1] + 0.3 * noise[2] + 0.35 * noise[3] + 0.4 * noise[4] + 0.3 * speck;
    imageStore(skin, texel, vec4(cracks.x * cracks.x, cracks.y, 0.5 + flakes, 0.5 + noise[0]));
}
