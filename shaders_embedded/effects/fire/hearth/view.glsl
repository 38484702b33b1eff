#pragma once
#include "world/shared.glsl"
#include "effects/fire/hearth/view.h"

// Beds and flames are found by rays inside a box, whose back faces are drawn. The includer
// defines HEARTH_PASS as the type of its uniforms, which start with an elem_gpu_hearth_view.

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    HEARTH_PASS pass;
};

// 0..1 for something that repeats `beats` times a loop. The product overflows without a seam.
float phase_of(uint beats) {
    return float(pass.view.clock * beats >> 8u) / 16777216.0;
}

// A pixel's height in metres at a view depth.
float pixel_at(float depth) {
    return pass.view.pixel * mix(max(depth, 1e-4), 1.0, elem_frame.camera.orthographic);
}

// One of the 14 corners, each 0 or 1, of a strip around a box. Its outside is the front.
vec3 box_corner(int vertex) {
    return vec3(ivec3(0x287A, 0x02AF, 0x31E3) >> vertex & 1);
}

// Narrows a span of t to where start + t * rate is positive.
void keep_positive(inout vec2 span, float start, float rate) {
    if (rate > 1e-20)
        span.x = max(span.x, -start / rate);
    else if (rate < -1e-20)
        span.y = min(span.y, -start / rate);
    else if (start < 0.0)
        span.y = -1e30;
}

// Narrows it to where o + t * d is within `radius` of the y axis, from y = 0 to `top`.
void keep_cylinder(inout vec2 span, vec3 o, vec3 d, float radius, float top) {
    keep_positive(span, o.y, d.y);
    keep_positive(span, top - o.y, -d.y);
    float a = max(dot(d.xz, d.xz), 1e-18), middle = -dot(o.xz, d.xz) / a;
    vec2 nearest = o.xz + middle * d.xz;
    float half_chord = sqrt(max(radius * radius - dot(nearest, nearest), 0.0) / a);
    span = vec2(max(span.x, middle - half_chord), min(span.y, middle + half_chord));
}

// A pixel's ray, start + t * along, with t in metres of view depth and 0 level with `center`.
// Returns the span of t that the view's planes keep.
vec2 pixel_ray(vec2 frag_coord, vec3 center, out vec3 start, out vec3 along) {
    elem_ray(elem_pixel_to_ndc(frag_coord), start, along);
    start += elem_view_depth(center) * along;
    vec2 span = vec2(-1e9, 1e9);
    keep_positive(span, elem_clip_distance(start), dot(elem_frame.camera.clip_plane.xyz, along));
    for (int i = 0; i < 2; i++)
        keep_positive(span, dot(pass.view.ends[i], vec4(start, 1.0)),
                      dot(pass.view.ends[i].xyz, along));
    return span;
}
