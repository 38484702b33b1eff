#pragma once
#include "decals/noise.glsl"

// The built-in shapes over -1..1. Each yields its cover, its core (see stamp.glsl) and its height.
// `texel` is a texel's width.

float inside(float signed_distance, float texel) {
    return fall(-texel, texel, signed_distance);
}

// The signed distance to cracks that run out from the centre, fork and taper away.
float fractures(vec2 p, int arms, float width, uint seed) {
    float least = 1.0;
    for (int i = 0; i < arms * 4; i++) {
        vec4 arm = random(seed + uint(i >> 2) * 31u), twig = random(seed + uint(i) * 57u + 1000u);
        float turn = (float(i >> 2) + 0.8 * arm.x) / float(arms), span = 0.5 + 0.42 * arm.y;
        float radius = width * (0.55 + 0.45 * arm.y);
        vec2 from = vec2(0.0), to = heading(turn) * span;
        if ((i & 3) != 0) {
            float fork = 0.2 * float(i & 3) + 0.15 * twig.x - 0.05;
            from = to * fork;
            to = from + heading(turn + ((i & 1) == 0 ? 1.0 : -1.0) * (0.06 + 0.09 * twig.y)) *
                            (span * (1.0 - fork) * (0.3 + 0.55 * twig.z));
            radius *= 0.65 * (1.0 - fork);
        }
        least = min(least, stroke(p, from, to, vec2(radius, -0.0015)));
    }
    return least;
}

// A hole in a crater of chips, with hairline cracks and a halo of dust.
vec3 bullet_hole(vec2 p, float texel, uint seed) {
    vec4 jag = noise(p * 5.0, 4, 0.0, seed), grain = noise(p * 34.0, 2, 1.0, seed + 1u);
    float r = length(p);
    vec2 warped = p + 0.05 * jag.xy;
    shard chip = shard_at(warped * 6.5, seed + 2u);
    // Whole chips break away, so the rim follows their borders.
    float rim = mix(length(warped), length(warped - chip.offset / 6.5), 0.6) + 0.1 * chip.dice.x -
                0.5 + 0.2 * noise(p * 1.7, 1, 1.0, seed + 3u).x;
    float crater = inside(rim, 2.0 * texel), bore = r + 0.035 * jag.z;
    float hole = fall(0.12, 0.155, bore), pit = fall(0.08, 0.4, bore);
    float cracks = inside(fractures(p + 0.07 * jag.zw, 6, 0.011, seed + 4u), 1.5 * texel);
    float streaks = noise(p / (r + 0.02) * 4.0, 3, 1.0, seed + 5u).x;
    float dust = fall(0.15, 0.92, r - 0.25 * streaks * r) * fall(0.8, 0.98, r);
    dust *= dust * (0.5 + 0.5 * grain.x);
    float outer = max(0.8 * cracks, dust);
    float inner = 0.8 * pit * pit + 0.22 * chip.dice.y * chip.dice.y + 0.25 * grain.y +
                  0.3 * fall(0.0, 0.05, chip.border) * chip.dice.z + 0.4 * cracks;
    float facets = dot(chip.offset, chip.dice.zw - 0.5) * 0.12 * smoothstep(0.0, 0.15, chip.border);
    float height = 0.75 * min(bore - 0.42, 0.0) - 0.02 + facets + 0.012 * grain.z;
    return vec3(max(crater, outer), mix(outer, max(clamp(inner, 0.0, 1.0), hole), crater),
                height * smoothstep(0.0, 0.035, -rim));
}

// Soot thrown outward in streaks, with embers in the veins of its crust and scattered around it.
vec3 scorch(vec2 p, float texel, uint seed) {
    vec4 cloud = noise(p * 3.0, 5, 1.0, seed), grain = noise(p * 30.0, 2, 1.0, seed + 1u);
    float r = length(p);
    vec2 outward = (p + 0.03 * cloud.zw) / (r + 0.03);
    float streaks = noise(outward * (2.6 + 0.5 * r), 5, 1.0, seed + 2u).x;
    float far_out = r * (1.0 - 0.5 * streaks) + 0.13 * cloud.x + 0.06 * grain.x;
    float bare = smoothstep(0.2, 0.95, far_out);
    float soot = (1.0 - bare * sqrt(bare) * (2.5 - 1.5 * bare)) * fall(0.85, 0.99, r);
    shard crust = shard_at((p + 0.09 * cloud.zw + 0.012 * grain.zw) * 10.0, seed + 3u);
    float burning = fall(0.0, 0.62, r + 0.4 * cloud.y);
    float veins = fall(0.0, 0.04 + 0.14 * burning, crust.border + 0.06 * grain.y);
    float sparks = smoothstep(0.3, 0.55, grain.w + 0.25 * cloud.y) * fall(0.2, 0.75, r);
    float heat = max(burning * (0.16 + 0.22 * crust.dice.x + 0.2 * grain.z + 0.68 * veins),
                     0.7 * sparks);
    return vec3(soot, soot * clamp(heat, 0.0, 1.0), (0.004 * grain.y - 0.006 * veins) * burning);
}

// Long cracks from a shattered middle.
vec3 crack(vec2 p, float texel, uint seed) {
    vec4 jag = noise(p * 3.5, 5, 0.0, seed), grain = noise(p * 22.0, 3, 0.0, seed + 1u);
    vec2 warped = p + 0.11 * jag.xy * min(length(p) * 4.0, 1.0);
    float r = length(p), shattered = fall(0.05, 0.5, r + 0.25 * jag.z);
    shard plate = shard_at(warped * 7.0 / sqrt(r + 0.25) * 0.75, seed + 2u);
    float gap = min(fractures(warped, 7, 0.016, seed + 3u),
                    plate.border / 7.0 - 0.012 * shattered + 0.007);
    gap += 0.005 * grain.x;
    float open = inside(gap, 1.2 * texel), edge = fall(0.85, 0.98, r);
    float chipped = fall(0.0, 0.012 + 0.03 * max(grain.y + 0.1, 0.0), gap + 0.002);
    float sunk = shattered * (0.35 + 0.6 * plate.dice.x);
    float height = -0.011 * chipped + 0.05 * shattered * dot(plate.offset, plate.dice.yz - 0.5) *
                                          smoothstep(0.0, 0.1, plate.border);
    return edge * vec3(max(max(open, 0.8 * chipped), sunk), open, height);
}

// A blob that threw out fingers and drops.
vec3 splat(vec2 p, float texel, uint seed) {
    vec4 wobble = noise(p * 3.2, 3, 1.0, seed);
    p += 0.035 * wobble.xy;
    float edge = length(p) - 0.3 + 0.17 * wobble.z;
    for (uint i = 0u; i < 17u; i++) {
        vec4 dice = random(seed + i * 13u + 1u);
        vec2 along = heading((float(i) + 1.2 * dice.x) / 17.0);
        float span = 0.36 + 0.46 * dice.y * dice.y, bulb = 0.012 + 0.034 * dice.z * dice.z;
        float neck = stroke(p, along * 0.2, along * span, vec2(0.025 + 0.03 * dice.w, 0.1 * bulb));
        float drop = stroke(p, along * (span - 2.0 * bulb), along * span, vec2(0.3, 1.0) * bulb);
        edge = merge(edge, merge(neck, drop, 0.02), 0.07 * fall(0.3, 0.75, length(p)) + 0.005);
    }
    for (uint i = 0u; i < 70u; i++) {
        vec4 dice = random(seed + i * 29u + 500u);
        vec2 at = heading(dice.x) * (0.42 + 0.48 * dice.y);
        float radius = 0.004 + 0.03 * pow(dice.z + 0.01, 4.0) * (1.2 - dice.y);
        edge = merge(edge, stroke(p, at * (1.0 - 4.0 * radius * dice.w), at, vec2(0.45, 1.0) * radius),
                     0.012);
    }
    float cover = inside(edge, texel), depth = max(-edge, 0.0);
    float thickness = (1.0 - exp(-depth * 14.0)) * (0.75 + 0.5 * wobble.w);
    return vec3(cover, cover * clamp(thickness, 0.0, 1.0),
                0.014 * (1.0 - exp(-depth * 60.0)) + 0.016 * thickness);
}

// Still water with bays and islets, in a ring of damp ground.
vec3 puddle(vec2 p, float texel, uint seed) {
    vec4 bays = noise(p * 1.9, 3, 1.0, seed), grit = noise(p * 11.0, 4, 1.0, seed + 1u);
    float r = length(p), shore = r - 0.6 + 0.5 * bays.x + 0.6 * smoothstep(0.65, 1.1, r);
    float water = fall(-0.012, 0.012, shore + 0.05 * grit.x);
    float damp = fall(0.02, 0.26, shore + 0.1 * grit.y + 0.12 * bays.y) * fall(0.88, 0.99, r);
    return vec3(max(water, damp), water, 0.007 * grit.z * damp * smoothstep(-0.02, 0.05, shore));
}
