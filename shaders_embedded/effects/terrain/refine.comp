#version 450
// Starts a grid of the pyramid: its own heights, plus what erosion did to the coarser one. Large
// valleys are so cut where water crosses the land in few steps (Schott et al. 2024).
#include "effects/terrain/refine.glsl"

layout(binding = 0, rgba32ui) writeonly uniform uimage2D next;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, pass.size)))
        return;
    Cell cell = Cell(original_at(at, pass.level), 0.0, 1.0, 0.0, NOWHERE);
    if (pass.source_size.x > 0) {
        vec2 bend = vec2(open_noise(vec2(at) * 0.17, pass.seed), open_noise(vec2(at) * 0.17, ~pass.seed));
        Coarse coarse = coarse_at(place_in_source(at) + 0.6 * float(pass.rivers) * bend);
        cell.height += coarse.change;
        // Floors that rivers have made do not get the old land's bumps back.
        float reworked = min(abs(coarse.change) / (0.02 * pass.cell.x), 1.0) * float(pass.rivers);
        float floor = max(1.0 - smoothstep(0.02, 0.3, coarse.slope), coarse.area / (coarse.area + 60.0));
        cell.height = mix(cell.height, coarse.height, reworked * floor);
        cell.loose = coarse.loose;
        cell.area = 2.0 * coarse.area; // two cells abreast carry a coarse one's water
        cell.load = coarse.load;
    }
    imageStore(next, at, cell_bits(cell));
}
