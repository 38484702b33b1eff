#pragma once
#include "effects/fire/body.glsl"

// The shapes of flames and jets. The numbers here were chosen by eye.

struct gas {
    float fuel;        // positive inside the sheet
    float temperature; // 1 gives the fire's own colour
    float soot;        // how much glows there
};

// Noise that streams along y. The axes are askew, so that a phase from 0 to 1 carries it through
// seven tiles before it repeats.
vec4 stream(vec3 p, float phase, vec3 from) {
    const mat3 askew = mat3(3.0, -6.0, 2.0, 2.0, 3.0, 6.0, 6.0, 2.0, -3.0) / 7.0;
    return noise_at(from + askew * vec3(p.x, p.y - 7.0 * phase, p.z));
}

// 0..1: how much the smaller eddies count where the large ones leave this much fuel. Far outside
// the sheet they are not looked up.
float nearness(float fuel) {
    return clamp(3.0 + 5.0 * fuel, 0.0, 1.0);
}

// Folds the sheet at q, h with small eddies, and parts it into tongues with long streaks that are
// rooted in the fuel.
void tear_flame(inout gas g, vec2 q, float h, float risen, float detail) {
    vec4 small =
        stream(fineness * vec3(0.33 * q.x, risen, 0.33 * q.y), small_eddies, held.grain.zxy);
    q += small.xy * (0.13 * min(h + 0.12, 0.5));
    vec4 roots = stream(fineness * vec3(0.36 * q.x, 0.2 * h, 0.36 * q.y), streak_eddies, held.grain.yzx);
    float tongues = 0.26 * (0.8 - abs(roots.x)) + 0.07 * roots.y;
    float streaks = max(1.0 + 0.75 * roots.w, 0.05);
    float unspent = clamp(0.95 + 0.4 * small.z - 0.65 * h, 0.0, 1.0);
    g.fuel += detail * (tongues + (0.04 + 0.1 * h) * small.z);
    g.temperature += 0.08 * detail * small.w;
    g.soot *= mix(1.0, streaks * unspent, turbulence * (1.0 - blur));
}

// p is in radii across and in heights up, along the leaning axis.
gas flame_gas(vec3 p) {
    float h = max(p.y, 0.0), wild = turbulence;
    // The gas speeds up as it rises, which draws its eddies out.
    float below = min(p.y, 0.0), risen = sqrt(h + 0.06) + 2.0 * below;
    vec3 at = vec3(0.13 * p.x, 0.7 * slenderness * risen, 0.13 * p.z);
    vec4 large = stream(fineness * at, large_eddies, held.grain);
    float puff = sin(2.0 * ELEM_GPU_PI * (flicker + 0.75 - risen));
    vec2 q = p.xz + large.xy * (mix(0.12 * h, 0.26, wild) * min(h + 0.15 * wild, 0.7));
    float r = length(vec3(q, below / (nose + 1e-6)));
    float teardrop = 2.3 * sqrt(h) * (1.0 - h) * (1.0 - 0.25 * h) + 0.02 * h * large.z - r;
    float cone = 0.31 + 0.25 * burn - 0.3 * r * (1.0 + r) - 0.66 * h;
    float wall = min(ELEM_GPU_FIRE_WIDE - length(p.xz), 2.0 * (ELEM_GPU_FIRE_TALL - h));
    float fuel = mix(teardrop, cone + h * (0.09 * large.z + 0.12 * puff), wild);
    fuel -= 2.0 * max(0.28 - wall, 0.0); // keeps it inside its box
    float temperature = 0.92 - 0.32 * h + wild * (0.3 + 0.05 * large.z - 0.22 * r) +
                        mix(0.7, 0.3, wild) * clamp(fuel, 0.0, 0.5);
    // Soot takes some height to form.
    float sooty = smoothstep(0.0, mix(0.55, 0.17 / max(fineness * fineness, 1.0), wild), h + 0.2 * roundness);
    gas g = gas(fuel, temperature, sooty * (1.0 + 0.25 * wild * puff) + 0.03 * (1.0 - wild));
    float detail = wild * nearness(fuel) * (1.0 - blur);
    if (detail > 0.0)
        tear_flame(g, q, h, 1.45 * slenderness * risen + 0.03 * large.w, detail);
    return g;
}

// p is in metres across the jet, up from the ground, and along it. `pace` is the next step in
// strides; it follows only the large eddies, or the picture would marble.
gas jet_gas(vec3 p, float radius, float pixel, out float pace) {
    float along = clamp(p.z / (this_jet.reach_far * burn), 0.0, ELEM_GPU_FIRE_JET_LONG), wild = 0.8 + 0.6 * along;
    vec2 q = vec2(p.x, p.y - jet_height(this_jet, p.z)) / radius;
    vec3 at = vec3(0.2 * q.x, 1.15 * sqrt(max(p.z, 0.0) / this_jet.radius + 0.3), 0.2 * q.y);
    vec4 large = stream(at, large_eddies, held.grain);
    float wall = min(ELEM_GPU_FIRE_JET_WIDE - abs(q.x), ELEM_GPU_FIRE_JET_TALL - q.y), spent = smoothstep(0.6, ELEM_GPU_FIRE_JET_LONG, along);
    if (is_aimed)
        wall = ELEM_GPU_FIRE_JET_WIDE - length(q);
    else // hot gas lifts as it slows
        q.y = (q.y - 0.35 * along * along) / (1.0 + 0.25 * along);
    spent += sqrt(4.0 * max(jet_tail - along, 0.0));
    float billows = wild * (0.2 * abs(large.w) + 0.16 * large.z);
    gas g = gas(0.68 - length(q) + billows - 1.3 * spent * spent - 2.5 * max(0.3 - wall, 0.0),
                1.08 - along * (0.3 + 0.2 * max(q.y, -1.5)) - 0.07 * wild * large.z, 1.0);
    pace = 1.25 + 2.2 * g.fuel * g.fuel + max(-1.2 * g.fuel, 0.0);
    // Eddies too small to see are left out, and at low quality the finest always.
    float pixels = radius / pixel, detail = wild * nearness(g.fuel) * smoothstep(2.0, 8.0, pixels);
    if (detail > 0.0) {
        vec4 small = stream(2.7 * at + 0.045 * large.xyz, small_eddies, held.grain.zxy);
        g.fuel += 0.14 * detail * small.x;
        g.temperature += 0.1 * detail * small.y;
        detail *= pass.flame_steps < 10
                      ? 0.0
                      : smoothstep(8.0, 20.0, pixels) * clamp(2.0 + 6.0 * g.fuel, 0.0, 1.0);
        if (detail > 0.0) {
            vec3 bent = 0.1 * large.yzx + 0.06 * small.xyz;
            vec4 fine = stream(vec3(5.5, 4.5, 5.5) * at + bent, streak_eddies, held.grain.yzx);
            g.fuel += 0.11 * detail * (0.7 - abs(fine.x));
            g.temperature += 0.07 * detail * fine.y;
            g.soot = max(1.0 + 0.6 * detail * fine.w, 0.1);
        }
    }
    g.temperature += 0.45 * clamp(g.fuel, -0.2, 0.7);
    return g;
}
