#pragma once
#include "clouds/shape.glsl"

const float FARTHEST = 70000.0; // by here the haze has taken every cloud
const float OPAQUE = 0.01;      // less transmittance counts as none, so that the sun is hidden

// Where a ray is below a height, as an interval that is empty if it never is.
vec2 span_below(vec3 origin, vec3 direction, float level) {
    float a = max(CURVATURE * dot(direction.xz, direction.xz), 1e-14);
    float b = direction.y + 2.0 * CURVATURE * dot(origin.xz, direction.xz);
    float c = height_at(origin) - level, discriminant = b * b - 4.0 * a * c;
    if (discriminant <= 0.0)
        return vec2(0.0);
    float q = -0.5 * (b + (b < 0.0 ? -1.0 : 1.0) * sqrt(discriminant)); // does not cancel
    return vec2(min(q / a, c / q), max(q / a, c / q));
}

// A ray's first stretch through the layer.
vec2 span_in_layer(vec3 origin, vec3 direction) {
    vec2 bounds = layer_bounds();
    vec2 span = span_below(origin, direction, bounds.y);
    vec2 under = span_below(origin, direction, bounds.x);
    float ground = span_below(origin, direction, min(-clouds.sky.w, height_at(origin) - 1.0)).x;
    if (under.x > 0.0)
        span.y = under.x;
    else if (under.y > 0.0)
        span.x = ground > 0.0 ? FARTHEST : under.y;
    return clamp(span, 0.0, FARTHEST);
}

// The optical depth toward the main light, through a cone that widens with each sample.
float depth_to_sun(vec3 p, float depth, float blur) {
    float sum = 0.0, t = 0.0, stride = 22.0 + 0.5 * blur, edge = edge_width(height_at(p));
    for (int i = 0; i < 6 && sum * clouds.layer.z < 60.0; i++) {
        t += stride;
        float width = edge + 0.2 * t;
        float next = probe_at(p + t * elem_frame.light.direction.xyz, max(blur, 0.3 * t), 1e9).depth;
        sum += stride * ramp_mean(depth / width, next / width);
        depth = next;
        stride *= 2.1;
    }
    return sum * clouds.layer.z;
}

// Henyey-Greenstein, times 4 pi.
float phase(float cosine, float g) {
    float x = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) * inversesqrt(x) / x;
}

// The radiance that a point of cloud sends toward the eye.
vec3 radiance_at(vec3 p, probe s, float blur, vec2 lobes) {
    float height = height_at(p), darkness = clouds.layer.w;
    float tau = depth_to_sun(p, s.depth, blur);
    // Each order of scattering reaches deeper and is less directed (Wrenninge et al. 2013).
    float direct = lobes.x * exp(-tau) + lobes.y * exp(-0.22 * tau) + 0.3 / (1.0 + 0.09 * tau);
    float top = max(dome(s.over.inside).x, 0.0);
    float above = clouds.layer.z * max(top - height, 0.0);
    float open = clamp(0.75 + s.billow / 500.0, 0.3, 1.0);
    float underside = 1.0 - smoothstep(0.0, 160.0, height);
    float shade = 1.0 / (1.0 + 0.07 * above * underside);
    vec3 heap = clouds.sun.rgb * direct * mix(1.0, shade, 0.6) +
                clouds.sky.rgb * open * mix(0.45, 1.0, shade);
    heap *= mix(1.0, 0.35, darkness);

    float thin = 1.0 - smoothstep(0.0, 1500.0, s.over.inside);
    float lit = exp2(0.9 * thin - 0.3 - s.billow * mix(0.003, 0.006, darkness));
    vec3 deck = clouds.deck.rgb * lit + clouds.sun.rgb * (lobes.x * exp(-tau) + lobes.y * exp(-0.22 * tau)) * 0.3;
    vec3 radiance = mix(heap, deck, s.over.deck * (1.0 - smoothstep(0.7, 1.0, height / clouds.layer.y)));
    if (clouds.flash.w != 0.0) {
        vec3 d = (p - clouds.flash_at.xyz) / 900.0;
        float falloff = 1.0 / (1.0 + dot(d, d));
        radiance += clouds.flash.rgb * (0.15 + 9.0 * falloff * sqrt(falloff)) * exp2(-s.billow * 0.009);
    }
    return radiance;
}

// The clouds along a ray, before any haze: what is seen is sky * a + rgb. `distance` is the mean
// distance of what they hide.
vec4 march(vec3 origin, vec3 direction, out float distance) {
    vec2 span = span_in_layer(origin, direction);
    float cosine = dot(direction, elem_frame.light.direction.xyz);
    vec2 lobes = vec2(0.12 * phase(cosine, 0.8) + 0.1, 0.3 * phase(cosine, 0.35) + 0.3);
    vec3 sum = vec3(0.0);
    float transmittance = 1.0, t = span.x, stride = 0.0, before = 0.0, steps = clouds.grid.w;
    distance = 0.0;
    for (float i = 0.0; i < steps && t - stride < span.y && transmittance > OPAQUE;) {
        // Rays of one group find their next cloud first, and are then lit together.
        probe s;
        float blur, tau = 0.0, at, from;
        for (; i < steps && t - stride < span.y && tau == 0.0; i++) {
            blur = t * clouds.grid.z;
            float late = i / steps; // a ray that is running out of steps takes longer ones
            float least = (9.0 + 1.3 * blur) * (1.0 + 12.0 * late * late * late);
            vec3 p = origin + t * direction;
            s = probe_at(p, blur, least);
            float edge = edge_width(height_at(p)) + 0.7 * blur;
            tau = clouds.layer.z * stride * ramp_mean(before / edge, s.depth / edge);
            // Light leaves from about a free path past where the step enters the cloud.
            float entry = before < 0.0 && s.depth > 0.0 ? before / (before - s.depth) : 0.0;
            float share = mix(entry, 1.0, 1.0 / (2.0 + 0.5 * tau));
            at = t - stride * (1.0 - share);
            from = mix(before, s.depth, share);
            before = s.depth;
            stride = max(least * (2.0 - transmittance), -0.7 * s.depth);
            t += stride;
        }
        if (tau == 0.0)
            break;
        s.depth = from;
        float weight = transmittance * (1.0 - exp(-tau));
        sum += weight * radiance_at(origin + at * direction, s, blur, lobes);
        distance += weight * at;
        transmittance -= weight;
    }
    float opacity = max(1.0 - transmittance, 1e-6), kept = min((1.0 - transmittance) / (1.0 - OPAQUE), 1.0);
    distance /= opacity;
    return vec4(sum * (kept / opacity), 1.0 - kept);
}

// Under a deck the haze is grey, and hides the clear sky's horizon.
vec4 deck_haze(vec4 seen, float distance, float rise) {
    float reach = mix(distance, min(clouds.sky.w / max(rise, 1e-3), FARTHEST), seen.a);
    float haze = clouds.sun.w * (1.0 - exp(-reach / 14000.0) * (1.0 - smoothstep(0.5, 1.0, reach / FARTHEST)));
    return mix(seen, vec4(clouds.deck.rgb, 0.0), haze);
}

// Far clouds give way to the sky behind them.
vec4 fade(vec4 seen, float distance) {
    return mix(vec4(0.0, 0.0, 0.0, 1.0), seen,
               mix(exp(-distance / 30000.0), 1.0, clouds.sun.w) * (1.0 - smoothstep(0.6, 1.0, distance / FARTHEST)));
}
