#pragma once
#include "effects/marks/decals/receiver.glsl"
#include "frame/picture.glsl"

// How far, in window depth, a point in window coordinates lies in front of the scene.
float clearance(vec3 window, out float depth) {
    depth = elem_scene_depth(ivec2(window.xy));
    return (depth - window.z) * elem_frame.target.depth_sign + pass.depth_error;
}

// What the picture shows where a ray from this fragment's point p meets the scene, and 0..1 how
// sure that is. A straight ray is straight in window coordinates too, so it is marched in those
// (McGuire and Mara, JCGT 3(4), 2014).
vec4 scene_along(vec3 p, vec3 direction) {
    const int MOST_STEPS = 48, HALVINGS = 5;
    mat3 moves = elem_unproject_derivatives(p);
    vec3 start = vec3(gl_FragCoord.xy, elem_scene_depth(ivec2(gl_FragCoord.xy)));
    vec3 course = inverse(moves) * direction;
    course /= length(course.xy);
    vec2 room = mix(start.xy - pass.mirror_low, pass.mirror_high - start.xy, step(0.0, course.xy));
    room = (room - 0.25) / max(abs(course.xy), 1e-6);
    float range = min(room.x, room.y);
    if (!(abs(course.x) + abs(course.y) + abs(course.z) < 1e6 && range > 1.0))
        return vec4(0.0);

    float before = 0.0, after = 1.0, was_clear = 0.0, depth;
    for (int i = 0; i < MOST_STEPS && before < range; i++) {
        float clear = clearance(start + after * course, depth);
        if (clear < 0.0 && was_clear >= 0.0) {
            float low = before, high = after, hit_depth = depth;
            for (int k = 0; k < HALVINGS; k++) {
                float middle = 0.5 * (low + high);
                bool behind = clearance(start + middle * course, depth) < 0.0;
                low = behind ? low : middle;
                high = behind ? middle : high;
                hit_depth = behind ? depth : hit_depth;
            }
            // Depth tells nothing of thickness: a ray that passes far behind a thing goes on.
            vec3 at = start + high * course, hit = elem_unproject(at.xy, hit_depth);
            float gap = distance(elem_unproject(at.xy, at.z), hit);
            float thickness = 0.25 * distance(hit, p) + 0.02 * length(hit);
            // Unfiltered, since a hit at a silhouette would take in the bright sky beside it.
            if (gap < thickness && !elem_is_background(hit_depth))
                return vec4(elem_picture_at(ivec2(at.xy)),
                            smoothstep(0.0, 0.25, 1.0 - high / range));
        }
        // While closing in on a surface, stop where it should be met, so as not to skip its rim.
        float stride = 0.015 * range + 0.1 * after;
        if (clear > 0.0 && clear < was_clear)
            stride = min(stride, 2.0 + clear * (after - before) / (was_clear - clear));
        was_clear = clear;
        before = after;
        after = min(after + stride, range);
    }
    return vec4(0.0);
}
