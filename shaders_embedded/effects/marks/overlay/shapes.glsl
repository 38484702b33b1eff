#pragma once
#include "effects/marks/overlay/layout.h"

// The shapes of the log. Saved logs replay through this file, so nothing in it may
// change a result: a new look is a new shape, in a new version. It is all in fixed point, with a
// mark running from -ONE to ONE, and divides no negative number.
const int ONE = ELEM_GPU_OVERLAY_ONE;

int percent(int n) {
    return n * ONE / 100;
}

int times(int a, int b) {
    return a * b >> 14;
}

int blend(int a, int b, int t) {
    return a + times(b - a, t);
}

int ease(int t) {
    return times(times(t, t), 3 * ONE - 2 * t);
}

// part / whole, rounded down, for a part from 0 to the whole. As in `norm`, floats make a guess
// that is within one on any GPU, and integers settle it: llvmpipe divides those a lane at a time.
int share(int part, int whole) {
    int guess = int(float(part * ONE) / float(whole)), left = part * ONE - guess * whole;
    return guess + int(left >= whole) - int(left < 0);
}

// Rises from 0 to ONE as `inside` goes from 0 to `width`.
int ramp(int inside, int width) {
    return ease(share(clamp(inside, 0, width), width));
}

// The length, rounded down.
int norm(ivec2 p) {
    int square = p.x * p.x + p.y * p.y, root = int(sqrt(float(square)));
    return root - int(root * root > square) + int((root + 1) * (root + 1) <= square);
}

// 0 <= result < ONE. The mixer is Wellons' lowbias32.
int draw_lot(uint seed, int x, int y) {
    uint h = seed << 16u ^ uint(y << 8 ^ x);
    h = (h ^ h >> 16u) * 0x7FEB352Du;
    h = (h ^ h >> 15u) * 0x846CA68Bu;
    return int(h >> 18u);
}

// Value noise within +-ONE / 2, with `cells` to ONE.
int noise(uint seed, ivec2 p, int cells) {
    p = (p + 2 * ONE) * cells;
    ivec2 c = p >> 14, f = p & (ONE - 1);
    int t = ease(f.x);
    return blend(blend(draw_lot(seed, c.x, c.y), draw_lot(seed, c.x + 1, c.y), t),
                 blend(draw_lot(seed, c.x, c.y + 1), draw_lot(seed, c.x + 1, c.y + 1), t),
                 ease(f.y)) - ONE / 2;
}

// By 137.5 degrees, the golden angle, which spreads any number of rays evenly.
ivec2 turn(ivec2 p) {
    return ivec2(-12081 * p.x - 11067 * p.y, 11067 * p.x - 12081 * p.y) >> 14;
}

// Where a texel lies in a mark, and the noise that all rough shapes share.
struct spot {
    ivec2 p;
    int radius, edge; // edge: the width of an antialiased one
    int coarse, medium, fine, streaks;
    uint seed;
};

// Each shape gives its coverage, and a factor on its colour.

ivec2 splat(spot s) {
    ivec2 p = s.p + (ivec2(s.coarse, s.medium >> 1) >> 4);
    int inside = percent(40) + (s.coarse >> 2) + (s.medium >> 4) - s.radius;
    for (int ray = 0; ray < 22; ray++) {
        p = turn(p);
        int reach = draw_lot(s.seed, ray, 255), weight = draw_lot(s.seed, ray, 254);
        int tip = blend(percent(45), percent(90), reach);
        int size = times(blend(percent(3), percent(11), times(weight, weight)), percent(130) - tip);
        int drop = size - norm(ivec2(p.x - tip, p.y));
        int neck = tip - (draw_lot(s.seed, ray, 253) * 3 >> 2) + percent(22);
        // This is min(p.x, tip - p.x), which NVIDIA's compiler gives the wrong sign here.
        int from_ends = (tip - abs(2 * p.x - tip)) >> 1;
        int finger = min(times(neck - p.x, percent(14)) - abs(p.y), from_ends);
        int part = max(drop, finger), fillet = max(percent(6) - abs(part - inside), 0);
        inside = max(inside, part) + times(fillet, fillet) * 4;
    }
    int rim = ramp(inside, percent(7) + s.edge);
    return ivec2(ramp(inside + (s.edge >> 1), s.edge),
                 blend(percent(68), percent(88) + (s.coarse >> 3) + (s.medium >> 4), rim));
}

ivec2 scorch(spot s) {
    int rays = times(s.streaks, ramp(s.radius, percent(60)));
    int rough = (s.coarse * 2 + s.medium * 2 + s.fine) * 3 >> 5;
    int soot = ramp(percent(92) - s.radius + times(rays, percent(30)) + rough, percent(72));
    return ivec2(times(soot, ramp(ONE - s.radius, percent(20))), ONE - times(soot, percent(70)));
}

ivec2 bullet_hole(spot s) {
    ivec2 p = s.p + (ivec2(s.medium * 2 + s.fine, s.fine - s.medium * 2) >> 5);
    int cracks = 0;
    for (int ray = 0; ray < 7; ray++) {
        p = turn(p);
        int left = blend(percent(50), percent(95), draw_lot(s.seed, ray, 255)) - p.x;
        int width = times(max(left, 0), percent(4)), slant = draw_lot(s.seed, ray, 254) - ONE / 2;
        int line = ramp(width + s.edge - abs(p.y + times(p.x, slant >> 1)), width + s.edge);
        cracks = max(cracks, p.x > 0 ? times(line, ramp(width * 3, s.edge)) : 0);
    }
    int hole = ramp(percent(17) + (s.medium >> 4) + s.edge - s.radius, percent(3) + s.edge);
    int crater = ramp(percent(38) + (s.streaks >> 3) + (s.medium >> 3) + (s.coarse >> 3) - s.radius,
                      percent(2) + s.edge);
    crater = times(crater, percent(85) - min(s.radius >> 1, ONE / 2) + (s.fine >> 2));
    int dust = times(ramp(percent(85) + (s.streaks >> 2) - s.radius, percent(80)),
                     percent(45) + (s.fine >> 2));
    int dark = max(hole, times(cracks, percent(80)));
    return ivec2(ONE - times(times(ONE - dust, ONE - crater), ONE - dark), ONE - dark);
}

// Nine cracks that taper outward, each with a fork, across the rings of a shattered middle.
ivec2 fracture(spot s) {
    ivec2 p = s.p + (ivec2(s.coarse * 2 + s.medium * 2 + s.fine, s.fine - s.medium * 3) >> 5);
    int cracks = 0;
    for (int ray = 0; ray < 9; ray++) {
        p = turn(p);
        int tip = blend(percent(55), percent(95), draw_lot(s.seed, ray, 255));
        int fork = times(tip, blend(percent(25), percent(60), draw_lot(s.seed, ray, 254)));
        int aside = times(max(p.x - fork, 0), (draw_lot(s.seed, ray, 253) & 2) * percent(55) - percent(55));
        int off = abs(p.y), width = times(max(tip - p.x, 0), percent(2));
        if (abs(p.y - aside) < off) {
            off = abs(p.y - aside);
            width = times(max(tip - p.x - (abs(aside) >> 1), 0), percent(2));
        }
        int line = times(ramp(width + s.edge - off, width + s.edge), ramp(width * 4, s.edge));
        cracks = max(cracks, p.x > 0 ? line : 0);
    }
    int ring = abs(abs(s.radius + (s.streaks >> 3) - percent(24)) - percent(9));
    int rings = times(ramp(percent(1) + s.edge - ring, percent(1) + s.edge),
                      ramp(s.coarse + percent(20), percent(25) + s.edge * 4));
    int dust = times(ramp(percent(45) - s.radius, percent(45)), percent(35) + (s.fine >> 2));
    int dark = max(cracks, rings);
    return ivec2(ONE - times(ONE - dust, ONE - dark), ONE - dark);
}

// Standing water with bays, in a ring of damp ground.
ivec2 pool(spot s) {
    int inside = percent(58) + times(s.coarse, percent(40)) + (s.medium >> 4) - s.radius;
    int damp = ramp(inside + percent(18) + (s.fine >> 4), percent(20));
    return ivec2(max(ramp(inside, s.edge + percent(1)), times(damp, percent(55))), ONE);
}

// Bars with `count` to the mark's length, and three fifths of each solid.
int bars(int along, int count, int edge) {
    int width = min(edge * count >> 1, ONE) + percent(6);
    int phase = (along * count >> 1) & (ONE - 1);
    return ramp(abs(phase - ONE / 2) - percent(20) + (width >> 1), width);
}

int wear(spot s) {
    return clamp(percent(85) + (s.coarse >> 1) + (s.medium >> 2) + (s.fine >> 1), 0, ONE);
}

int tread(spot s, ivec2 edge) {
    int x = abs(s.p.x);
    int grooves = ramp(min(x, abs(x - percent(48))) - percent(4) + (edge.x >> 1), edge.x);
    int blocks = bars(s.p.y + (x >> 2) + (s.p.x > 0 ? ONE / 6 : 0), 6, edge.y);
    return times(blend(percent(12), ONE, times(grooves, blocks)), wear(s));
}

int footprint(spot s, ivec2 edge) {
    int y = s.p.y, across = abs(s.p.x);
    int sole = ONE - norm(ivec2(across, min(abs(y - percent(28)) * 7 / 5, ONE)));
    int heel = ONE - norm(ivec2(across * 4 / 3, min(max(-y - percent(60), 0) * 5 / 2, ONE)));
    int outline = max(times(ramp(sole, s.edge * 3 / 2), ramp(y + percent(26), edge.y)),
                      times(ramp(heel, s.edge * 3 / 2), ramp(-y - percent(38), edge.y)));
    return times(times(outline, blend(percent(25), ONE, bars(y + (across >> 3), 9, edge.y))),
                 wear(s));
}

int soft_edge(int radius, int edge, int softness) {
    return ramp(ONE - radius, blend(edge, max(edge, ONE), softness));
}

// `kind` is an elem_mark_shape, and `edge` the width of an antialiased one along each axis.
ivec2 shape(uint kind, ivec2 p, ivec2 edge, int softness, uint seed) {
    ivec2 size = abs(p);
    spot s = spot(p, norm(p), 0, 0, 0, 0, 0, seed);
    s.edge = ((size.x + 1) * edge.x + (size.y + 1) * edge.y) / (size.x + size.y + 2);
    int disc = soft_edge(s.radius, s.edge, softness);
    int sides = soft_edge(size.x, edge.x, softness);
    if (kind == 0u)
        return ivec2(disc, ONE);
    if (kind == 1u)
        return ivec2(times(sides, soft_edge(size.y, edge.y, softness)), ONE);
    if (kind == 2u) {
        int grain = draw_lot(seed + uint(p.x & 0xFFFF), p.y & 0xFFFF, 0);
        return ivec2((disc + ramp(times(disc, percent(125)) - grain, ONE / 4)) >> 1, ONE);
    }
    s.coarse = noise(seed, p, 3);
    s.medium = noise(seed, p, 9);
    s.fine = noise(seed, p, 25);
    if (kind == 3u)
        return ivec2(times(times(sides, ramp(ONE - size.y, edge.y)), tread(s, edge)), ONE);
    if (kind == 4u)
        return ivec2(footprint(s, edge), ONE);
    ivec2 heading = sign(p) * ivec2(share(size.x, s.radius + 1), share(size.y, s.radius + 1));
    s.streaks = noise(seed, heading, 4) + (noise(seed, heading, 13) >> 1);
    ivec2 ink;
    if (kind == 5u)
        ink = splat(s);
    else if (kind == 6u)
        ink = scorch(s);
    else if (kind == 7u)
        ink = bullet_hole(s);
    else
        ink = kind == 8u ? fracture(s) : pool(s);
    return ivec2(times(ink.x, ramp(ONE - s.radius, s.edge)), ink.y);
}
