#pragma once
#include "frame/picture.glsl"
#include "frame/tangents.glsl"

// How far, in window depth, a point in window coordinates lies in front of the scene.
float elem_clearance(vec3 window, out float depth) {
    depth = elem_scene_depth(ivec2(window.xy));
    return (depth - window.z) * elem_frame.target.depth_sign;
}

// Finds where a ray from p, which is at `start` in window coordinates, meets the scene within an
// area (x0, y0, x1, y1), and returns 0..1 how sure that is. A straight ray is straight in window
// coordinates too, so it is marched in those (McGuire and Mara, JCGT 3(4), 2014).
float elem_scene_along(vec3 start, vec3 p, vec3 direction, vec4 area, float depth_error,
                       int most_steps, out vec2 window, out vec3 hit) {
    const int HALVINGS = 5;
    mat3 moves = elem_unproject_derivatives(p);
    window = start.xy;
    hit = p;
    vec3 course = inverse(moves) * direction;
    course /= length(course.xy);
    vec2 room = mix(start.xy - area.xy, area.zw - start.xy, step(0.0, course.xy));
    room = (room - 0.25) / max(abs(course.xy), 1e-6);
    float range = min(room.x, room.y);
    if (!(abs(course.x) + abs(course.y) + abs(course.z) < 1e6 && range > 1.0))
        return 0.0;

    float before = 0.0, after = 1.0, was_clear = 0.0, depth;
    for (int i = 0; i < most_steps && before < range; i++) {
        float clear = elem_clearance(start + after * course, depth) + depth_error;
        if (clear < 0.0 && was_clear >= 0.0) {
            float low = before, high = after, hit_depth = depth;
            for (int k = 0; k < HALVINGS; k++) {
                float middle = 0.5 * (low + high);
                bool behind = elem_clearance(start + middle * course, depth) + depth_error < 0.0;
                low = behind ? low : middle;
                high = behind ? middle : high;
                hit_depth = behind ? depth : hit_depth;
            }
            // Depth tells nothing of thickness: a ray that passes far behind a thing goes on.
            vec3 at = start + high * course;
            window = at.xy;
            hit = elem_unproject(at.xy, hit_depth);
            float gap = distance(elem_unproject(at.xy, at.z), hit);
            float thickness = 0.25 * distance(hit, p) + 0.02 * length(hit);
            if (gap < thickness && !elem_is_background(hit_depth))
                return smoothstep(0.0, 0.25, 1.0 - high / range);
        }
        // While closing in on a surface, stop where it should be met, so as not to skip its rim.
        float stride = 0.015 * range + 0.1 * after;
        if (clear > 0.0 && clear < was_clear)
            stride = min(stride, 2.0 + clear * (after - before) / (was_clear - clear));
        was_clear = clear;
        before = after;
        after = min(after + stride, range);
    }
    return 0.0;
}
