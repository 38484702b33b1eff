#pragma once
#include "base/hash.glsl"

// Noise that tiles over the unit square, for baking. `cells` are whole numbers.

// A cell of up to one tile outside the square, as its twin inside.
ivec2 wrap_cell(ivec2 cell, ivec2 cells) {
    return cell + (cells & (cell >> 31)) - (cells & ((cells - 1 - cell) >> 31));
}

uint cell_hash(ivec2 cell, uint seed) {
    return elem_hash(uint(cell.x + (cell.y << 12)) + seed * 0x9E3779B9u);
}

// Four numbers of 0..1.
vec4 cell_random(ivec2 cell, uint seed) {
    return vec4(ivec4(cell_hash(cell, seed)) >> ivec4(0, 8, 16, 24) & 255) * (1.0 / 255.0);
}

vec2 cell_gradient(int x, int y, uint seed) {
    return vec2(ivec2(cell_hash(ivec2(x, y), seed)) << ivec2(0, 16)) * (1.0 / 4294967296.0);
}

// Gradient noise of about -1..1, and its slope a cell.
vec3 noise(vec2 uv, vec2 cells, uint seed) {
    vec2 p = uv * cells + fract(float(seed) * vec2(0.618, 0.414)), f = fract(p);
    vec2 u = f * f * (3.0 - 2.0 * f), du = 6.0 * f * (1.0 - f), o = vec2(0.0, 1.0);
    ivec2 low = wrap_cell(ivec2(p), ivec2(cells)), high = wrap_cell(low + 1, ivec2(cells));
    vec2 a = cell_gradient(low.x, low.y, seed), b = cell_gradient(high.x, low.y, seed);
    vec2 c = cell_gradient(low.x, high.y, seed), d = cell_gradient(high.x, high.y, seed);
    vec3 north = mix(vec3(dot(a, f), a), vec3(dot(b, f - o.yx), b), u.x);
    vec3 south = mix(vec3(dot(c, f - o), c), vec3(dot(d, f - 1.0), d), u.x);
    north.y += du.x * (dot(b, f - o.yx) - dot(a, f));
    south.y += du.x * (dot(d, f - 1.0) - dot(c, f - o));
    return 3.2 * (mix(north, south, u.y) + vec3(0.0, 0.0, du.y * (south.x - north.x)));
}

// Octaves of it, each `gain` of the last, and the slope across the unit square.
vec3 fractal(vec2 uv, vec2 cells, int octaves, float gain, uint seed) {
    vec3 sum = vec3(0.0);
    float weight = sqrt(1.0 - gain * gain);
    for (int i = 0; i < octaves; i++) {
        sum += weight * noise(uv, cells, seed * 16u + uint(i)) * vec3(1.0, cells);
        cells = cells * 2.0 + 1.0;
        weight *= gain;
    }
    return sum;
}

struct Cell {
    vec2 off;     // from the nearest point, in cells
    vec2 random;  // that point's
    float border; // the distance to the next one's cell
    float pair;   // 0..1, the same along that border
};

// `neighbours` is 9.
Cell voronoi(vec2 uv, float cells, int neighbours, uint seed) {
    vec2 p = uv * cells, home = floor(p);
    vec4 first = vec4(9.0), second = first;
    for (int i = 0; i < neighbours; i++) {
        vec2 cell = home + vec2(i % 3, i / 3) - 1.0;
        vec4 point = cell_random(wrap_cell(ivec2(cell), ivec2(cells)), seed);
        point.xy = p - cell - 0.05 - 0.9 * point.xy;
        float away = dot(point.xy, point.xy);
        bool nearest = away < dot(first.xy, first.xy);
        second = nearest ? first : away < dot(second.xy, second.xy) ? point : second;
        first = nearest ? point : first;
    }
    vec2 apart = second.xy - first.xy;
    return Cell(first.xy, first.zw, dot(0.5 * (first.xy + second.xy), apart) / length(apart),
                fract(7.0 * (first.z + second.z)));
}
