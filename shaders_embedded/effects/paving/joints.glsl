#pragma once
#include "effects/paving/spot.glsl"

// A joint is a groove with a flat bed of mortar and two sloping walls. Sizes in metres.
const float JOINT_DEPTH = 0.02, SHOULDER = 0.035;
const vec2 PITCH = vec2(ELEM_GPU_PAVING_SLAB, ELEM_GPU_PAVING_ROW);

struct Joint {
    float groove; // the share of the pixel on walls and bed
    float bed;    // on the bed alone
    float deep;   // the groove's share, times the mean depth of what shows, 0..1
    float shade;  // how much of the bed's light the walls keep out
    vec2 tilt;    // the normal's xz over its y
};

// The share of a pixel in one joint or the other.
float either(vec2 shares) {
    return shares.x + shares.y - shares.x * shares.y;
}

// Seen from the side, the bed shifts behind the near lip and the far wall grows. Each is a strip on
// the plane of the slabs, so a box filter gives its share of the pixel exactly, at any distance.
// `off` is from the nearest joint of each direction; `lip` and `foot` are the groove's half widths
// at the top and at the bed.
Joint trace_joint(Spot spot, vec2 off, vec2 lip, float foot) {
    // A pixel as long as a slab shows the mean, and gets there early so that no moire can form.
    vec2 extent = min(spot.extent * (1.0 + 0.5 * spot.extent / PITCH), PITCH), per = 1.0 / extent;
    vec2 middle = 0.5 - clamp(off, 0.06 - 0.5 * PITCH, 0.5 * PITCH - 0.06) * per;
    vec2 shift = spot.slant * JOINT_DEPTH;
    vec2 foot_low = -foot - shift, foot_high = foot - shift;
    vec2 lip_low = saturate(middle - lip * per), lip_high = saturate(middle + lip * per);
    vec2 bed_low = clamp(middle + foot_low * per, lip_low, lip_high);
    vec2 bed_high = clamp(middle + foot_high * per, lip_low, lip_high);
    vec2 groove = lip_high - lip_low, bed = bed_high - bed_low, open = 1.0 - bed.yx;

    Joint joint;
    joint.groove = either(groove);
    joint.bed = either(bed);
    vec2 sharp = SHOULDER / (SHOULDER + extent), down = 0.3 - 0.25 * saturate(abs(shift) * 4.0);
    float shadowed = 0.5;
    if (spot.close_by > 0.0) {
        // Gradients across the groove show only while it is wider than the pixel.
        vec2 shows = sharp * sharp * saturate(4.0 * spot.close_by);
        vec2 on_wall =
            min((lip + off) / max(lip + foot_low, 1e-4), (lip - off) / max(lip - foot_high, 1e-4));
        vec3 sun = to_patch(elem_frame.light.direction);
        vec2 sun_run = TURNED ? sun.xz / max(sun.y, 0.01) : paving.sun_run;
        vec2 past_lip = abs(off + shift + JOINT_DEPTH * sun_run) - lip;
        down = mix(down, saturate(on_wall), shows);
        shadowed = dot(mix(vec2(0.5), saturate(past_lip * 200.0 + 0.5), shows), bed) /
                   (bed.x + bed.y + 1e-6);
    }
    joint.deep = min(joint.bed + dot((groove - bed) * down, open), joint.groove);
    joint.shade = paving.sun_share * shadowed;

    // Beside bright stone in one pixel, a dark wall's slope counts for little.
    vec2 facing = ((bed_low - lip_low) - (lip_high - bed_high)) * 0.16 / (1.0 - 0.84 * groove);
    vec2 shoulder = saturate(1.0 - (abs(off) - lip) * sharp * (1.0 / SHOULDER));
    shoulder *= shoulder * (1.0 - groove) * sharp * clamp(1.0 - 2.0 * middle, -1.0, 1.0);
    joint.tilt = (facing * (0.8 + down) - (0.25 + 0.3 * spot.close_by) * shoulder) * open;
    return joint;
}
