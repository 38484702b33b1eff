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

const Joint NO_JOINT = Joint(0.0, 0.0, 0.0, 0.0, vec2(0.0));

// The share of a pixel in one joint or the other.
float either(vec2 shares) {
    return shares.x + shares.y - shares.x * shares.y;
}

// The joints of one direction. All are shares of the pixel, or weighted by those.
struct Groove {
    float whole, bed;
    float walls;    // times the mean depth of what shows of them
    float shadowed; // of the bed
    float tilt;
};

// Seen from the side, the bed shifts behind the near lip and the far wall grows. Each is a strip on
// the plane of the slabs, so a box filter gives its share of the pixel exactly, at any distance.
// `off` is from the nearest joint along an axis; `lip` and `foot` are the groove's half widths at
// the top and at the bed.
Groove trace_groove(Spot spot, int axis, float off, float lip, float foot) {
    // A pixel as long as a slab shows the mean, and gets there early so that no moire can form.
    float pitch = PITCH[axis], extent = spot.extent[axis];
    extent = min(extent * (1.0 + (0.5 / pitch) * extent), pitch);
    float per = 1.0 / extent, middle = 0.5 - clamp(off, 0.06 - 0.5 * pitch, 0.5 * pitch - 0.06) * per;
    float shift = spot.slant[axis] * JOINT_DEPTH, foot_low = -foot - shift, foot_high = foot - shift;
    float lip_low = saturate(middle - lip * per), lip_high = saturate(middle + lip * per);
    float bed_low = clamp(middle + foot_low * per, lip_low, lip_high);
    float bed_high = clamp(middle + foot_high * per, lip_low, lip_high);
    Groove groove;
    groove.whole = lip_high - lip_low;
    groove.bed = bed_high - bed_low;
    // Beside bright stone in one pixel, a dark wall's slope counts for little.
    float facing = ((bed_low - lip_low) - (lip_high - bed_high)) / (6.25 - 5.25 * groove.whole);
    float blurred = 1.0 / (SHOULDER + extent), sharp = SHOULDER * blurred;
    float shoulder = saturate(1.0 - (abs(off) - lip) * blurred);
    shoulder *= shoulder * (1.0 - groove.whole) * sharp * (1.0 - 2.0 * saturate(middle));
    float down = 0.3 - min(abs(shift), 0.25), shadowed = 0.5;
    if (spot.close_by > 0.0) {
        // Gradients across the groove show only while it is wider than the pixel.
        float shows = sharp * sharp * saturate(4.0 * spot.close_by);
        float on_wall = min((lip + off) / max(lip + foot_low, 1e-4), (lip - off) / max(lip - foot_high, 1e-4));
        vec3 sun = to_patch(elem_frame.light.direction);
        float sun_run = TURNED ? sun.xz[axis] / max(sun.y, 0.01) : paving.sun_run[axis];
        float past_lip = abs(off + shift + JOINT_DEPTH * sun_run) - lip;
        down = mix(down, saturate(on_wall), shows);
        shadowed = mix(0.5, saturate(past_lip * 200.0 + 0.5), shows);
    }
    groove.walls = (groove.whole - groove.bed) * down;
    groove.shadowed = shadowed * groove.bed;
    groove.tilt = facing * (0.8 + down) - (0.25 + 0.3 * spot.close_by) * shoulder;
    return groove;
}

// Few pixels are near joints of both directions, so each is traced only where it shows.
Groove groove_near(Spot spot, int axis, float off, float lip, float foot) {
    Groove groove = Groove(0.0, 0.0, 0.0, 0.0, 0.0);
    if (abs(off) - SHOULDER < lip + 1.5 * spot.extent[axis])
        groove = trace_groove(spot, axis, off, lip, foot);
    return groove;
}

Joint trace_joint(Spot spot, vec2 off, vec2 lip, float foot) {
    Groove x = groove_near(spot, 0, off.x, lip.x, foot), z = groove_near(spot, 1, off.y, lip.y, foot);
    vec2 open = 1.0 - vec2(z.bed, x.bed);
    Joint joint;
    joint.groove = either(vec2(x.whole, z.whole));
    joint.bed = either(vec2(x.bed, z.bed));
    joint.deep = min(joint.bed + x.walls * open.x + z.walls * open.y, joint.groove);
    joint.shade = paving.sun_share * (x.shadowed + z.shadowed) / (x.bed + z.bed + 1e-6);
    joint.tilt = vec2(x.tilt, z.tilt) * open;
    return joint;
}
