#pragma once
#include "effects/marks/decals/noise.glsl"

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
        float turn = (float(i >> 2) + 0.8 * arm.x) / float(arms), span = 0.65 + 0.3 * arm.y;
        float radius = width * (0.55 + 0.45 * arm.y);
        vec2 from = vec2(0.0), to = heading(turn) * span;
        if ((i & 3) != 0) {
            float fork = 0.2 * float(i & 3) + 0.15 * twig.x - 0.05;
            from = to * fork;
            to = from + heading(turn + ((i & 1) == 0 ? 1.0 : -1.0) * (0.05 + 0.08 * twig.y)) *
                            (span * (1.0 - fork) * 0.9 * twig.z * twig.z);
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
    float hole = fall(0.12, 0.155, bore), pit = fall(0.08, 0.5, bore);
    float cracks = inside(fractures(p + 0.07 * jag.zw, 6, 0.011, seed + 4u), 1.5 * texel);
    float streaks = noise(p / (r + 0.02) * 4.0, 3, 1.0, seed + 5u).x;
    float dust = fall(0.15, 0.92, r - 0.25 * streaks * r) * fall(0.8, 0.98, r);
    dust *= dust * (1.0 + grain.x);
    float outer = max(0.8 * cracks, min(dust, 1.0));
    float inner = 0.8 * pit * pit + 0.22 * chip.dice.y * chip.dice.y + 0.25 * grain.y +
                  0.3 * fall(0.0, 0.05, chip.border) * chip.dice.z + 0.4 * cracks;
    float facets = dot(chip.offset, chip.dice.zw - 0.5) * 0.12 * smoothstep(0.0, 0.15, chip.border);
    float height = 0.75 * min(bore - 0.42, 0.0) - 0.02 + facets + 0.012 * grain.z;
    return vec3(max(crater, outer), mix(0.8 * cracks, max(clamp(inner, 0.0, 1.0), hole), crater),
                height * smoothstep(0.0, 0.035, -rim));
}

// Soot thrown outward in streaks, with embers in the veins of its crust and scattered around it.
vec3 scorch(vec2 p, float texel, uint seed) {
    vec4 cloud = noise(p * 3.0, 5, 1.0, seed), grain = noise(p * 30.0, 2, 1.0, seed + 1u);
    float r = length(p);
    vec2 outward = (p + 0.03 * cloud.zw) / (r + 0.03);
    float streaks = noise(outward * (3.2 + 0.6 * r), 5, 1.0, seed + 2u).x;
    float far_out = r * (1.0 - 0.38 * streaks) + 0.12 * cloud.x + 0.07 * grain.x;
    float bare = smoothstep(0.25, 1.05, far_out);
    float soot = (1.0 - bare * bare * (2.0 - bare)) * fall(0.8, 0.99, r);
    shard crust = shard_at((p + 0.1 * cloud.zw + 0.02 * grain.zw) * vec2(11.0, 15.0), seed + 3u);
    vec4 patches = noise(p * 8.0, 3, 1.0, seed + 4u);
    float burning = fall(0.0, 0.68, r + 0.3 * cloud.y) * smoothstep(-0.8, 0.05, patches.x - r);
    float veins = fall(0.0, 0.05 + 0.16 * burning * burning, crust.border + 0.07 * grain.y);
    shard cinder = shard_at((p + 0.012 * grain.xy) * 19.0, seed + 5u);
    float cinders = fall(0.0, 0.1 + 0.2 * cinder.dice.y, length(cinder.offset)) *
                    step(r * 1.1 + 0.2, cinder.dice.x);
    float heat = max(burning * (0.12 + 0.25 * crust.dice.x * crust.dice.x + 0.25 * grain.z +
                                (0.7 + 0.6 * patches.y) * veins),
                     0.8 * cinders);
    return vec3(soot, soot * clamp(heat, 0.0, 1.0), (0.004 * grain.y - 0.006 * veins) * burning);
}

// Long cracks from a shattered middle.
vec3 crack(vec2 p, float texel, uint seed) {
    vec4 jag = noise(p * 4.0, 1, 0.0, seed), grain = noise(p * 15.0, 3, 0.0, seed + 1u);
    float r = length(p);
    vec2 warped = p + 0.055 * jag.xy + 0.022 * grain.zw;
    // Plates grow with distance from the blow, and the outer ones stay joined.
    float scale = 3.6 / sqrt(r + 0.08);
    shard plate = shard_at(warped * scale, seed + 2u);
    float shattered = fall(0.1, 0.75, r + 0.3 * jag.z);
    float seam = plate.border / scale - 0.007 * shattered + 0.04 * fall(0.0, 0.5, shattered);
    float gap = min(fractures(warped, 6, 0.011, seed + 3u), seam + 0.001) + 0.005 * grain.x;
    float open = inside(gap, 1.2 * texel);
    float chipped = fall(0.0, 0.008 + 0.04 * max(grain.y, 0.0), gap + 0.001);
    float loose = smoothstep(0.4, 0.9, shattered);
    float height = 0.07 * loose * dot(plate.offset, plate.dice.yz - 0.5) *
                       smoothstep(0.0, 0.06, plate.border) - 0.008 * chipped;
    float cover = max(max(open, 0.85 * chipped), loose * (0.35 + 0.6 * plate.dice.x));
    return vec3(cover, open, height) * fall(0.9, 0.99, r);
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
        vec2 tail = at * (1.0 - 4.0 * radius * dice.w);
        edge = merge(edge, stroke(p, tail, at, vec2(0.45, 1.0) * radius), 0.012);
    }
    float cover = inside(edge, texel), depth = max(-edge, 0.0);
    float thickness = (1.0 - exp(-depth * 14.0)) * (0.75 + 0.5 * wobble.w);
    return vec3(cover, cover * clamp(thickness, 0.0, 1.0),
                0.014 * (1.0 - exp(-depth * 60.0)) + 0.016 * thickness);
}

// Still water with bays and islets, in a ring of damp ground.
vec3 puddle(vec2 p, float texel, uint seed) {
    vec4 bays = noise(p * 2.1, 4, 1.0, seed), grit = noise(p * 13.0, 3, 1.0, seed + 1u);
    float r = length(p), shore = 0.8 * r * r - 0.3 + 0.5 * bays.x + 0.5 * smoothstep(0.65, 1.1, r);
    float water = fall(-0.01, 0.01, shore + 0.07 * grit.x);
    float damp = fall(0.1, 0.36, shore + 0.14 * grit.y + 0.1 * bays.y) * fall(0.88, 0.99, r);
    return vec3(max(water, damp), water, 0.01 * grit.z * damp * smoothstep(-0.02, 0.05, shore));
}
