#pragma once
#include "world/roofs.glsl"

// What is indoors: under a roof, or in a sheltering volume. Everything here is 1 in the open.

vec3 elem_in_shelter(int index, vec3 v) {
    vec2 turn = elem_frame.indoors.shelters[index].turn;
    return vec3(turn.x * v.x - turn.y * v.z, v.y, turn.y * v.x + turn.x * v.z) *
           elem_frame.indoors.shelters[index].scale;
}

// `at` is in the shelter's own cube, -1..1.
float elem_shelter_strength(int index, vec3 at) {
    vec3 inside = 1.0 - (elem_frame.indoors.shelters[index].ellipsoid != 0
                             ? vec3(length(at), 0.0, 0.0)
                             : abs(at));
    inside = smoothstep(0.0, 1.0, inside * elem_frame.indoors.shelters[index].sharpness);
    return elem_frame.indoors.shelters[index].strength * inside.x * inside.y * inside.z;
}

// What the sheltering volumes leave.
float elem_unsheltered(vec3 p) {
    float open = 1.0;
    for (int i = 0; !ELEM_GPU_IN_THE_OPEN && i < elem_frame.indoors.shelter_count; i++)
        open -= elem_shelter_strength(
            i, elem_in_shelter(i, p - elem_frame.indoors.shelters[i].center));
    return max(open, 0.0);
}

// The same, as a mean over the straight way between two points.
float elem_unsheltered_between(vec3 from, vec3 to) {
    float open = 1.0;
    for (int i = 0; i < elem_frame.indoors.shelter_count; i++) {
        vec3 start = elem_in_shelter(i, from - elem_frame.indoors.shelters[i].center);
        vec3 way = elem_in_shelter(i, to - from);
        vec3 per_way = 1.0 / (way + vec3(lessThan(abs(way), vec3(1e-9))) * 2e-9);
        vec3 enters = -start * per_way - abs(per_way), leaves = enters + 2.0 * abs(per_way);
        float first = max(max(enters.x, enters.y), max(enters.z, 0.0));
        float span = max(min(min(leaves.x, leaves.y), min(leaves.z, 1.0)) - first, 0.0);
        for (float along = 0.125; along < 1.0; along += 0.25)
            open -= 0.25 * span * elem_shelter_strength(i, start + way * (first + along * span));
    }
    return max(open, 0.0);
}

// The grid at a place in cells. Cells across a wall have no say.
float elem_indoors_grid(vec3 cell) {
    cell = clamp(cell, vec3(0.0), elem_frame.indoors.size - 1.001);
    ivec3 low = ivec3(cell), nearest = ivec3(cell + 0.5);
    vec3 wall = vec3(texelFetch(elem_indoors_map, ivec3(low.x, nearest.yz), 0).g,
                     texelFetch(elem_indoors_map, ivec3(nearest.x, low.y, nearest.z), 0).a,
                     texelFetch(elem_indoors_map, ivec3(nearest.xy, low.z), 0).b);
    cell = mix(cell, vec3(low) + step(wall, fract(cell)), step(0.001, wall));
    return textureLod(elem_indoors_map, (cell + 0.5) / elem_frame.indoors.size, 0.0).r;
}

// What the roofs leave. n is a surface's unit normal, or 0 in the air.
float elem_unroofed(vec3 p, vec3 n) {
    vec2 uv;
    vec3 off = p + n * elem_frame.roofs.texel_width;
    if (ELEM_GPU_IN_THE_OPEN || elem_frame.roofs.present == 0 || !elem_roof_uv(off.xz, uv))
        return 1.0;
    vec4 roof = textureLod(elem_roofs_map, uv, 0.0);
    float level = off.y + 0.01 + 0.09 * max(n.y, 0.0) - elem_frame.roofs.bottom;
    if (roof.r * elem_frame.roofs.range <= level)
        return 1.0;
    // The cover sets in between the outermost texels of a roof, so within its walls.
    ivec2 last = textureSize(elem_roofs_map, 0) - 1;
    vec2 at = uv * vec2(last + 1) - 0.5, f = fract(at);
    ivec4 ends = clamp(ivec2(floor(at)).xyxy + ivec4(0, 0, 1, 1), ivec4(0), last.xyxy);
    vec4 over = vec4(texelFetch(elem_roofs_map, ends.xy, 0).r, texelFetch(elem_roofs_map, ends.zy, 0).r,
                     texelFetch(elem_roofs_map, ends.xw, 0).r, texelFetch(elem_roofs_map, ends.zw, 0).r);
    over = clamp((over * elem_frame.roofs.range - level) * 50.0, 0.0, 1.0);
    vec2 rows = mix(over.xz, over.yw, f.x);
    float cover = smoothstep(0.6, 0.95, mix(rows.x, rows.y, f.y)), open = roof.a;
    if (elem_frame.indoors.cells_per_meter > 0.0) {
        // A little more than a cell out, or rounding would speckle a wall that lies on the grid.
        vec3 cell = p * elem_frame.indoors.cells_per_meter + elem_frame.indoors.cell_at_eye + 1.04 * n;
        vec2 aside = abs(cell.xz - elem_frame.indoors.focus);
        float within = min(0.1 * (elem_frame.indoors.reach - max(aside.x, aside.y)),
                           0.5 * min(cell.y, elem_frame.indoors.size.y - 1.0 - cell.y));
        open = mix(open, elem_indoors_grid(cell), clamp(within, 0.0, 1.0));
    }
    return mix(1.0, open, cover);
}

// 0..1: the share of the sky's light, and of a flash, that reaches a surface with unit normal n.
float elem_open_sky(vec3 p, vec3 n) {
    return elem_unroofed(p, n) * elem_unsheltered(p);
}

// 0..1: the same for a point in the air.
float elem_open_air(vec3 p) {
    return elem_open_sky(p, vec3(0.0));
}

// 0..1: the share of the wind that is left where the air is so open.
float elem_open_to_wind(float open) {
    return smoothstep(0.35, 0.95, open);
}

// 0..1: the share of the way from the eye to p that lies in daylit air. Roofs count when both ends
// are under them.
float elem_open_way(vec3 p) {
    vec3 eye = (p - elem_frame.camera.forward * elem_view_depth(p)) * elem_frame.camera.orthographic;
    float open = elem_unroofed(eye, vec3(0.0));
    if (open < 1.0)
        open = max(open, elem_unroofed(p + 0.3 * elem_toward_eye(p), vec3(0.0)));
    return open * elem_unsheltered_between(eye, p);
}
