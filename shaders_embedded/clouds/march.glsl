#pragma once
#include "common/environment.glsl"
#include "clouds/light.glsl"

const float FARTHEST = 70000.0; // by here the haze has taken every cloud
const float OPAQUE = 0.985;     // this opacity counts as 1, so that even the sun is hidden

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

// A ray on its way through the layer.
struct walk {
    float t, stride; // the next sample, and how far it is from the last
    float depth;     // the field at the last
    float spent;     // 0..1: the share of its steps that it has taken
};

// Takes one step and returns its optical depth. If that is above 0, its light leaves from `at`,
// where the cloud is `s`.
float advance(inout walk w, vec3 origin, vec3 direction, float pace, out probe s, out float at) {
    float blur = w.t * clouds.grid.z;
    // A ray that is running out of steps takes longer ones.
    float least = pace * (9.0 + 1.3 * blur) * (1.0 + 12.0 * w.spent * w.spent * w.spent);
    s = probe_at(origin + w.t * direction, blur, least);
    s.edge += 2.5 * blur; // so that an outline is never sharper than the rays are dense
    float before = w.depth;
    float tau = clouds.layer.z * w.stride * ramp_mean(before / s.edge, s.depth / s.edge);
    // That is about a free path past where the step enters the cloud.
    float entry = before < 0.0 && s.depth > 0.0 ? before / (before - s.depth) : 0.0;
    float share = mix(entry, 1.0, 1.0 / (2.0 + 0.5 * tau));
    at = w.t - w.stride * (1.0 - share);
    // A host's map may have edges of which the field gives no warning.
    float most = clouds.plan.z < 0.0 ? 150.0 + 0.02 * w.t : FARTHEST;
    w.depth = s.depth;
    w.stride = max(least, min(-0.7 * s.depth, most));
    w.t += w.stride;
    w.spent += 1.0 / clouds.grid.w;
    s.depth = mix(before, s.depth, share);
    return tau;
}

bool goes_on(walk w, float end) {
    return w.spent < 1.0 && w.t - w.stride < end;
}

// The clouds along a ray, before any haze, as premultiplied radiance and opacity. `reach` is their
// mean distance.
vec4 march(vec3 origin, vec3 direction, out float reach) {
    vec2 span = span_in_layer(origin, direction), lobes = lobes_along(direction);
    walk w = walk(span.x, 0.0, 0.0, 0.0);
    vec4 sum = vec4(0.0);
    reach = 0.0;
    while (sum.a < OPAQUE) {
        // Neighbouring rays each find their next cloud first, and are then lit in step.
        probe s;
        float tau = 0.0, at;
        while (tau == 0.0 && goes_on(w, span.y))
            tau = advance(w, origin, direction, 1.0 + 1.5 * sum.a, s, at);
        if (tau == 0.0)
            break;
        float weight = (1.0 - sum.a) * (1.0 - exp(-tau));
        sum += weight * vec4(radiance_at(origin + at * direction, s, at * clouds.grid.z, lobes), 1.0);
        reach += weight * at;
    }
    reach /= max(sum.a, 1e-6);
    return sum.a < OPAQUE ? sum / OPAQUE : vec4(sum.rgb / sum.a, 1.0);
}

// What the layer does to the sky along a ray: what is seen is sky * a + rgb.
vec4 clouds_along(vec3 origin, vec3 direction) {
    float reach;
    vec4 cloud = march(origin, direction, reach);
    // Far clouds take on the sky's colour, yet hide sun and stars until they have all but vanished.
    float deck = clouds.sun.w;
    vec3 haze = mix(elem_hemisphere(1.0), clouds.deck.rgb, deck);
    cloud.rgb = mix(haze * cloud.a, cloud.rgb, exp(-reach / mix(32000.0, 16000.0, deck)));
    cloud *= 1.0 - smoothstep(0.5 * FARTHEST, FARTHEST, reach);
    // The grey air under a deck hides the clear sky's horizon, and its sunlit ground.
    float under = clamp(-clouds.layer.x / clouds.layer.y + 1.0, 0.0, 1.0);
    float veil = deck * under * (1.0 - smoothstep(0.04, 0.2, direction.y));
    cloud += (1.0 - cloud.a) * vec4(clouds.deck.rgb, 1.0) * veil;
    return clamp(vec4(cloud.rgb, 1.0 - cloud.a), 0.0, 16384.0);
}
