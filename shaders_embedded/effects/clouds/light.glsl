#pragma once
#include "effects/clouds/shape.glsl"

// The optical depth toward the main light, through a cone that widens with each sample.
float depth_to_sun(vec3 p, probe s, float blur) {
    float sum = 0.0, t = 0.0, stride = max(26.0, 0.8 * blur), depth = s.depth;
    for (int i = 0; i < 5 && sum * clouds.extinction < 100.0; i++) {
        t += stride;
        vec3 at = p + t * elem_frame.light.direction;
        float next = probe_at(at, max(blur, 0.3 * t), stride).depth, width = s.edge + 0.2 * t;
        sum += stride * ramp_mean(depth / width, next / width);
        depth = next;
        stride *= 2.55;
    }
    return min(sum * clouds.extinction, 100.0);
}

// Henyey-Greenstein, times 4 pi.
float phase(float cosine, float g) {
    float x = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) * inversesqrt(x) / x;
}

// The strengths, toward the eye, of light scattered once and a few times.
vec2 lobes_along(vec3 direction) {
    float cosine = dot(direction, elem_frame.light.direction);
    return vec2(0.14 + 0.05 * phase(cosine, 0.8), 0.11 + 0.11 * phase(cosine, 0.4));
}

// Sky and sun on a heap. `beam` is the share of the sun that is still directed.
vec3 heap_radiance(probe s, float height, float tau, float beam) {
    float above = clouds.extinction * max(heap_top(s.over.inside).x - height, 0.0);
    float underside = 1.0 - smoothstep(0.0, 220.0, height);
    float open = 1.0 / (1.0 + 0.05 * above * underside);
    // On top the creases are in shade. Underneath, what hangs lowest is darkest.
    vec3 creases = mix(vec3(0.5, 0.6, 0.3), vec3(-0.6, -0.6, -0.1),
                       underside * smoothstep(0.0, 15.0, above));
    float diffused = 0.15 / (1.0 + 0.06 * tau);
    vec3 sky = clouds.sky * vec3(0.9, 1.04, 1.0); // or warm sun and blue sky add up to mauve
    vec3 radiance = clouds.sun * (beam + diffused) * mix(0.4, 1.0, open) +
                    sky * mix(0.48, 0.68, open) + clouds.ground * underside;
    return radiance * exp2(dot(s.billows, creases) - 1.5 * clouds.darkness);
}

// How far a deck's underside hangs below its mean, about -0.4..0.4.
float sag(probe s) {
    return dot(s.billows, vec3(1.0, 0.4, -0.04));
}

// A deck glows with the light that has diffused through it, most where it is thin.
vec3 deck_radiance(probe s, float beam) {
    // A low sun shines in under a deck only while it has gaps.
    float open = (1.0 - smoothstep(0.9, 1.0, s.over.deck)) * exp2(-3.0 * clouds.darkness);
    float thin = 1.0 - smoothstep(-800.0, 600.0, s.over.plan);
    return clouds.deck_color * exp2(thin - 0.55 - sag(s) * mix(1.0, 2.4, clouds.darkness)) +
           clouds.sun * (0.3 * beam * open);
}

vec3 flash_radiance(vec3 p, probe s) {
    vec3 away = (p - clouds.flash_at) / 700.0;
    float falloff = inversesqrt(1.0 + dot(away, away));
    return clouds.flash * (0.15 + 4.5 * falloff * falloff * falloff) * exp2(-3.6 * sag(s));
}

// The radiance that a point of cloud sends toward the eye.
vec3 radiance_at(vec3 p, probe s, float blur, vec2 lobes) {
    float height = height_at(p);
    float under_deck = s.over.deck * (1.0 - smoothstep(0.7, 1.0, height / clouds.thickness));
    float tau = under_deck < 1.0 ? depth_to_sun(p, s, blur) : 100.0;
    // Each order of scattering reaches deeper and is less directed (Wrenninge et al. 2013).
    float beam = dot(lobes, exp(-tau * vec2(1.0, 0.25)));
    return mix(heap_radiance(s, height, tau, beam), deck_radiance(s, beam), under_deck) +
           flash_radiance(p, s);
}
