#pragma once
#include "effects/relight/receiver.glsl"
#include "effects/relight/uniforms.h"
#include "world/surface.glsl"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_firelight firelight;
};

const float CHORD = 0.075; // metres to each side, over which a curved mesh's faces blend

// Metres by which the scene stands over a pixel's plane, so many pixels along an axis each way.
vec2 heights_beside(ivec2 pixel, float depth, vec3 plane, ivec2 axis, float pixels) {
    ivec2 way = axis * int(pixels);
    vec2 depths = vec2(depth_within(firelight.area, pixel - way), depth_within(firelight.area, pixel + way));
    return (depths - depth) * plane.z + vec2(-1.0, 1.0) * dot(plane.xy, vec2(way));
}

// A tangent along an axis. On a curved mesh it is a chord, which turns evenly from face to face.
// The scene must bend on gently past both of its ends, as it does at no crease or step.
vec3 tangent_along(receiver at, ivec2 pixel, float depth, ivec2 axis) {
    vec3 plane = at.n * at.moves;
    vec3 tangent = at.moves * vec3(axis, -dot(plane.xy, vec2(axis)) / plane.z);
    vec3 v = elem_toward_eye(at.p);
    float width = length(tangent), squarely = dot(at.n, v);
    // Toward a silhouette the chord shortens, to stay on the surface.
    float near = min(round(CHORD / width * min(2.5 * squarely, 1.0)), 48.0), far = ceil(1.6 * near);
    if (!(near >= 1.0))
        return tangent;
    vec2 heights = heights_beside(pixel, depth, plane, axis, near);
    if (abs(heights.x + heights.y) <= 2.0 * at.doubt + 1e-3 * near * width)
        return tangent;
    vec2 beyond = heights_beside(pixel, depth, plane, axis, far);
    if (min(abs(beyond.x), abs(beyond.y)) <= at.doubt + 1e-3 * near * width)
        return tangent;
    vec2 slopes = heights / (near * width), onward = (beyond - heights) / ((far - near) * width);
    // A pixel's surface rises along its ray, so also along the tangent or against it.
    vec2 runs = 1.0 + onward * vec2(-1.0, 1.0) * dot(v, tangent) / (width * squarely);
    vec2 gentle = clamp(7.0 - 10.0 * abs(onward) / max(runs, 1e-3), 0.0, 1.0);
    slopes *= clamp((onward * sign(slopes) - 0.8 * abs(slopes)) * 30.0 + 1.0, 0.0, 1.0);
    return tangent + v * (0.5 * width * (slopes.y - slopes.x) * gentle.x * gentle.y / squarely);
}

// The share of a pixel's colour that the lamps add to it.
vec3 gain_at(ivec2 pixel, float depth, bool smoothed) {
    vec3 given = elem_host_normal(pixel, depth, vec3(0.0));
    receiver at = receiver_at(firelight.area, pixel, depth, given, 0.01);
    vec3 n = at.n;
    if (smoothed && given == vec3(0.0))
        n = elem_facing_normal(at.p, tangent_along(at, pixel, depth, ivec2(1, 0)),
                               tangent_along(at, pixel, depth, ivec2(0, 1)));
    vec3 lamps = firelight.strength * elem_lamps_on(at.p + at.n * at.doubt, n);
    elem_gpu_light_level level = elem_level_at(at.p);
    vec3 assumed = elem_hemisphere_in(level, n.y) + level.color * max(dot(n, elem_frame.light.direction), 0.0);
    // The cap keeps a pixel that was bright for another reason within half floats.
    return min(lamps / max(assumed, firelight.least_light), 500.0);
}
