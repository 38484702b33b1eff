#pragma once
#include "paving/spot.glsl"

// A joint is a groove with a flat bed of mortar and two sloping walls. Sizes in metres.
const float BED_HALF_WIDTH = 0.015, JOINT_DEPTH = 0.016, SHOULDER = 0.04;
const vec2 PITCH = vec2(ELEM_GPU_PAVING_SLAB, ELEM_GPU_PAVING_ROW);

// Shares of the pixel.
struct Joint {
    float groove; // walls and bed
    float bed;
    float deep;   // the mean depth of what it shows of the groove, 0..1
    vec2 tilt;    // the normal's xz over its y
};

// Seen from the side, the bed shifts behind the near lip and the far wall grows. Each is a strip on
// the plane of the slabs, so a box filter gives its share of the pixel exactly, at any distance.
// `off` is from the nearest joint of each direction, and `lip` is the groove's half width there.
Joint trace_joint(Spot spot, vec2 off, vec2 lip) {
    // A pixel as long as a slab shows the mean, and gets there early so that no moire can form.
    vec2 extent = min(spot.extent * (1.0 + spot.extent / PITCH), PITCH), per = 1.0 / extent;
    vec2 middle = 0.5 - clamp(off, 0.06 - 0.5 * PITCH, 0.5 * PITCH - 0.06) * per;
    vec2 shift = spot.slant * JOINT_DEPTH;
    vec2 lip_low = saturate(middle - lip * per), lip_high = saturate(middle + lip * per);
    vec2 bed_low = clamp(middle - (BED_HALF_WIDTH + shift) * per, lip_low, lip_high);
    vec2 bed_high = clamp(middle + (BED_HALF_WIDTH - shift) * per, lip_low, lip_high);
    vec2 groove = lip_high - lip_low, bed = bed_high - bed_low, walls = groove - bed;
    vec2 facing = (bed_low - lip_low) - (lip_high - bed_high);

    // How far down its wall the middle of the pixel's share lies.
    vec2 wall_run = lip - BED_HALF_WIDTH + abs(shift);
    vec2 down = saturate((lip - sign(shift) * (0.5 * (lip_low + lip_high) - middle) * extent) / wall_run);
    down = mix(down, saturate((lip - abs(off)) / wall_run), lessThan(abs(shift), vec2(0.004)));

    Joint joint;
    joint.groove = groove.x + groove.y - groove.x * groove.y;
    joint.bed = bed.x + bed.y - bed.x * bed.y;
    joint.deep = min(joint.bed + dot(walls * down, 1.0 - bed.yx), joint.groove);
    vec2 shoulder = saturate(1.0 - (abs(off) - lip) / (SHOULDER + extent));
    shoulder *= shoulder * (1.0 - groove) * SHOULDER / (SHOULDER + extent);
    joint.tilt = (0.9 * facing - 0.55 * shoulder * clamp(2.0 * off * per, -1.0, 1.0)) * (1.0 - bed.yx);
    return joint;
}
