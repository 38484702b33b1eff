#version 450
// Brings erosion's work so far into the terrain, on top of what else has changed that meanwhile.
#include "effects/terrain/refine.glsl"

layout(binding = 0, r32f) uniform image2D heights;
layout(binding = 1, r32f) uniform image2D applied; // the heights as erosion alone has left them
layout(binding = 2, rg8) uniform image2D wear;     // where water ran, and what lies loose

// 0 where a few cells drain, to 1 in a river.
float stream(float area) {
    return clamp(log2(area * pass.cell.x * pass.cell.y / 200.0) / 15.0, 0.0, 1.0);
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, pass.size)))
        return;
    float change = pass.source_level > 0 ? coarse_at(place_in_source(at)).change
                                         : cell_at(at).height - original_at(at, 0);
    precise float eroded = texelFetch(original, at, 0).r + change;
    precise float others = imageLoad(heights, at).r - imageLoad(applied, at).r;
    precise float height = eroded + others;
    imageStore(heights, at, vec4(height));
    imageStore(applied, at, vec4(eroded));
    if (pass.last == 0)
        return;
    vec2 marks = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 way = ivec2(i % 3, i / 3) - 1;
        Cell cell = cell_at(clamp(at + way, ivec2(0), pass.size - 1));
        marks += vec2(stream(cell.area), cell.loose / (cell.loose + 0.15 * pass.cell.x)) *
                 exp2(float(-2 - abs(way.x) - abs(way.y)));
    }
    vec2 before = imageLoad(wear, at).rg;
    imageStore(wear, at,
               vec4(pass.rivers != 0 ? marks.x : before.x, max(marks.y, before.y), 0.0, 0.0));
}
