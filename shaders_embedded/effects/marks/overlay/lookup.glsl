#pragma once
#include "frame/depth_normal.glsl"
#include "frame/normals.glsl"
#include "effects/marks/overlay/block.glsl"

layout(binding = 0) uniform sampler2D canvas;

vec3 in_region(vec3 offset) {
    return offset * mat3(overlay.gradient_across, overlay.gradient_up, overlay.gradient_along);
}

// One coarse texel shows that a pixel is far from every mark, which saves finding its normal. It is
// four times the pixel's length on the region's plane, or more if the surface may be steeper.
bool is_clean(vec3 p, vec2 uv) {
    float pixel = length(elem_frame.camera.ray_y) * abs(elem_frame.target.ndc_per_pixel.y) *
                  mix(elem_view_depth(p), 1.0, elem_frame.camera.orthographic);
    float slant = clamp(abs(dot(overlay.forward, elem_toward_eye(p))), 0.02, 0.5);
    float level = log2(max(4.0 * pixel * overlay.texels_per_meter / slant, 1.0));
    return textureLod(canvas, uv, level).a == 0.0;
}

// Up to eight taps along the pixel's long axis. The driver's own anisotropic filter is optional,
// and llvmpipe's ignores explicit gradients.
vec4 filtered(vec2 uv, vec2 dx, vec2 dy) {
    vec2 size = vec2(textureSize(canvas, 0)), a = dx * size, b = dy * size;
    float long_side = max(max(length(a), length(b)), 1.0);
    float short_side = max(abs(a.x * b.y - a.y * b.x) / long_side, max(long_side / 8.0, 1.0));
    int taps = int(ceil(long_side / short_side - 0.01));
    vec2 stride = (dot(a, a) > dot(b, b) ? dx : dy) * (1.0 - short_side / long_side) /
                  float(max(taps - 1, 1));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; i++)
        sum += textureLod(canvas, uv + stride * (float(i) - 0.5 * float(taps - 1)),
                          log2(short_side));
    return sum / float(taps);
}

// The marks on the scene at this fragment, times their coverage, with the scene's point and normal.
vec4 overlay_lookup(out vec3 p, out vec3 n) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = elem_scene_depth(pixel);
    p = elem_unproject(gl_FragCoord.xy, depth);
    vec3 at = in_region(p - overlay.center), room = 1.0 - abs(at), along_x, along_y;
    vec2 uv = at.xy * 0.5 + 0.5;
    if (elem_is_background(depth) || !all(greaterThan(room, vec3(0.0))) ||
        elem_clip_distance(p) < 0.0 || is_clean(p, uv) || !elem_takes_marks(pixel, depth))
        discard;
    n = elem_host_normal(pixel, depth, elem_depth_normal(p, depth, along_x, along_y));
    vec3 dx = clamp(in_region(along_x), -2.0, 2.0), dy = clamp(in_region(along_y), -2.0, 2.0);
    vec3 border = min(room / (abs(dx) + abs(dy) + 1e-9), 1.0); // a pixel wide
    float facing =
        clamp((-dot(n, overlay.forward) - overlay.facing_cos) * overlay.facing_rate, 0.0, 1.0);
    return filtered(uv, dx.xy * 0.5, dy.xy * 0.5) *
           (overlay.opacity * border.x * border.y * facing * facing * (3.0 - 2.0 * facing));
}
