#pragma once
#include "world/weather.glsl"
#include "effects/clouds/block.glsl"

// A cloud is where a field, roughly the depth below its surface in metres, is positive. So a ray
// can stride through clear air, and find a surface between two samples with no need of jitter.
// src/effects/clouds/field.c is the same field on the CPU.

layout(binding = 0) uniform sampler2D plan_map; // the depth inside a heap's outline, from above
layout(binding = 1) uniform sampler3D billow_map;
layout(binding = 2) uniform sampler2D tower_map; // the same for towers, and for their anvils

// The layer in hand. What few samples need is read where it is, which saves registers.
int layer_index = 0;
elem_gpu_cloud_layer layer = clouds.layers[0];
#define stored_layer clouds.layers[layer_index]

const float BILLOW_PEAK = 0.44; // the billow texture's greatest value

// By octave. A negative height turns round caps into wisps.
const vec3 BILLOW_BLURS = vec3(600.0, 90.0, 22.0);
const vec3 FIRM_HEIGHTS = vec3(340.0, 125.0, 40.0);
const vec3 FRAYED_HEIGHTS = vec3(260.0, 150.0, -65.0);
const vec3 BASE_HEIGHTS = vec3(60.0, 55.0, -30.0);

// How far the underside of a deck rises and falls.
vec3 deck_heights() {
    return mix(vec3(150.0, 60.0, -20.0), vec3(380.0, 130.0, -45.0), layer.darkness);
}

// (r^2 - R^2) / 2R for a planet of radius R: the height to 0.1%, and a parabola along any line.
float height_at(vec3 p) {
    return clouds.eye_height + clouds.eye_radius * p.y + clouds.curvature * dot(p, p);
}

// Of unit length near the ground.
vec3 up_at(vec3 p) {
    return 2.0 * clouds.curvature * p + vec3(0.0, clouds.eye_radius, 0.0);
}

float threshold_for(float cover) {
    float at = cover * float(ELEM_GPU_CLOUDS_COVERS);
    int index = min(int(at), ELEM_GPU_CLOUDS_COVERS - 1);
    return mix(clouds.covers[index].from, clouds.covers[index].to, at - float(index));
}

struct column {
    float plan;   // high in the heart of a heap, whatever the cover
    float inside; // metres within a heap's outline
    float deck;   // 0 among heaps, 1 in a closed deck
    float cover;
};

vec2 plan_place(vec2 xz) {
    return xz / ELEM_GPU_CLOUDS_TILE + stored_layer.plan_at_eye;
}

column column_at(vec2 xz) {
    float plan = textureLod(plan_map, plan_place(xz), 0.0).r;
    if (layer.reads_map == 0)
        return column(plan, plan - layer.threshold, layer.deck, layer.cover);
    float cover = elem_weather_at(xz).r;
    return column(plan, plan - threshold_for(cover),
                  smoothstep(ELEM_GPU_CLOUDS_DECK_FROM, 1.0, cover), cover);
}

// How far a point lies under a dome that reaches its height at `radius` inside its outline: along
// the normal, and straight down.
vec2 under_dome(float inside, float radius, float dome_height, float height) {
    float x = inside / radius, rest = 1.0 - clamp(x, 0.0, 1.0);
    float under = dome_height * (1.0 - rest * rest + 2.0 * min(x, 0.0)) - height;
    float slope = 2.0 * dome_height * rest / radius;
    return vec2(under * inversesqrt(1.0 + slope * slope), under);
}

// Metres within the outlines of a tower and of its anvil. Both sink away as the storm weakens.
vec2 towers_at(vec2 xz, float cover) {
    float weak = 1.0 - layer.towering * smoothstep(0.0, 0.15, cover);
    return textureLod(tower_map, 0.5 * plan_place(xz), 0.0).rg -
           vec2(6000.0 * weak * weak, 30000.0 * weak);
}

float billow_at(int octave, vec3 p, float swirl) {
    return textureLod(billow_map, (clouds.octaves[octave] * vec4(p, 1.0)).xyz + swirl, 0.0).r;
}

struct probe {
    float depth;  // the field
    float edge;   // the depth at which the cloud reaches its full density
    vec2 sides;   // the depths below the top and above the base
    float above;  // the height of the smooth cloud over it
    vec3 billows; // the texture's value in each octave, or 0 where it was left out
    column over;
};

// Joins the towers to the heaps' `top`, and returns how much of the cloud here is anvil.
float add_towers(vec3 p, float height, inout vec2 top, inout column over) {
    vec2 inside = towers_at(p.xz, over.cover);
    float swell = billow_at(ELEM_GPU_CLOUDS_OCTAVES, p, 0.0);
    vec2 tower = under_dome(inside.x, 3800.0, stored_layer.tower_height, height);
    tower.x += 1600.0 * swell * layer.towering;
    // The anvil has a level top, and deepens toward the tower.
    float under = 0.9 * stored_layer.tower_height - height, spread = inside.y + 1800.0 * swell;
    float anvil = min(under + 0.04 * spread, spread * (0.05 + 3.6e-5 * max(spread, 0.0)) - 0.8 * under);
    top = max(top, tower);
    over.inside = max(over.inside, max(inside.x + 1000.0, anvil + 1000.0));
    float share = smoothstep(-300.0, 300.0, anvil - top.x);
    top.x = max(top.x, anvil);
    return share;
}

// The cloud with no billows, and how high each octave of those stands on its top and on its base.
// Billows much smaller than `blur` are left out.
probe smooth_probe(vec3 p, float blur, out vec3 kept, out vec3 on_top, out vec3 on_base, out float firm) {
    probe s;
    s.over = column_at(p.xz);
    s.billows = vec3(0.0);
    float height = height_at(p) - layer.base, scale = layer.billow_scale, anvil = 0.0;
    float radius = mix(max(1000.0, 0.5 * layer.thickness), 1500.0 - 1000.0 * s.over.deck, layer.stratus);
    vec2 top = under_dome(s.over.inside, radius, layer.thickness, height);
    if (layer.towering > 0.0)
        anvil = add_towers(p, height, top, s.over);
    s.above = top.y;
    s.sides = vec2(top.x + layer.lift, height);
    s.depth = 0.0;
    // Rising tops are crisp. The base and the outskirts are evaporating, and fray.
    firm = smoothstep(20.0, 330.0 * scale + 20.0, height) * smoothstep(-100.0, 270.0, s.over.inside);
    s.edge = mix(mix(140.0, 14.0, firm), 60.0, layer.stratus) + 400.0 * anvil;
    kept = clamp(1.6 - blur / BILLOW_BLURS, 0.0, 1.0);
    on_top = (scale - 0.8 * scale * anvil) * kept * mix(FRAYED_HEIGHTS, FIRM_HEIGHTS, firm);
    on_base = scale * kept * mix(BASE_HEIGHTS, deck_heights(), s.over.deck);
    return s;
}

// The depths below the top and above the base, from one octave or two. No lookup waits for another.
vec2 rough_sides(vec3 p, float blur, bool finer) {
    vec3 billows = vec3(billow_at(0, p, 0.0), finer ? billow_at(1, p, 0.0) : 0.0, 0.0);
    vec3 kept, on_top, on_base;
    float firm;
    vec2 sides = smooth_probe(p, blur, kept, on_top, on_base, firm).sides;
    return sides + vec2(dot(billows, on_top), dot(billows, on_base));
}

// A sharp ridge where top meets base would fall between samples, and show them as slices.
float depth_between(vec2 sides) {
    float ridge = max(60.0 - abs(sides.x - sides.y), 0.0);
    return min(sides.x, sides.y) - ridge * ridge / 240.0;
}

// Below -margin the field turns smoothly into a bound on itself, which takes fewer lookups.
probe probe_at(vec3 p, float blur, float margin) {
    vec3 kept, on_top, on_base;
    float firm, swirl = 0.0; // each octave bends the next, where the cloud frays
    probe s = smooth_probe(p, blur, kept, on_top, on_base, firm);
    // Every billow is at its peak until it is known.
    s.sides += vec2(dot(abs(on_top), vec3(BILLOW_PEAK)), dot(abs(on_base), vec3(BILLOW_PEAK)));
    for (int i = 0; i < ELEM_GPU_CLOUDS_OCTAVES; i++) {
        float needed = min(2.0 + min(s.sides.x, s.sides.y) / margin, 1.0);
        if (needed > 0.0 && kept[i] > 0.0) {
            vec2 heights = vec2(on_top[i], on_base[i]);
            float billow = billow_at(i, p, swirl);
            s.sides += needed * (heights * billow - abs(heights) * BILLOW_PEAK);
            s.billows[i] = billow * kept[i];
            swirl = 0.2 * (1.0 - firm) * billow;
        }
    }
    s.depth = depth_between(s.sides);
    return s;
}

// The integral of clamp(x, 0, 1) up to each of two values.
vec2 ramp_sums(vec2 ends) {
    vec2 ramp = clamp(ends, 0.0, 1.0);
    return ramp * (ends - 0.5 * ramp);
}

// The mean of clamp(x, 0, 1) as x runs evenly from a to b.
float ramp_mean(float a, float b) {
    vec2 sums = ramp_sums(vec2(a, b));
    return clamp(abs(b - a) < 0.01 ? 0.5 * (a + b) : (sums.y - sums.x) / (b - a), 0.0, 1.0);
}
