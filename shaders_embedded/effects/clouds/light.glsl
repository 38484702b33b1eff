#pragma once
#include "effects/clouds/shape.glsl"

// How a ray lies to the main light and to the layer in hand.
struct bearing {
    float cosine; // of the ray from the main light
    float rise;  // the cosine of the ray from the vertical
    float sine;  // of the main light's elevation
};

// Henyey-Greenstein, times 4 pi.
float phase(float cosine, float g) {
    float x = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) * inversesqrt(x) / x;
}

// Of the beam, and of light that has been turned only slightly.
vec2 phases(bearing b) {
    return vec2(phase(b.cosine, 0.85), phase(b.cosine, 0.66));
}

bearing bearing_at(vec3 p, vec3 direction) {
    vec3 up = up_at(p), toward = elem_frame.light.direction;
    float cosine = dot(direction, toward), sine = dot(up, toward);
    return bearing(cosine, dot(up, direction), sine);
}

// The ambient light over the layer is known above the eye. Far away the day is older or younger.
vec3 sky_at(bearing b) {
    float daylight = max(b.sine + 0.15, 0.01) / max(elem_frame.light.direction.y + 0.15, 0.01);
    return stored_layer.sky * min(daylight, 1.5);
}

vec3 light_from_below(bearing b) {
    float daylight = max(b.sine + 0.1, 0.01) / max(elem_frame.light.direction.y + 0.1, 0.01);
    return stored_layer.below * min(daylight, 1.5);
}

// The transmittance of a standard atmosphere toward a sun of this sine, with Rozenberg's (1966) air
// mass. A ray that dips crosses its lowest air twice.
vec3 air_toward_sun(float height, float sine) {
    float mass = exp(-height / 7000.0) / (abs(sine) + 0.025 * exp(-11.0 * abs(sine)));
    float lowest = height - 0.25 * sine * sine / clouds.curvature;
    if (sine < 0.0)
        mass = 80.0 * exp(-max(lowest, 0.0) / 7000.0) - mass + max(-lowest, 0.0) / 10.0;
    return exp(-mass * vec3(0.075, 0.13, 0.26));
}

// The main light is known above the eye. Far away it stands higher or lower.
vec3 sun_at(vec3 p) {
    float height = height_at(p), level = clamp((height - layer.base) / stored_layer.tower_height, 0.0, 1.0);
    vec3 sun = mix(stored_layer.sun_on_base, stored_layer.sun_on_top, level);
    float sine = dot(up_at(p), elem_frame.light.direction);
    float far = clouds.has_air * smoothstep(0.004, 0.03, abs(sine - elem_frame.light.direction.y));
    if (far > 0.0)
        sun = mix(sun, clouds.sun_in_space * stored_layer.beam * air_toward_sun(max(height, 0.0), sine), far);
    return sun;
}

// The optical depth toward the main light, through a cone that widens with each sample. Past the
// last, a deck is taken to be level.
float depth_to_sun(vec3 p, probe s, float blur) {
    float sum = 0.0, t = 0.0, stride = max(32.0, 0.8 * blur), depth = s.depth;
    vec2 sides = vec2(0.0);
    for (int i = 0; i < clouds.light_steps; i++) {
        t += stride;
        sides = rough_sides(p + t * elem_frame.light.direction, blur, i < 2);
        float next = min(sides.x, sides.y), width = s.edge + 0.2 * t * (1.0 - 0.8 * s.over.deck);
        sum += stride * ramp_mean(depth / width, next / width);
        depth = next;
        stride *= 3.1 + 1.7 * layer.towering;
    }
    float sine = max(elem_frame.light.direction.y, 0.05);
    return min((sum + max(sides.x, 0.0) * s.over.deck / sine) * layer.extinction, 100.0);
}

// What a point of an even slab of droplets (g = 0.85) scatters toward the eye, as factors on the
// main light, the sky above and the light below. `depths` are the optical depths over and under it.
// The diffuse field is the delta-Eddington solution (Joseph, Wiscombe and Weinman 1976), to which
// the beam and its aureole add their own phases. The odd numbers are fitted to tools/trace_slab.c.
vec3 slab_source(vec2 depths, float to_sun, bearing b) {
    float mu = max(b.sine, 0.03), tau = depths.x + depths.y, per_span = 1.0 / (4.0 / 3.0 + 0.15 * tau);
    float beam = exp(-to_sun), peak = exp(-0.33 * to_sun), top = mu * (0.75 * mu + 0.5);
    float bottom = mu * (0.75 * mu - 0.5) * exp(-0.33 * tau / mu), tilt = 1.03 * b.rise;
    float from_below = (2.0 / 3.0 + 0.15 * depths.x - tilt) * per_span;
    float diffuse = mix(top, bottom, from_below) - 0.75 * mu * (mu + tilt) * peak;
    diffuse *= 0.93 * (1.0 - 0.16 * (1.0 - mu) * depths.x / (tau + 1e-6));
    float direct = 0.25 * ((phases(b).x + 0.156) * beam + 1.15 * phases(b).y * (peak - beam));
    from_below = clamp(from_below, 0.0, 1.0);
    return vec3(max(diffuse + direct, 0.0), 1.0 - from_below, from_below);
}

// Deep in a deck sun and sky have mixed to grey, as in elem__clouds_through.
vec3 deck_radiance(vec3 sun, vec3 source, vec2 depths, bearing b) {
    vec3 radiance = sun * source.x + sky_at(b) * source.y;
    float deep = smoothstep(2.0, 10.0, depths.x), dim = 1.0 - 0.55 * layer.darkness * deep;
    vec3 grey = mix(vec3(0.76, 1.03, 1.41), vec3(0.92, 1.012, 1.12),
                    smoothstep(0.0, 0.15, dim / (1.0 + 0.11 * (depths.x + depths.y))));
    return dim * mix(radiance, grey * dot(radiance, vec3(0.2126, 0.7152, 0.0722)), 0.75 * deep) +
           light_from_below(b) * source.z;
}

// How far a deck's underside hangs below its mean, about -0.4..0.4.
float sag(probe s) {
    return dot(s.billows, vec3(1.0, 0.4, -0.04));
}

// A slab with relief: its top is brighter where less than a level slab's cloud lies toward the sun,
// and its underside where it is thin.
vec3 closed_radiance(vec3 sun, probe s, float to_sun, bearing b) {
    vec2 edges = mix(vec2(s.edge), mix(vec2(14.0, 140.0), vec2(60.0), layer.stratus), smoothstep(100.0, 300.0, s.sides));
    vec2 depths = layer.extinction * edges * ramp_sums(s.sides / edges);
    float level = depths.x / max(b.sine, 0.03), deep = smoothstep(2.0, 10.0, depths.x);
    to_sun = mix(to_sun, level, s.over.deck * smoothstep(10.0, 16.0, depths.x));
    vec3 source = slab_source(depths, to_sun, b);
    float facing = (1.0 / (1.0 + 0.12 * to_sun) - 1.0 / (1.0 + 0.12 * level)) * (1.0 - deep);
    source.x *= 1.0 + 0.5 * facing;
    source.x += 0.24 * max(facing, 0.0) * (1.0 - b.sine);
    float thin = 0.4 - smoothstep(-800.0, 600.0, s.over.plan);
    float relief = mix(dot(s.billows, vec3(0.35, 0.35, 0.15)),
                       thin * s.over.deck - sag(s) * mix(1.0, 2.4, layer.darkness), deep);
    return deck_radiance(sun, source, depths, b) * exp2(relief * (1.0 - 0.4 * layer.stratus));
}

// Light leaks out of a heap's sides, so no slab describes it. Each order of scattering reaches deeper
// and is less directed (Wrenninge et al. 2013).
vec3 heap_radiance(vec3 sun, probe s, float to_sun, bearing b) {
    float above = layer.extinction * max(s.above, 0.0);
    float underside = 1.0 - smoothstep(0.0, 260.0, s.sides.y);
    float open = 1.0 / (1.0 + 0.05 * above * underside);
    // On top the creases are in shade. Underneath, what hangs lowest is darkest.
    vec3 creases = mix(vec3(0.65, 0.7, 0.35), vec3(-0.6, -0.6, -0.1),
                       underside * smoothstep(0.0, 15.0, above));
    // Low on its flanks, a heap and its neighbours hide much of the sky.
    float high = mix(0.72, 1.0, max(underside, smoothstep(0.15, 0.9, s.sides.y / layer.thickness)));
    vec3 orders = vec3(0.17 + 0.04 * phases(b).x, 0.14 + 0.05 * phases(b).y, 0.15 * high);
    float lit = dot(orders, vec3(exp(-to_sun), exp(-0.22 * to_sun), 1.0 / (1.0 + 0.08 * to_sun)));
    vec3 sky = sky_at(b) * vec3(0.82, 1.08, 1.08); // or warm sun and blue sky add up to mauve
    vec3 radiance = sun * (lit * mix(0.4, 1.0, open)) + sky * (high * mix(0.5, 0.7, open)) +
                    light_from_below(b) * (0.25 * underside);
    return radiance * exp2(dot(s.billows, creases) - 1.5 * layer.darkness * (1.0 - open));
}

vec3 flash_radiance(vec3 p, probe s) {
    vec3 away = (p - clouds.flash_at) / 700.0;
    float falloff = inversesqrt(1.0 + dot(away, away));
    return clouds.flash * (0.15 + 4.5 * falloff * falloff * falloff) * exp2(-3.6 * sag(s));
}

// How far a point is lit as part of a slab: 0 for a heap or a tower.
float closed_share(probe s) {
    float in_tower = smoothstep(200.0, 800.0, s.sides.y - layer.thickness) * layer.towering;
    return max(s.over.deck, layer.stratus) * (1.0 - in_tower);
}

// So deep in a closed deck that closed_radiance takes it to be level.
bool is_buried(probe s) {
    return s.over.deck * closed_share(s) == 1.0 && s.sides.x > max(300.0, 30.0 + 16.0 / layer.extinction);
}
