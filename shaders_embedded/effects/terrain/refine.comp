#version 450
// Starts a grid of the pyramid: its own heights, plus what erosion did to the coarser one. Large
// valleys are so cut where water crosses the land in few steps (Schott et al. 2024).
#include "effects/terrain/refine.glsl"

layout(binding = 0, rgba32ui) writeonly uniform uimage2D next;

// The most that the ground may be beside the source grid's rivers. Interpolation alone would dam
// each that runs from corner to corner between two banks.
float river_bed(vec2 place) {
    float bed = 1e30;
    for (int i = 0; i < 16; i++) {
        ivec2 from =
            clamp(ivec2(floor(place)) - 1 + ivec2(i & 3, i >> 2), ivec2(0), pass.source_size - 1);
        Cell cell = cell_at(from);
        if (cell.receiver == NOWHERE || cell.area < 6.0)
            continue;
        int index = int(cell.receiver) + int(cell.receiver > 3u);
        ivec2 way = ivec2(index % 3, index / 3) - 1;
        float along =
            clamp(dot(place - vec2(from), vec2(way)) / dot(vec2(way), vec2(way)), 0.0, 1.0);
        float aside = max(distance(place, vec2(from) + along * vec2(way)) - 0.36, 0.0);
        bed = min(bed, mix(cell.height, cell_at(from + way).height, along) +
                           12.0 * aside * aside * pass.cell.x);
    }
    return bed;
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, pass.size)))
        return;
    Cell cell = Cell(original_at(at, pass.level), 0.0, 1.0, 0.0, NOWHERE);
    if (pass.source_size.x > 0) {
        vec2 bend =
            vec2(open_noise(vec2(at) * 0.17, pass.seed), open_noise(vec2(at) * 0.17, ~pass.seed));
        vec2 place = place_in_source(at) + 0.6 * float(pass.rivers) * bend;
        Coarse coarse = coarse_at(place);
        cell.height += coarse.change;
        // Floors that rivers have made do not get the old land's bumps back.
        float reworked = min(abs(coarse.change) / (0.02 * pass.cell.x), 1.0) * float(pass.rivers);
        float floor =
            max(1.0 - smoothstep(0.02, 0.3, coarse.slope), coarse.area / (coarse.area + 60.0));
        cell.height = mix(cell.height, coarse.height, reworked * floor);
        if (pass.rivers != 0)
            cell.height = min(cell.height, river_bed(place));
        cell.loose = coarse.loose;
        cell.area = 2.0 * coarse.area; // two cells abreast carry a coarse one's water
        cell.load = coarse.load;
    }
    imageStore(next, at, cell_bits(cell));
}
