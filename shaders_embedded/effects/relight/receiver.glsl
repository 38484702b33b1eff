#pragma once
#include "frame/normals.glsl"
#include "frame/tangents.glsl"

// The host's surfaces, found from their depth. Window depth is linear across a plane, but coarse:
// with 24 bits and a near plane of 0.01, a wall 20 m off turns by 8 degrees for one step a pixel.
// So slopes are measured over as long a run of pixels as they need, and as lies on one plane.

struct receiver {
    vec3 p, n;   // in relative space
    mat3 moves;  // see elem_unproject_derivatives
    float pixel; // a pixel's width at p, in metres
    float doubt; // how far rounding may have moved p along n, in metres
};

bool is_within(ivec4 area, ivec2 pixel) {
    return all(greaterThanEqual(pixel, area.xy)) && all(lessThan(pixel, area.zw));
}

bool is_hosts(ivec2 pixel, float depth) {
    return !elem_is_background(depth) && !elem_is_ours(pixel, depth);
}

// Outside the area, a value that continues no surface.
float depth_within(ivec4 area, ivec2 pixel) {
    float depth = elem_scene_depth(clamp(pixel, area.xy, area.zw - 1));
    return is_within(area, pixel) && !elem_is_background(depth) ? depth : -1e3;
}

// A run of pixels on one plane: its two ends as offsets, and how far their depths differ from the
// pixel's own.
struct run {
    vec2 ends, rises;
};

float run_length(run r) {
    return r.ends.y - r.ends.x;
}

float run_slope(run r) {
    return (r.rises.y - r.rises.x) / run_length(r);
}

// The shortest run through a pixel. At an edge, it is on the side that extrapolates best.
run first_run(ivec4 area, ivec2 pixel, float depth, ivec2 axis) {
    float error = elem_depth_error(depth);
    vec2 near = vec2(depth_within(area, pixel - axis), depth_within(area, pixel + axis)) - depth;
    run across = run(vec2(-1.0, 1.0), near);
    if (abs(near.x + near.y) <= 0.02 * abs(near.y - near.x) + error)
        return across;
    vec2 far =
        vec2(depth_within(area, pixel - 2 * axis), depth_within(area, pixel + 2 * axis)) - depth;
    vec2 miss = abs(far - 2.0 * near) + 1e-6 * abs(near);
    bool before = miss.x < miss.y;
    if (min(miss.x, miss.y) > 0.25 * abs(before ? near.x : near.y) + 2.0 * error) {
        // Too thin to have a side. A line that is drawn on a plane takes that plane.
        float slope = run_slope(across);
        vec2 bend = abs(far - near - vec2(-slope, slope));
        if (max(bend.x, bend.y) <= 0.1 * (abs(near.x) + abs(near.y)) + 2.0 * error &&
            min(near.x, near.y) > -2.0)
            return run(vec2(0.0, 1.0), vec2(0.0, slope));
        before = abs(near.x) < abs(near.y);
        near = mix(near, vec2(0.0), lessThan(near, vec2(-2.0)));
    }
    return before ? run(vec2(-1.0, 0.0), vec2(near.x, 0.0))
                  : run(vec2(0.0, 1.0), vec2(0.0, near.y));
}

// Lengthens a run, at whichever end the plane goes on, until it is `wanted` pixels long.
run lengthened(run r, ivec4 area, ivec2 pixel, float depth, ivec2 axis, float wanted) {
    float error = elem_depth_error(depth);
    vec2 stride = vec2(run_length(r));
    for (int i = 0; i < 5 && run_length(r) < wanted && stride != vec2(0.0); i++) {
        vec2 way = vec2(-stride.x, stride.y), ends = r.ends + way;
        vec2 rises = vec2(depth_within(area, pixel + int(ends.x) * axis),
                          depth_within(area, pixel + int(ends.y) * axis)) -
                     depth;
        bvec2 goes_on = lessThanEqual(abs(rises - r.rises - way * run_slope(r)),
                                      error * (0.7 + 0.7 * stride / run_length(r)));
        r = run(mix(r.ends, ends, goes_on), mix(r.rises, rises, goes_on));
        stride = mix(floor(0.5 * stride), min(3.0 * stride, run_length(r)), goes_on);
    }
    return r;
}

// What rounding leaves in doubt goes toward level or upright, which most surfaces are.
vec3 squared_up(vec3 n, float doubt) {
    float aside = length(n.xz);
    vec2 kept = clamp(vec2(aside, abs(n.y)) / doubt - 1.0, 0.0, 1.0);
    return normalize(n * (aside < abs(n.y) ? vec3(kept.x, 1.0, kept.x) : vec3(1.0, kept.y, 1.0)));
}

// The slopes of window depth along x and y, and the radians by which rounding may have tilted them.
vec3 slopes_at(ivec4 area, ivec2 pixel, float depth, float tolerance) {
    float error = elem_depth_error(depth);
    run x = first_run(area, pixel, depth, ivec2(1, 0));
    run y = first_run(area, pixel, depth, ivec2(0, 1));
    mat3 moves = elem_unproject_derivatives(elem_unproject(vec2(pixel) + 0.5, depth));
    // A step of depth, and the tilt that it gives a run of one pixel.
    float deep = length(moves[2]), steep = length(vec2(run_slope(x), run_slope(y)));
    float tilt = 0.5 * error * deep / length(vec2(length(moves[1]), max(steep - error, 0.0) * deep));
    x = lengthened(x, area, pixel, depth, ivec2(1, 0), tilt / tolerance);
    y = lengthened(y, area, pixel, depth, ivec2(0, 1), tilt / tolerance);
    return vec3(run_slope(x), run_slope(y), tilt / min(run_length(x), run_length(y)));
}

// `given` is the host's normal, or 0. One from depth is good to about `tolerance` radians, where
// the surface is wide enough for that.
receiver receiver_at(ivec4 area, ivec2 pixel, float depth, vec3 given, float tolerance) {
    // The point is found anew after the search, which has no registers to keep it in.
    vec3 slopes = given == vec3(0.0) ? slopes_at(area, pixel, depth, tolerance) : vec3(0.0);
    receiver at;
    at.p = elem_unproject(vec2(pixel) + 0.5, depth);
    at.moves = elem_unproject_derivatives(at.p);
    at.pixel = length(at.moves[1]);
    at.n = given;
    if (given == vec3(0.0))
        at.n = squared_up(elem_facing_normal(at.p, at.moves[0] + slopes.x * at.moves[2],
                                             at.moves[1] + slopes.y * at.moves[2]),
                          clamp(slopes.z, 1e-4, 0.3));
    at.doubt = elem_depth_error(depth) * abs(dot(at.n, at.moves[2]));
    return at;
}
