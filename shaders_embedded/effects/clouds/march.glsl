#pragma once
#include "world/sky.glsl"
#include "effects/clouds/light.glsl"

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
    float floor_level = min(-clouds.base_height, height_at(origin) - 1.0);
    float ground = span_below(origin, direction, floor_level).x;
    if (under.x > 0.0)
        span.y = under.x;
    else if (under.y > 0.0)
        span.x = ground > 0.0 ? FARTHEST : under.y;
    return clamp(span, 0.0, FARTHEST);
}

// Samples lie on shells around the eye, ever further apart, and a stride through clear air lands
// on a shell again. So where a cloud is sampled does not depend on what the ray passed before it,
// which would make it sparkle as it moves.
const float FIRST_GAP = 10.0;

float shell_growth() {
    return 1.6 * clouds.ray_width + 3e-4;
}

float shell_distance(float shell) {
    return (exp(shell * shell_growth()) - 1.0) * (FIRST_GAP / shell_growth());
}

float shell_at(float t) {
    return log(1.0 + t * shell_growth() / FIRST_GAP) / shell_growth();
}

// A ray on its way through the layer.
struct walk {
    float shell;    // of the next sample
    float t, depth; // the distance and the field at the last
    float spent;    // 0..1: the share of its steps that it has taken
};

// Takes one step and returns its optical depth. If that is above 0, its light leaves from `at`,
// where the cloud is `s`. Inside a cloud, the next step is longer by `haste` shells.
float advance(inout walk w, vec3 origin, vec3 direction, float haste, out probe s, out float at) {
    float t = shell_distance(w.shell), gap = FIRST_GAP + shell_growth() * t;
    float blur = t * clouds.ray_width, stride = w.spent > 0.0 ? t - w.t : 0.0;
    s = probe_at(origin + t * direction, blur, gap);
    // An outline spreads, mostly inward, until it is no sharper than the rays are dense.
    s.edge += 2.0 * blur;
    s.depth += 0.3 * blur;
    float before = w.depth;
    float tau = clouds.extinction * stride * ramp_mean(before / s.edge, s.depth / s.edge);
    // That is about a free path past where the step enters the cloud.
    float entry = before < 0.0 && s.depth > 0.0 ? before / (before - s.depth) : 0.0;
    float share = mix(entry, 1.0, 1.0 / (2.0 + 0.5 * tau));
    at = t - stride * (1.0 - share);
    // Billows make the field steeper than a true distance near a surface. A host's map may have
    // edges of which it gives no warning at all.
    float clear = max(max(-0.35 * s.depth, -0.8 * s.depth - 60.0), 0.0);
    if (clouds.reads_map != 0)
        clear = min(clear, 150.0 + 0.02 * t);
    float shells = clear / (gap + shell_growth() * clear);
    shells = max(shells, 1.0 + 30.0 * max(w.spent - 0.7, 0.0)); // hurry if steps are running out
    w.shell = s.depth > 0.0 ? w.shell + shells + haste * min(s.depth / 20.0, 1.0)
                            : floor(w.shell + shells);
    w.t = t;
    w.depth = s.depth;
    w.spent += 1.0 / clouds.steps;
    s.depth = mix(before, s.depth, share);
    return tau;
}

// The clouds along a ray, before any haze, as premultiplied radiance and opacity. `reach` is their
// mean distance.
vec4 march(vec3 origin, vec3 direction, out float reach) {
    vec2 span = span_in_layer(origin, direction), lobes = lobes_along(direction);
    // A shell's room at each end holds the spread outline.
    walk w = walk(max(floor(shell_at(span.x)) - 1.0, 0.0), 0.0, 0.0, 0.0);
    float end = span.x < span.y ? span.y * (1.0 + shell_growth()) : 0.0;
    vec4 sum = vec4(0.0);
    reach = 0.0;
    while (sum.a < OPAQUE) {
        // Neighbouring rays each find their next cloud first, and are then lit in step.
        probe s = probe(0.0, 1.0, vec3(0.0), column(0.0, 0.0, 0.0));
        float tau = 0.0, at = 0.0;
        while (tau == 0.0 && w.spent < 1.0 && w.t < end)
            tau = advance(w, origin, direction, 2.5 * sum.a * sum.a, s, at);
        if (tau == 0.0)
            break;
        float weight = (1.0 - sum.a) * (1.0 - exp(-tau));
        vec3 radiance = radiance_at(origin + at * direction, s, at * clouds.ray_width, lobes);
        sum += weight * vec4(radiance, 1.0);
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
    float deck = clouds.deck, clarity = exp(-reach / mix(24000.0, 16000.0, deck));
    vec3 grey = clouds.deck_color + 0.15 * clouds.flash;
    // The air before a near cloud is partly in its shade, and lacks the glare around the sun.
    vec3 above_horizon = vec3(direction.x, max(direction.y, 0.03), direction.z);
    vec3 haze = mix(elem_clear_sky(above_horizon, 0.06 + 0.6 * clarity * clarity), grey, deck);
    cloud.rgb = mix(haze * cloud.a, cloud.rgb, clarity);
    cloud *= 1.0 - smoothstep(0.5 * FARTHEST, FARTHEST, reach);
    // The grey air under a deck hides the clear sky's horizon, and its sunlit ground.
    float under = clamp(1.0 - clouds.eye_height / clouds.thickness, 0.0, 1.0);
    float veil = deck * under * (1.0 - smoothstep(0.04, 0.2, direction.y));
    cloud += (1.0 - cloud.a) * vec4(grey, 1.0) * veil;
    return clamp(vec4(cloud.rgb, 1.0 - cloud.a), 0.0, 16384.0);
}
