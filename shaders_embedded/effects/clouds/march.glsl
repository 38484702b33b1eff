#pragma once
#include "effects/clouds/sheet.glsl"

const float OPAQUE = 0.985; // this opacity counts as 1, so that even the sun is hidden

// A ray on its way through a layer.
struct walk {
    float shell;    // of the next sample
    float t;        // the distance of the last,
    vec2 sides;     // and its depths
    float spent;    // 0..1: the share of its steps that it has taken
};

// What a ray has met, as premultiplied radiance and opacity, and where it is.
struct gathered {
    vec4 all, front; // the second only as far as `near`
    vec2 reach;      // the distances of those two, times their opacities
    vec4 knots;      // the distances at which the opacity passes each of ELEM_GPU_CLOUD_KNOTS
    vec3 origin, direction;
    float near, far; // the scene's bounds
    float ground;    // the planet's distance
    vec2 span;       // through the layer in hand
    float through;   // the transmittance before that
    float sheet;     // how far it counts as a sheet
    vec2 weights;    // of the light of the sample in hand
    float end;       // of the march through it
    bearing lie;
};

// Each thread has its own. In registers it would spill on Intel's graphics.
shared gathered sums[64];
#define sum sums[gl_LocalInvocationIndex]

// Adds cloud that lies between two distances, and stops `weight` of the whole ray. Returns the weights of
// its light.
vec2 gather_opacity(float weight, vec2 span) {
    vec4 left = 1.003 - exp(-ELEM_GPU_CLOUD_KNOTS) - sum.all.a;
    vec4 crossings = mix(span.xxxx, span.yyyy, clamp(left / max(weight, 1e-9), 0.0, 1.0));
    sum.knots = mix(sum.knots, crossings, greaterThanEqual(left, vec4(0.0)));
    float before = weight * clamp((sum.near - span.x) / max(span.y - span.x, 1e-3), 0.0, 1.0);
    sum.all.a += weight;
    sum.front.a += before;
    sum.reach += vec2(weight, before) * (0.5 * (span.x + span.y));
    return vec2(weight, before);
}

void gather_light(vec3 radiance, vec2 weights) {
    sum.all.rgb += weights.x * radiance;
    sum.front.rgb += weights.y * radiance;
}

vec3 point_at(float t) {
    return sum.origin + t * sum.direction;
}

// Where a ray is below a height, as an interval that is empty if it never is.
vec2 span_below(float level) {
    float a = clouds.curvature, b = dot(up_at(sum.origin), sum.direction), c = height_at(sum.origin) - level;
    float discriminant = b * b - 4.0 * a * c;
    if (discriminant <= 0.0)
        return vec2(0.0);
    float q = -0.5 * (b + (b < 0.0 ? -1.0 : 1.0) * sqrt(discriminant)); // does not cancel
    return vec2(min(q / a, c / q), max(q / a, c / q));
}

// A ray's stretch through the layer on its way down, or up. One that only dips in counts as down.
vec2 span_in_layer(bool down) {
    vec2 span = span_below(layer.highest);
    vec2 under = span_below(layer.lowest);
    if (under.x == under.y)
        return down ? span : vec2(0.0);
    return down ? vec2(span.x, under.x) : vec2(under.y, span.y);
}

// Samples lie on shells around the eye, ever further apart, and a stride through clear air lands
// on a shell again. So where a cloud is sampled does not depend on what the ray passed before it,
// which would make it sparkle as it moves.
float shell_distance(float shell) {
    return (exp(shell * clouds.growth) - 1.0) * (clouds.first_gap / clouds.growth);
}

float shell_at(float t) {
    return log(1.0 + t * clouds.growth / clouds.first_gap) / clouds.growth;
}

// Takes one step and returns its optical depth. If that is above 0, the step enters the cloud at
// `at.x`, and its light leaves from `at.y`, where the cloud is `s`. Inside a cloud, the next step is
// longer by `haste` shells.
float advance(inout walk w, float haste, out probe s, out vec2 at) {
    float t = shell_distance(w.shell), gap = clouds.first_gap + clouds.growth * t;
    float blur = t * clouds.ray_width, stride = w.spent > 0.0 ? t - w.t : 0.0;
    s = probe_at(point_at(t), blur, gap);
    // An outline spreads until it is no sharper than the rays are dense: a heap's mostly inward.
    float spread = mix(0.3, 1.0, s.over.deck) * blur;
    s.edge += 2.0 * blur;
    s.depth += spread;
    s.sides += spread;
    float before = depth_between(w.sides);
    float tau = layer.extinction * stride * ramp_mean(before / s.edge, s.depth / s.edge);
    // That is about a free path past where the step enters the cloud.
    float entry = before < 0.0 && s.depth > 0.0 ? before / (before - s.depth) : 0.0;
    float share = mix(entry, 1.0, 1.0 / (2.0 + 0.5 * tau));
    at = t - stride * (1.0 - vec2(entry, share));
    // Billows make the field steeper than a true distance near a surface. A host's map may have
    // edges of which it gives no warning at all.
    float clear = max(max(-0.35 * s.depth / mix(1.0, 0.2 + 0.8 * layer.billow_scale, s.over.deck), -0.8 * s.depth - 60.0), 0.0);
    float gentle = 0.6 * layer.billow_scale * (1.0 + layer.darkness); // a base's slope
    clear = max(clear, -s.sides.y / (max(dot(up_at(point_at(t)), sum.direction), 0.0) + gentle));
    if (layer.reads_map != 0)
        clear = min(clear, 150.0 + 0.02 * t);
    float shells = clear / (gap + clouds.growth * clear);
    shells = max(shells, 1.0 + 30.0 * max(w.spent - 0.7, 0.0)); // hurry if steps are running out
    w.shell = s.depth > 0.0 ? w.shell + shells + haste * min(s.depth / 20.0, 1.0)
                            : floor(w.shell + shells);
    w.t = t;
    w.spent += 1.0 / clouds.steps;
    vec2 sides = mix(w.sides, s.sides, share);
    w.sides = s.sides;
    s.sides = sides;
    s.depth = mix(before, s.depth, share);
    return tau;
}

// Gathers the layer's heaps as far as sum.end. Returns their opacity, and the
// distance that it got to.
vec2 march() {
    walk w = walk(floor(shell_at(sum.span.x)), 0.0, vec2(0.0), 0.0);
    float opacity = 0.0;
    while (opacity < OPAQUE) {
        // Neighbouring rays each find their next cloud first, and are then lit in step.
        probe s = probe(0.0, 1.0, vec2(0.0), 0.0, vec3(0.0), column(0.0, 0.0, 0.0, 0.0));
        vec2 at = vec2(0.0);
        float tau = 0.0;
        while (tau == 0.0 && w.spent < 1.0 && w.t < sum.end)
            tau = advance(w, clouds.haste * opacity * opacity, s, at);
        if (tau == 0.0)
            break;
        // Only what lies in the span counts, or a step would pop as an end moves past it.
        vec2 part = clamp(vec2(at.x, w.t), sum.span.x, sum.end);
        tau *= (part.y - part.x) / max(w.t - at.x, 1e-6);
        float weight = (1.0 - opacity) * (1.0 - exp(-tau));
        opacity += weight;
        sum.weights = gather_opacity(sum.through * (1.0 - sum.sheet) * weight, part);
        float to_sun = is_buried(s) ? 0.0 : depth_to_sun(point_at(at.y), s, at.y * clouds.ray_width);
        float closed = closed_share(s);
        gather_light(flash_radiance(point_at(at.y), s), sum.weights);
        vec3 sun = sun_at(point_at(at.y));
        if (closed < 1.0)
            gather_light(heap_radiance(sun, s, to_sun, sum.lie), (1.0 - closed) * sum.weights);
        if (closed > 0.0)
            gather_light(closed_radiance(sun, s, to_sun, sum.lie), closed * sum.weights);
    }
    return vec2(min(opacity / OPAQUE, 1.0), min(w.t, sum.end));
}

float middle_of(vec2 span) {
    return min(0.5 * (span.x + span.y), span.x + 30e3);
}

void cross_layer() {
    float entry = sum.span.x, cover = cover_at(point_at(entry), entry * clouds.ray_width);
    if (cover != layer.cover && layer.reads_map == 0) {
        layer.cover = cover;
        layer.threshold = threshold_for(cover);
        layer.deck = smoothstep(ELEM_GPU_CLOUDS_DECK_FROM, 1.0, cover);
    }
    sum.lie = bearing_at(point_at(middle_of(sum.span)), sum.direction);
    vec2 widths = vec2(1.0, 2.4) * clouds.sheet_width * (1.0 + layer.towering);
    sum.sheet = max(smoothstep(widths.x, widths.y, entry * clouds.ray_width), float(stored_layer.is_cirrus));
    sum.through = 1.0 - sum.all.a;
    sum.end = min(min(sum.span.y, sum.far), 1.5 * widths.y / max(clouds.ray_width, 1e-9));
    vec2 met = sum.sheet < 1.0 ? march() : vec2(0.0);
    // The sheet also stands for what the march did not get to.
    vec2 span = sum.span;
    float rest = met.y < sum.far ? 1.0 - exp(-max(span.y - met.y, 0.0) / 20e3) : 0.0;
    float share = mix((1.0 - met.x) * rest, 1.0, sum.sheet), middle = middle_of(span);
    if (share > 0.0) {
        // A ray that runs level under a deck must not see its top.
        bool from_above = height_at(point_at(span.x)) > layer.base + 0.5 * layer.thickness;
        sum.lie.rise = from_above ? -abs(sum.lie.rise) : abs(sum.lie.rise);
        vec4 seen = sheet_at(point_at(middle), middle * clouds.ray_width, span.y - span.x, sum.lie);
        span.x = mix(min(met.y, span.y), span.x, sum.sheet);
        gather_light(seen.rgb, gather_opacity(sum.through * share * seen.a, vec2(span.x, max(span.x, middle))));
    }
}

// Gathers the clouds along a ray as far as `far`, before any haze. It crosses the layers from the highest
// down and then, since the planet is round, from the lowest up.
void clouds_along(vec3 origin, vec3 direction, float near, float far) {
    sum = gathered(vec4(0.0), vec4(0.0), vec2(0.0), vec4(0.0), origin, direction, near, far, 1e9, vec2(0.0), 1.0, 0.0, vec2(0.0), 0.0, bearing(0.0, 0.0, 0.0));
    float ground = span_below(min(clouds.layers[0].lowest, min(height_at(origin), 0.0)) - 1.0).x;
    if (ground > 0.0)
        sum.ground = ground;
    for (int leg = -clouds.layer_count; leg < clouds.layer_count; leg++) {
        layer_index = leg < 0 ? -1 - leg : leg;
        layer = stored_layer;
        sum.span = clamp(span_in_layer(leg < 0), 0.0, sum.ground);
        if (sum.span.x < min(sum.span.y, sum.far) && sum.all.a < OPAQUE)
            cross_layer();
    }
    // The grey air under a deck hides the clear sky's horizon, and its sunlit ground.
    float veil = clouds.overcast * (1.0 - smoothstep(0.04, 0.2, sum.direction.y)) * (1.0 - sum.all.a);
    if (veil > 0.0 && sum.far > 1e8 && sum.all.a < OPAQUE)
        gather_light(clouds.grey, gather_opacity(veil, max(sum.knots.w, sum.near < 1e8 ? max(sum.near, 5e4) : 5e4) * vec2(1.01, 1.1)));
}
