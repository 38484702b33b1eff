#pragma once
#include "effects/terrain/erosion.glsl"

layout(binding = 1) uniform sampler2D original; // the heights before erosion, with mipmaps

float original_at(ivec2 at, int level) {
    return texelFetch(original, at, level).r - pass.floor;
}

float catmull_rom(float x) {
    x = abs(x);
    return x < 1.0 ? (1.5 * x - 2.5) * x * x + 1.0 : ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0;
}

struct Coarse {
    float height, change; // now, and since the start
    float loose, area, load, slope;
};

// The source grid at a place in its own cells.
Coarse coarse_at(vec2 place) {
    Coarse sum = Coarse(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    ivec2 first = ivec2(floor(place)) - 1;
    vec2 slope = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        ivec2 tap = first + ivec2(i & 3, i >> 2), at = clamp(tap, ivec2(0), pass.source_size - 1);
        vec2 away = vec2(tap) - place, tent = max(1.0 - abs(away), 0.0);
        float cubic = catmull_rom(away.x) * catmull_rom(away.y), linear = tent.x * tent.y;
        Cell cell = cell_at(at);
        sum.height += cubic * cell.height;
        sum.change += cubic * (cell.height - original_at(at, pass.source_level));
        sum.loose += linear * cell.loose;
        sum.area += linear * cell.area;
        sum.load += linear * cell.load;
        slope += cell.height * tent.yx * vec2(ivec2(i & 3, i >> 2) * 2 - 3) *
                 vec2(equal(abs(ivec2(i & 3, i >> 2) * 2 - 3), ivec2(1)));
    }
    sum.slope = length(slope * vec2(pass.source_size) / (pass.cell * vec2(pass.size)));
    return sum;
}

vec2 place_in_source(ivec2 at) {
    return (vec2(at) + 0.5) * vec2(pass.source_size) / vec2(pass.size) - 0.5;
}
