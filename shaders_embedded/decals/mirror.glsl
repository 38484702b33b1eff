#pragma once
#include "decals/receiver.glsl"

layout(binding = 5) uniform sampler2D picture_map;

// Whether a point in window coordinates lies behind the scene.
bool is_hidden(vec3 window, out float depth) {
    depth = elem_scene_depth(ivec2(window.xy), gl_SampleID);
    return (window.z - depth) * elem_frame.target.depth.z > pass.view.x;
}

// What the picture shows where a ray from this fragment's point p meets the scene, and 0..1 how
// sure that is. A straight ray is straight in window coordinates too, so it is marched in those
// (McGuire and Mara, JCGT 3(4), 2014).
vec4 scene_along(vec3 p, vec3 direction) {
    const int STEPS = 24, HALVINGS = 6;
    mat3 moves = elem_unproject_derivatives(p);
    vec3 start = vec3(gl_FragCoord.xy, elem_scene_depth(ivec2(gl_FragCoord.xy), gl_SampleID));
    vec3 course = inverse(moves) * direction;
    course /= length(course.xy);
    vec2 room = mix(start.xy - pass.area.xy, pass.area.zw - start.xy, step(0.0, course.xy)) - 0.25;
    room /= max(abs(course.xy), 1e-6);
    float range = min(room.x, room.y), before = 0.0, depth;
    if (!(abs(course.x) + abs(course.y) + abs(course.z) < 1e6 && range > 1.0))
        return vec4(0.0);

    bool was_hidden = false;
    for (int i = 1; i <= STEPS; i++) {
        float t = float(i) / float(STEPS), after = 1.0 + (range - 1.0) * t * (0.3 + 0.7 * t);
        bool hidden = is_hidden(start + after * course, depth);
        if (hidden && !was_hidden) {
            float low = before, high = after, hit_depth = depth;
            for (int k = 0; k < HALVINGS; k++) {
                float middle = 0.5 * (low + high);
                bool behind = is_hidden(start + middle * course, depth);
                low = behind ? low : middle;
                high = behind ? middle : high;
                hit_depth = behind ? depth : hit_depth;
            }
            // Depth tells nothing of thickness: a ray that passes far behind a thing goes on.
            vec3 at = start + high * course, hit = elem_unproject(at.xy, hit_depth);
            float gap = distance(elem_unproject(at.xy, at.z), hit);
            if (!elem_is_background(hit_depth) && gap < 0.25 * distance(hit, p) + 0.02 * length(hit))
                return vec4(clamp(texelFetch(picture_map, ivec2(at.xy), 0).rgb, 0.0, 16384.0),
                            smoothstep(0.0, 0.25, 1.0 - high / range));
        }
        was_hidden = hidden;
        before = after;
    }
    return vec4(0.0);
}
