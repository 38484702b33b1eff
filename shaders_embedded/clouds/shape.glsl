#pragma once
#include "common/weather.glsl"
#include "clouds/uniforms.h"

// A cloud is where a field, roughly the depth below its surface in metres, is positive. So a ray
// can stride through clear air, and find a surface between two samples with no need of jitter.

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_clouds clouds;
};
layout(binding = 0) uniform sampler2D plan_map; // the depth inside a heap's outline, from above
layout(binding = 1) uniform sampler3D billow_map;

const float CURVATURE = 0.5 / 6.36e6; // the ground falls by this times the distance squared
const float HEAP_RADIUS = 1100.0;     // at which a heap reaches the layer's top
const float BILLOW_PEAK = 0.44;       // the billow texture's greatest value
const vec3 BILLOW_HEIGHTS = vec3(400.0, 105.0, 24.0);

// A thin layer has lower billows.
float billow_scale() {
    return min(clouds.layer.y / 900.0, 1.0);
}

// How far the underside of a deck rises and falls, as a share of the billows' height.
float deck_relief() {
    return mix(0.35, 0.9, clouds.layer.w);
}

// The heights above the base between which there can be cloud.
vec2 layer_bounds() {
    float reach = 230.0 * billow_scale();
    return vec2(-reach * deck_relief(), clouds.layer.y + reach);
}

float height_at(vec3 p) {
    return clouds.layer.x + p.y + CURVATURE * dot(p.xz, p.xz);
}

float threshold_at(int index) {
    return clouds.thresholds[index >> 2][index & 3];
}

struct column {
    float inside; // metres within a heap's outline
    float deck;   // 0 among heaps, 1 in a closed deck
};

column column_at(vec2 xz) {
    float plan = textureLod(plan_map, xz / ELEM_GPU_CLOUDS_TILE + clouds.plan.xy, 0.0).r;
    if (clouds.plan.z >= 0.0)
        return column(plan - clouds.plan.w, clouds.sun.w);
    float cover = elem_weather_at(xz).r, at = cover * float(ELEM_GPU_CLOUDS_COVERS);
    int index = min(int(at), ELEM_GPU_CLOUDS_COVERS - 1);
    return column(plan - mix(threshold_at(index), threshold_at(index + 1), at - float(index)),
                  smoothstep(ELEM_GPU_CLOUDS_DECK_FROM, 1.0, cover));
}

// The height of a heap's smooth top, and its slope.
vec2 dome(float inside) {
    float x = inside / HEAP_RADIUS, rest = 1.0 - clamp(x, 0.0, 1.0);
    return clouds.layer.y * vec2(1.0 - rest * rest + 2.0 * min(x, 0.0), 2.0 * rest / HEAP_RADIUS);
}

float billow_at(vec3 p, int octave) {
    return textureLod(billow_map, (clouds.octaves[octave] * vec4(p, 1.0)).xyz, 0.0).r;
}

struct probe {
    float depth;  // the field
    float billow; // the billows' part in it, before scaling
    column over;
};

// Billows much smaller than `blur` are left out. Where the field is surely below -margin, the result
// is only a bound on it, which takes fewer lookups.
probe probe_at(vec3 p, float blur, float margin) {
    probe s = probe(0.0, 0.0, column_at(p.xz));
    float height = height_at(p), scale = billow_scale();
    vec2 top = dome(s.over.inside);
    vec2 smooth_depth = vec2((top.x - height) * inversesqrt(1.0 + top.y * top.y), height);
    vec2 relief = scale * vec2(1.0, mix(0.13, deck_relief(), s.over.deck));
    vec3 heights = BILLOW_HEIGHTS * clamp(vec3(2.0, 1.6, 1.6) - blur / vec3(1e9, 130.0, 30.0), 0.0, 1.0);
    float unknown = BILLOW_PEAK * (heights.x + heights.y + heights.z);
    for (int octave = 0; octave <= ELEM_GPU_CLOUDS_OCTAVES; octave++) {
        vec2 both = smooth_depth + relief * (s.billow + unknown);
        s.depth = min(both.x, both.y);
        if (octave == ELEM_GPU_CLOUDS_OCTAVES || s.depth < -margin || heights[octave] == 0.0)
            break;
        s.billow += heights[octave] * billow_at(p, octave);
        unknown -= heights[octave] * BILLOW_PEAK;
    }
    return s;
}

// The depth over which a cloud reaches its full density: crisp at the top, frayed at the base.
float edge_width(float height) {
    return mix(90.0, 14.0, smoothstep(0.0, 300.0, height));
}

// The mean of clamp(x, 0, 1) as x runs evenly from a to b.
float ramp_mean(float a, float b) {
    vec2 ends = vec2(a, b), ramp = clamp(ends, 0.0, 1.0);
    vec2 integral = ramp * (ends - 0.5 * ramp);
    return abs(b - a) < 0.01 ? 0.5 * (ramp.x + ramp.y)
                             : clamp((integral.y - integral.x) / (b - a), 0.0, 1.0);
}
