#version 450
// One step of erosion. Water moves on a cell a step, so the drained area follows the land as it
// changes (Schott et al. 2023). Everything is gathered, so the result has no order.
#include "effects/terrain/erosion.glsl"

layout(binding = 0, rgba32ui) writeonly uniform uimage2D next;
layout(std430, binding = 0) buffer rest_block {
    int restless_step; // the latest resting step that found a slope past its limit
};

const int MOST_FILLING_STEPS = 96;

// What slides from a cell to a neighbour that is `drop` lower, `run` away (Musgrave et al. 1989).
// Both cells work out the same amount, which conserves mass. An eighth of the excess to each of
// eight neighbours cannot overshoot.
float slide(float drop, float run, float loose, float height) {
    // Where rivers cut, hard beds stand out as cliffs.
    float hardness = 1.0 + float(pass.rivers) * 1.3 * abs(fract(height / 83.0) - 0.5);
    float excess = max(min(drop - pass.loose_slope * run, 2.0 * loose),
                       drop - pass.rock_slope * hardness * run);
    return pass.sliding * 0.125 * max(excess, 0.0);
}

struct Around {
    float area, load;   // brought by the neighbours that drain here
    float lowest_donor; // the height of the lowest of those
    float spill;        // the least height from which this cell drains
    float drop, run;    // to the receiver
    uint receiver;
    float slid, crept;  // net gains
    float loose_excess; // the most by which it stands over a neighbour's talus slope
    float walls;        // the mean height of the neighbours over it
    bool restless;
};

void meet(inout Around around, Cell here, ivec2 at, ivec2 way, uint index, float luck) {
    ivec2 there = clamp(at + way, ivec2(0), pass.size - 1);
    Cell other = cell_at(there);
    bool inside = there == at + way;
    float run = length(vec2(way) * pass.cell), drop = inside ? here.height - other.height : 0.0;
    bool donor = inside && other.receiver == 7u - index;
    around.area += donor ? other.area : 0.0;
    around.load += donor ? other.load : 0.0;
    around.lowest_donor = min(around.lowest_donor, donor ? other.height : 1e30);
    around.spill = min(around.spill, inside ? other.height + pass.least_slope * run : -1e30);
    // Chance keeps streams from running along the grid (Fairfield and Leymarie 1991).
    float pull = drop / run * (0.55 + luck);
    bool steeper = pull > around.drop;
    around.receiver = steeper ? index : around.receiver;
    around.run = steeper ? run / (0.55 + luck) : around.run;
    around.drop = max(around.drop, pull);
    around.slid -= sign(drop) * slide(abs(drop), run, drop > 0.0 ? here.loose : other.loose,
                                      0.5 * (here.height + other.height));
    float soft = min((here.loose + other.loose) / run * 8.0, 1.0);
    around.crept -= drop * pass.creep * (1.0 + 8.0 * soft) * min(pass.cell.x, pass.cell.y) / run;
    around.walls -= 0.125 * drop;
    around.loose_excess = max(around.loose_excess, drop - pass.loose_slope * run);
    around.restless = around.restless ||
                      drop > run * (here.loose > 1e-3 * run ? pass.loose_limit : pass.rock_limit);
}

Around look_around(Cell here, ivec2 at) {
    Around around = Around(1.0, 0.0, 1e30, 1e30, 0.0, 1.0, NOWHERE, 0.0, 0.0, 0.0, 0.0, false);
    uint hash = lattice_hash(at, 65536, pass.seed);
    vec4 a = four_units(hash), b = four_units(elem_hash(hash));
    meet(around, here, at, ivec2(-1, -1), 0u, a.x);
    meet(around, here, at, ivec2(0, -1), 1u, a.y);
    meet(around, here, at, ivec2(1, -1), 2u, a.z);
    meet(around, here, at, ivec2(-1, 0), 3u, a.w);
    meet(around, here, at, ivec2(1, 0), 4u, b.x);
    meet(around, here, at, ivec2(-1, 1), 5u, b.y);
    meet(around, here, at, ivec2(0, 1), 6u, b.z);
    meet(around, here, at, ivec2(1, 1), 7u, b.w);
    around.drop *= around.run; // was the pull
    return around;
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, pass.size)))
        return;
    Cell here = cell_at(at);
    if (pass.resting_step > restless_step + 1) { // at rest, however late the CPU learns of it
        imageStore(next, at, cell_bits(here));
        return;
    }
    Around around = look_around(here, at);
    bool rim = around.spill < -1e29;
    bool pit = pass.rivers != 0 && around.receiver == NOWHERE && !rim;
    if ((around.restless || (pit && pass.resting_step < MOST_FILLING_STEPS)) &&
        restless_step < pass.resting_step)
        atomicMax(restless_step, pass.resting_step);

    // The stream-power law, dh/dt = uplift - K A^0.5 S, with the deposition of Davy and Lague
    // (2009). A crest, which nothing drains through, is all but spared.
    float power = pass.cutting * sqrt((around.area - 0.9) * pass.cell.x * pass.cell.y) / around.run;
    // On the coarse grids trunk rivers cut harder, so that they breach basins and empty them.
    power *= 1.0 + pass.breaching *
                       (min(around.area / 25.0, 8.0) + min(here.loose / around.run * 60.0, 5.0));
    float cut = min(power, 0.7) * max(around.drop - pass.least_slope * around.run, 0.0);
    float room = max(0.5 * (around.lowest_donor - here.height), 0.0);
    float share = around.receiver != NOWHERE ? pass.settling / around.area : rim ? 0.0 : 1.0;
    float laid = pass.cutting > 0.0 ? min(min(share, 1.0) * around.load, room) : 0.0;
    float change = laid - cut + around.slid + around.crept;
    change -= pass.washing * min(around.loose_excess, here.loose);
    if (pass.rivers != 0) // hollows silt up until they drain
        change = max(change, around.spill - here.height);
    // A pond behind a slide in a gorge is too deep for that: its walls fall in.
    if (pit && pass.resting_step < MOST_FILLING_STEPS / 2)
        change = max(change, around.walls);
    Cell after =
        Cell(here.height + change + (rim ? 0.0 : pass.uplift), max(here.loose + change, 0.0),
             around.area, max(around.load + cut - laid, 0.0), around.receiver);
    imageStore(next, at, cell_bits(after));
}
