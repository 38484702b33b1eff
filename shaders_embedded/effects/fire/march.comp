#version 450
#include "effects/fire/class.h"
#include "effects/fire/sheet.glsl"
#include "effects/fire/puffs.glsl"

// Follows each ray of a tile through its bodies, from near to far.
//
// Laying each over the next would pop when two swap places. So a body's optical depth is spread
// behind its key, falling off as exp(-key). What is still to come of all the bodies so far is then
// one pool, which drains by the same law. Bodies at one distance mix, whatever their order, and
// those far apart cover each other exactly.

#if ELEM_GPU_FIRE_CLASS == ELEM_GPU_FIRE_COARSE
layout(local_size_x = ELEM_GPU_FIRE_COARSE_TILE, local_size_y = ELEM_GPU_FIRE_COARSE_TILE) in;
#else
layout(local_size_x = 8, local_size_y = 8) in;
#endif
layout(std430, binding = 2) writeonly buffer ray_list {
    uint rays[]; // see rays.glsl
};

// A ray ends when this much is left of it.
const float LEFT = 0.004;

vec4 seen = vec4(0.0, 0.0, 0.0, 1.0); // radiance and transmittance
vec4 pool = vec4(0.0);                // radiance times optical depth, and optical depth
float key = -1e4;                     // how far it has come
float moment = 0.0;                   // the sum of depth times opacity
vec2 ndc = vec2(0.0), depths = vec2(0.0); // the ray, and where it starts and stops

void drain(float share) {
    vec4 taken = share * pool;
    float passed = exp(-taken.a);
    seen.rgb += taken.rgb * (seen.a * (taken.a > 1e-3 ? (1.0 - passed) / taken.a : 1.0));
    seen.a *= passed;
    pool -= taken;
}

// Takes up a body, unless the ray has ended before it.
bool reaches(int index) {
    body_index = index;
    drain(1.0 - exp(min(key - body.key, 0.0)));
    key = max(key, body.key);
    return seen.a >= LEFT;
}

// The ray in that body's own space, o + t * d, with t in metres of view depth from its origin.
// Returns the span of t in which the body may show.
vec2 enter(bool is_puff, out vec3 o, out vec3 d, out vec3 along, out float level) {
    vec3 from, origin = body.origin;
    vec4 plane = body.plane;
    elem_ray(ndc, from, along);
    level = elem_view_depth(origin);
    from += level * along;
    vec2 span = depths - level;
    keep_positive(span, dot(plane, vec4(from, 1.0)), dot(plane.xyz, along));
    if (is_puff)
        keep_positive(span, lit.ceiling - 0.05 - from.y, -along.y);
    mat3 rows = mat3(body.x_row, body.y_row, body.z_row);
    o = (from - origin) * rows;
    d = along * rows;
    return span;
}

void add(vec4 color, float depth) {
    color *= lit.passed.a;
    float alpha = min(color.a, 1.0 - 0.5 * LEFT), optical = -log(1.0 - alpha);
    moment += depth * alpha * seen.a * exp(-pool.a);
    pool += vec4(min(color.rgb, 16384.0), alpha) * (alpha > 1e-3 ? optical / alpha : 1.0);
}

void add_wisp() {
    vec3 o, d, along;
    float t, level;
    vec2 span = enter(true, o, d, along, level);
    vec4 chord = cross_puff(o, d, span, t);
    if (span.x < span.y)
        add(see_wisp(chord.xyz, smoothstep(0.0, 1.0, (span.y - span.x) / chord.w)), level + t);
}

void add_volume() {
    bool is_billow = ELEM_GPU_FIRE_CLASS == ELEM_GPU_FIRE_MIXED && body.kind == ELEM_GPU_FIRE_BILLOW;
    bool is_jet = ELEM_GPU_FIRE_CLASS == ELEM_GPU_FIRE_MIXED && body.kind == ELEM_GPU_FIRE_JET;
    vec3 o, d, along;
    float t = 0.0, level;
    vec2 span = enter(is_billow, o, d, along, level);
    vec4 color = vec4(0.0);
    if (is_billow) {
        vec3 q = cross_puff(o, d, span, t).xyz;
        if (span.x < span.y)
            color = see_billow(o, d, span, q, t);
    } else {
        color = see_sheets(is_jet, o, d, span, length(along), t);
    }
    add(color, level + t);
}

void main() {
    int slot = pass.class_start + int(gl_WorkGroupID.z);
    ivec2 ray = ivec2(gl_GlobalInvocationID.xy), pixel = slot_corner(slot) + ray * ray_spacing(slot);
    vec3 from, along;
    ndc = elem_pixel_to_ndc(vec2(pixel) + 0.5);
    depths = pixel_ray(vec2(pixel) + 0.5, vec3(0.0), from, along);
    float scene = min(scene_depth(clamp(pixel, pass.area.xy, pass.area.zw - 1)), 1e9);
    depths.y = min(depths.y, scene);
    int index = ray_index(slot, ray);
    if (ray_spacing(slot) > 1)
        rays[index + 3] = floatBitsToUint(scene);
    int i = words[pass.first_slot + 3 * slot + 1], end = words[pass.first_slot + 3 * slot + 2];
    // Wisps have a loop of their own, as a software renderer runs both sides of every branch.
    do {
        for (; i < end && words[i] < 0 && reaches(~words[i]); i++)
            add_wisp();
        if (ELEM_GPU_FIRE_CLASS == ELEM_GPU_FIRE_COARSE || i >= end || seen.a < LEFT || !reaches(words[i]))
            break;
        add_volume();
    } while (++i < end);
    drain(1.0);
    float alpha = 1.0 - seen.a;
    vec4 color = vec4(clamp(seen.rgb, 0.0, 16384.0), min(alpha / (1.0 - LEFT), 1.0));
    rays[index] = packHalf2x16(color.rg);
    rays[index + 1] = packHalf2x16(color.ba);
    rays[index + 2] = floatBitsToUint(alpha > 1e-3 ? moment / alpha : depths.y);
    if (color != vec4(0.0))
        rays[pass.first_mark + slot] = pass.mark;
}
