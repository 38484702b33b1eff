#pragma once
#include "common/hash.glsl"

// Noise that tiles over the unit square, for baking. `cells` are whole numbers.

// Four numbers of 0..1.
vec4 cell_random(vec2 cell, vec2 cells, uint seed) {
    uvec2 at = uvec2(cell - cells * floor((cell + 0.5) / cells));
    return unpackUnorm4x8(elem_hash(at.x + at.y * 4099u + seed * 0x9E3779B9u));
}

// Gradient noise of about -1..1, and its slope a cell.
vec3 noise(vec2 uv, vec2 cells, uint seed) {
    vec2 p = uv * cells + float(seed) * vec2(0.618, 0.382), cell = floor(p), f = p - cell;
    vec2 u = f * f * (3.0 - 2.0 * f), du = 6.0 * f * (1.0 - f), o = vec2(0.0, 1.0);
    vec2 a = cell_random(cell, cells, seed).xy - 0.5;
    vec2 b = cell_random(cell + o.yx, cells, seed).xy - 0.5;
    vec2 c = cell_random(cell + o, cells, seed).xy - 0.5;
    vec2 d = cell_random(cell + 1.0, cells, seed).xy - 0.5;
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

Cell voronoi(vec2 uv, float cells, uint seed) {
    vec2 p = uv * cells, home = floor(p);
    vec4 first = vec4(9.0), second = first;
    for (int i = 0; i < 9; i++) {
        vec2 cell = home + vec2(i % 3, i / 3) - 1.0;
        vec4 point = cell_random(cell, vec2(cells), seed);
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
