#pragma once
#define DIRECTION in
#include "frame/depth_normal.glsl"
#include "frame/normals.glsl"
#include "effects/marks/decals/mark.glsl"

// The scene's surface under this fragment.
struct receiver {
    vec3 p, n;
    vec2 uv;           // -1..1 across the box
    vec2 uv_dx, uv_dy; // its change over a pixel
    float opacity;     // after every fade
};

// Whether two neighbours lie where these slopes put them, which proves a plane with two fetches.
bool has_slopes(float depth, vec2 slopes) {
    vec4 viewport = vec4(elem_frame.target.corner, elem_frame.target.size);
    vec2 inward = 1.0 - 2.0 * step(viewport.xy + 0.5 * viewport.zw, gl_FragCoord.xy);
    ivec2 pixel = ivec2(gl_FragCoord.xy), beside = ivec2(gl_FragCoord.xy + inward);
    vec2 found = vec2(elem_scene_depth(ivec2(beside.x, pixel.y)),
                      elem_scene_depth(ivec2(pixel.x, beside.y))) - depth;
    return all(lessThanEqual(abs(found - slopes * inward),
                             0.004 * abs(slopes) + (pass.slope_error + 2.4e-7 * depth)));
}

// False if the box holds no surface here.
bool find_receiver(out receiver r) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = elem_scene_depth(pixel);
    vec4 p = vec4(elem_unproject(gl_FragCoord.xy, depth), 1.0);
    mat3 moves = elem_unproject_derivatives(p.xyz);
    float sink = dot(box_z.xyz, moves[2]);
    // Far off, one step of the depth buffer may be deeper than the box.
    float inside = 1.0 - abs(dot(box_z, p)) + abs(sink) * pass.depth_error;
    vec3 forward = box_z.xyz * MARK_HALF_DEPTH;
    r = receiver(p.xyz, sink * elem_frame.target.depth_sign > 0.0 ? -forward : forward,
                 vec2(dot(box_x, p), dot(box_y, p)), vec2(0.0), vec2(0.0), 0.0);
    if (!(inside > 0.0 && abs(r.uv.x) < MARK_REACH.x && abs(r.uv.y) < MARK_REACH.y) ||
        elem_is_background(depth) || !elem_takes_marks(pixel, depth) ||
        (pass.clipped != 0 && elem_clip_distance(r.p) < 0.0))
        return false;

    // Most marks lie square on a plane. The rest take the slopes nearest to that which the depth
    // buffer's error allows, so that its steps do not show.
    vec2 slopes = -vec2(dot(box_z.xyz, moves[0]), dot(box_z.xyz, moves[1])) /
                  (abs(sink) > 1e-20 ? sink : 1e-20);
    bool square = has_slopes(depth, slopes);
    if (!square) {
        vec2 found = elem_depth_slopes(depth);
        slopes = clamp(slopes, found - pass.slope_error, found + pass.slope_error);
    }
    vec3 along_x = moves[0] + slopes.x * moves[2], along_y = moves[1] + slopes.y * moves[2];
    if (!square)
        r.n = elem_facing_normal(r.p, along_x, along_y);
#if ELEM_GPU_DECAL_PROGRAM != ELEM_GPU_DECAL_PLAIN
    r.n = elem_host_normal(pixel, depth, r.n);
#endif
    r.uv_dx = vec2(dot(box_x.xyz, along_x), dot(box_y.xyz, along_x));
    r.uv_dy = vec2(dot(box_x.xyz, along_y), dot(box_y.xyz, along_y));

    // A mark under two pixels wide is spread over two and thinned, so that it cannot sparkle.
    vec2 shrink = inversesqrt(max(r.uv_dx * r.uv_dx + r.uv_dy * r.uv_dy, 1.0));
    r.uv *= shrink;
    r.uv_dx *= shrink;
    r.uv_dy *= shrink;
    r.opacity = MARK_OPACITY * shrink.x * shrink.y *
                smoothstep(0.0, 1.0, inside * MARK_DEPTH_RATE) *
                smoothstep(0.0, 1.0, (-dot(r.n, forward) - MARK_FACING_COS) * MARK_FACING_RATE);
    return true;
}

// An ellipse's or a rectangle's coverage. The edge is never sharper than 1.4 pixels.
float outline(receiver r, bool is_round, float softness) {
    vec2 at = abs(r.uv), pixel = r.uv_dx * r.uv_dx + r.uv_dy * r.uv_dy;
    if (is_round) {
        float square = dot(r.uv, r.uv) + 1e-12; // the centre has no direction
        vec2 gradient = vec2(dot(r.uv, r.uv_dx), dot(r.uv, r.uv_dy));
        at = vec2(sqrt(square), -1.0);
        pixel.x = dot(gradient, gradient) / square;
    }
    vec2 scale = inversesqrt(max(2.0 * pixel, softness * softness + 1e-12));
    vec2 covered = smoothstep(-0.5, 0.5, (1.0 - 0.5 * softness - at) * scale);
    return covered.x * covered.y;
}
