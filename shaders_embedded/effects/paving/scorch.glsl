#pragma once
#include "effects/paving/spot.glsl"

layout(std430, binding = ELEM_GPU_PAVING_STROKES) readonly buffer stroke_block {
    elem_gpu_stroke strokes[];
};
layout(std430, binding = ELEM_GPU_PAVING_BINS) readonly buffer bin_block {
    uint bins[];
};

const float MORTAR_TAU = 1.9;    // over its slab's
const float SOOT_ALBEDO = 0.045; // over the clean surface's

// How a pixel of the ground takes fire.
struct Tinder {
    float vein, joint; // shares of the pixel
    vec3 holds;        // the share of the heat in the face, in a vein and in mortar
    float ragged;      // -1..1, fine noise for the scorch's edges
    float tau;         // over heat_tau
};

// `slow` is -1..1.
Tinder make_tinder(Rock rock, float slow) {
    Tinder tinder;
    tinder.vein = saturate(rock.veins.x);
    tinder.joint = 0.0;
    tinder.holds = vec3(0.07, 0.55, 0.72);
    tinder.holds.xy += vec2(0.5, 0.55) * rock.veins.y;
    tinder.holds.xz -= vec2(0.22, 0.4) * rock.face.z;
    tinder.holds.z += 0.4 * rock.face.w;
    tinder.ragged = 0.5 * rock.face.w - 0.9 * rock.face.z;
    tinder.tau = 1.1 + 0.35 * slow;
    return tinder;
}

// Close by, where its texels would show, a vein gets a sharper and more broken edge.
void add_grit(inout Tinder tinder, Rock rock, float close_by, float grit) {
    float core = rock.veins.x * (1.0 + 1.2 * grit);
    tinder.vein = saturate(core * mix(1.0, 2.2 * core, close_by));
    tinder.holds += vec3(0.11, 0.25, 0.5) * grit;
    tinder.ragged += 0.3 * grit;
}

// All 0..1. Where flames overlap, the greatest of each counts.
struct Scorch {
    vec2 heat;   // of stone and of mortar
    float flame; // on the spot now
    float soot;
};

// Adds a flame that covered the spot `age` seconds ago. `rates` are halvings a second of the heat
// in stone and mortar, and of soot. Smoke spreads further than heat.
void add_crossing(inout Scorch scorch, float cover, float age, vec3 rates) {
    vec3 left = exp2(-age * rates);
    scorch.heat = max(scorch.heat, cover * cover * left.xy);
    scorch.soot = max(scorch.soot, cover * (2.0 - cover) * (0.5 + 0.5 * left.z));
}

float ease(float t) {
    t = saturate(t);
    return t * t * (3.0 - 2.0 * t);
}

// atan(v.x, v.y) for a vector of this length, within 2e-4: a minimax fit to the half angle.
float bearing(vec2 v, float size) {
    float t = v.x / (size + abs(v.y)), tt = t * t;
    float angle = t * (1.998428 + tt * (-0.642350 + tt * (0.292529 - 0.077973 * tt)));
    return v.y >= 0.0 ? angle : (v.x < 0.0 ? -ELEM_GPU_PI : ELEM_GPU_PI) - angle;
}

// Seconds since the axis last passed an angle, on its way out or back. The arccosine is Abramowitz
// and Stegun's 4.4.45, in turns.
float sweep_age(float angle) {
    float x = saturate(abs(angle) / sweep_amplitude);
    float short_by =
        sqrt(1.0 - x) * (0.2499893 + x * (-0.0337591 + x * (0.0118190 - 0.0029809 * x)));
    float since_turning = sweep_turns - (angle < 0.0 ? 0.75 : 0.25);
    return sweep_period * min(fract(since_turning + short_by), fract(since_turning - short_by));
}

// Noise in streaks that point away from the mouth. It comes round with the angle.
vec4 sweep_streaks(float angle, float along, float level) {
    return textureLod(noise_map, vec2(angle * (3.0 / ELEM_GPU_PI), along), level);
}

void add_sweep(inout Scorch scorch, Spot spot, float ragged, vec3 rates) {
    vec2 d = spot.p.xz - sweep_mouth, ahead = sweep_heading;
    float reach = sqrt(dot(d, d) + 1e-8), along = reach * along_per_meter + along_at_mouth;
    if (abs(along - 0.55) > 0.85)
        return;
    float angle = bearing(vec2(d.x * ahead.y - d.y * ahead.x, dot(d, ahead)), reach);
    float outward = saturate(along);
    float width = sweep_width * (1.0 + (ELEM_GPU_SWEEP_WIDENING - 1.0) * outward);
    if (abs(angle) > sweep_amplitude + 1.8 * width)
        return;

    float level = spot.detail - log2(reach * paving.pattern_per_meter) +
                  log2(1.5 * ELEM_GPU_PAVING_NOISE_SIZE);
    vec4 noise = sweep_streaks(angle, 0.22 * along, level);
    float churn = dot(noise.xy, sweep_churn) + 0.7 * ragged;
    angle += width * (0.35 * noise.z + 0.2 * churn);
    along += (0.16 * noise.w + 0.05 * churn) * (0.4 + 0.6 * outward);
    float inside = ease(min(10.0 * along + 0.5, 5.0 - 4.5 * along)), per_width = 1.0 / width;
    float side = ease(1.0 - (abs(angle) - sweep_amplitude) * per_width);
    add_crossing(scorch, inside * side, sweep_age(angle), rates);

    // The front is as hot as age 0 on the axis, so it hides the step in age there.
    float off = ELEM_GPU_PI - abs(ELEM_GPU_PI - abs(angle - sweep_axis));
    if (off < width) {
        float front = inside * ease(1.0 - off * per_width);
        scorch.heat = max(scorch.heat, vec2(front * front, front * inside * side));
        scorch.soot = max(scorch.soot, front * (2.0 - front));
        // Tongues run outward, a whole number of tiles a period.
        float flow = sweep_turns * ceil(sweep_period * 0.14);
        float tongues = sweep_streaks(angle, 0.25 * along - flow, level).x;
        scorch.flame = front * front * saturate(0.65 + 0.9 * tongues);
    }
}

void add_stroke(inout Scorch scorch, Spot spot, int index, float ragged, vec3 rates) {
    elem_gpu_stroke stroke = strokes[index];
    vec3 d = spot.p - stroke.from;
    float share = saturate(dot(d, stroke.along) * stroke.per_length_squared);
    d -= stroke.along * share;
    float off = sqrt(dot(d, d) + 1e-12);
    // A stroke thinner than the pixel spreads over it and fades.
    float radius =
        stroke.radius + 0.5 * dot(abs(to_patch(d).xz), spot.extent) / (off * paving.pattern_per_meter);
    float out_by = off / radius * ragged;
    if (out_by >= 1.45)
        return;
    float cover = ease((1.45 - out_by) / 0.9) * stroke.strength * stroke.radius / radius;
    float age = max(stroke.age + stroke.age_change * share, 0.0);
    add_crossing(scorch, cover, age, rates);
    float flash = cover * saturate(1.0 - 1.5 * age);
    scorch.flame = max(scorch.flame, flash * flash);
}

void add_strokes(inout Scorch scorch, Spot spot, float ragged, vec3 rates) {
    ivec2 tiles = paving.tiles;
    ivec2 tile = clamp(ivec2((elem_pixel_to_ndc(gl_FragCoord.xy) * 0.5 + 0.5) * vec2(tiles)),
                       ivec2(0), tiles - 1);
    int bin = (tile.y * tiles.x + tile.x) * ELEM_GPU_PAVING_BIN_WORDS;
    uint words = bins[bin];
    if (words == 0u)
        return;
    float noise = look_up_noise(ELEM_GPU_PAVING_PERIOD / 44.0, spot).w;
    ragged = max(1.0 + 0.55 * noise + 0.35 * ragged, 1.45 / STROKE_SPREAD);
    for (; words != 0u; words &= words - 1u) {
        int word = findLSB(words);
        for (uint bits = bins[bin + 1 + word]; bits != 0u; bits &= bits - 1u)
            add_stroke(scorch, spot, word * 32 + findLSB(bits), ragged, rates);
    }
}

Scorch find_scorch(Spot spot, Tinder tinder) {
    Scorch scorch = Scorch(vec2(0.0), 0.0, 0.0);
    vec3 rates = vec3(vec2(1.0, 1.0 / MORTAR_TAU) * (heat_halvings / tinder.tau), soot_halvings);
    if (sweep_period != 0.0)
        add_sweep(scorch, spot, tinder.ragged, rates);
    if (paving.strokes > 0)
        add_strokes(scorch, spot, tinder.ragged, rates);
    return scorch;
}

// How far a heat has climbed each third of the colour ramp. The first starts as a square.
vec3 ramp_steps(float heat) {
    vec3 steps = saturate(3.0 * heat - vec3(0.0, 1.0, 2.0));
    return vec3(steps.x * steps.x, steps.yz);
}

// Face, vein and mortar each climb the ramp before they are mixed, so that a glowing line keeps its
// light when it is thinner than a pixel.
vec3 scorch_emission(Scorch scorch, Tinder tinder) {
    const vec3 RED = vec3(0.55, 0.035, 0.0), ORANGE = vec3(2.6, 0.55, 0.04);
    const vec3 YELLOW = vec3(6.0, 2.6, 0.5);
    vec3 holds = max(tinder.holds, 0.0), heats = holds * scorch.heat.xxy;
    heats += scorch.flame * vec3(0.38 + 0.5 * holds.x + 0.25 * tinder.ragged, 0.3, 0.15);
    vec3 steps = mix(ramp_steps(heats.x), ramp_steps(heats.y), tinder.vein);
    steps = mix(steps, ramp_steps(heats.z), tinder.joint);
    return mat3(RED, ORANGE - RED, YELLOW - ORANGE) * steps * (patch_glow * elem_frame.camera.glow);
}

// Thin soot is patchy, and browns the stone before it blackens it.
vec3 soot_filter(Scorch scorch, Tinder tinder) {
    float thin = scorch.soot * (1.0 - scorch.soot);
    vec3 soot = vec3(scorch.soot);
    if (!PLAIN)
        soot += thin * (1.5 * tinder.ragged + vec3(-0.08, 0.02, 0.14));
    return mix(vec3(1.0), vec3(SOOT_ALBEDO), saturate(soot));
}
