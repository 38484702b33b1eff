#pragma once
#include "world/weather.glsl"
#include "effects/clouds/uniforms.h"

// A cloud is where a field, roughly the depth below its surface in metres, is positive. So a ray
// can stride through clear air, and find a surface between two samples with no need of jitter.

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_clouds clouds;
};
layout(binding = 0) uniform sampler2D plan_map; // the depth inside a heap's outline, from above
layout(binding = 1) uniform sampler3D billow_map;

const float CURVATURE = 0.5 / 6.36e6; // the ground falls by this times the distance squared
const float BILLOW_PEAK = 0.44;       // the billow texture's greatest value

// By octave. A negative height turns round caps into wisps.
const vec3 BILLOW_BLURS = vec3(1e9, 130.0, 36.0);
const vec3 FIRM_HEIGHTS = vec3(340.0, 115.0, 36.0);
const vec3 FRAYED_HEIGHTS = vec3(260.0, 150.0, -65.0);
const vec3 BASE_HEIGHTS = vec3(60.0, 55.0, -30.0);

// A thin layer has lower billows.
float billow_scale() {
    return min(clouds.thickness / 900.0, 1.0);
}

// Added to the top, for what frays or is rounded off a rim.
float lift() {
    return mix(90.0, 50.0, billow_scale());
}

// How far the underside of a deck rises and falls.
vec3 deck_heights() {
    return mix(vec3(150.0, 60.0, -20.0), vec3(380.0, 130.0, -45.0), clouds.darkness);
}

// The heights above the base between which there can be cloud.
vec2 layer_bounds() {
    vec3 peak = vec3(BILLOW_PEAK * billow_scale());
    return vec2(-dot(abs(deck_heights()), peak),
                clouds.thickness + lift() + dot(FIRM_HEIGHTS, peak));
}

float height_at(vec3 p) {
    return clouds.eye_height + p.y + CURVATURE * dot(p.xz, p.xz);
}

struct column {
    float plan;   // high in the heart of a heap, whatever the cover
    float inside; // metres within a heap's outline
    float deck;   // 0 among heaps, 1 in a closed deck
};

column column_at(vec2 xz) {
    float plan = textureLod(plan_map, xz / ELEM_GPU_CLOUDS_TILE + clouds.plan_at_eye, 0.0).r;
    if (clouds.reads_map == 0)
        return column(plan, plan - clouds.threshold, clouds.deck);
    float cover = elem_weather_at(xz).r, at = cover * float(ELEM_GPU_CLOUDS_COVERS);
    int index = min(int(at), ELEM_GPU_CLOUDS_COVERS - 1);
    float threshold = mix(clouds.covers[index].from, clouds.covers[index].to, at - float(index));
    return column(plan, plan - threshold, smoothstep(ELEM_GPU_CLOUDS_DECK_FROM, 1.0, cover));
}

// The height of a heap's smooth top, and its slope.
vec2 heap_top(float inside) {
    float radius = max(1000.0, 0.5 * clouds.thickness); // at which it reaches the layer's top
    float x = inside / radius, rest = 1.0 - clamp(x, 0.0, 1.0);
    return clouds.thickness * vec2(1.0 - rest * rest + 2.0 * min(x, 0.0), 2.0 * rest / radius);
}

struct probe {
    float depth;  // the field
    float edge;   // the depth at which the cloud reaches its full density
    vec3 billows; // the texture's value in each octave, or 0 where it was left out
    column over;
};

// Billows much smaller than `blur` are left out. Below -margin the field turns smoothly into a
// bound on itself, which takes fewer lookups.
probe probe_at(vec3 p, float blur, float margin) {
    probe s = probe(0.0, 0.0, vec3(0.0), column_at(p.xz));
    float height = height_at(p), scale = billow_scale();
    // Rising tops are crisp. The base and the outskirts are evaporating, and fray.
    float firm = smoothstep(20.0, 330.0 * scale + 20.0, height) *
                 smoothstep(-100.0, 270.0, s.over.inside);
    s.edge = mix(140.0, 14.0, firm);
    vec3 kept = clamp(1.6 - blur / BILLOW_BLURS, 0.0, 1.0);
    vec3 on_top = scale * kept * mix(FRAYED_HEIGHTS, FIRM_HEIGHTS, firm);
    vec3 on_base = scale * kept * mix(BASE_HEIGHTS, deck_heights(), s.over.deck);
    vec2 top = heap_top(s.over.inside);
    // The depths below the top and above the base, with every billow at its peak until it is known.
    vec2 depths = vec2((top.x - height) * inversesqrt(1.0 + top.y * top.y) + lift(), height) +
                  vec2(dot(abs(on_top), vec3(BILLOW_PEAK)), dot(abs(on_base), vec3(BILLOW_PEAK)));
    float swirl = 0.0; // each octave bends the next, where the cloud frays
    for (int i = 0; i < ELEM_GPU_CLOUDS_OCTAVES; i++) {
        float needed = min(2.0 + min(depths.x, depths.y) / margin, 1.0);
        if (needed <= 0.0 || kept[i] == 0.0)
            break;
        vec2 heights = vec2(on_top[i], on_base[i]);
        vec3 at = (clouds.octaves[i] * vec4(p, 1.0)).xyz + swirl;
        float billow = textureLod(billow_map, at, 0.0).r;
        depths += needed * (heights * billow - abs(heights) * BILLOW_PEAK);
        s.billows[i] = billow * kept[i];
        swirl = 0.2 * (1.0 - firm) * billow;
    }
    // A sharp ridge where top meets base would fall between samples, and show them as slices.
    float ridge = max(60.0 - abs(depths.x - depths.y), 0.0);
    s.depth = min(depths.x, depths.y) - ridge * ridge / 240.0;
    return s;
}

// The mean of clamp(x, 0, 1) as x runs evenly from a to b.
float ramp_mean(float a, float b) {
    vec2 ends = vec2(a, b), ramp = clamp(ends, 0.0, 1.0);
    vec2 integral = ramp * (ends - 0.5 * ramp);
    return abs(b - a) < 0.01 ? 0.5 * (ramp.x + ramp.y)
                             : clamp((integral.y - integral.x) / (b - a), 0.0, 1.0);
}
