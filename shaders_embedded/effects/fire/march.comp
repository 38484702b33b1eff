#version 450
#include "effects/fire/sheet.glsl"
#include "effects/fire/puffs.glsl"

// Follows each ray of a tile through its bodies, from near to far.
//
// Laying each over the next would pop when two swap places. So a body's optical depth is spread
// behind its key, falling off as exp(-key). What is still to come of all the bodies so far is then
// one pool, which drains by the same law. Bodies at one distance mix, whatever their order, and
// those far apart cover each other exactly.

layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 2) writeonly buffer ray_list {
    elem_gpu_fire_ray rays[];
};

// A ray ends when this much is left of it.
const float LEFT = 0.004;

vec4 seen = vec4(0.0, 0.0, 0.0, 1.0); // radiance and transmittance
vec4 pool = vec4(0.0);                // radiance times optical depth, and optical depth

void drain(float share) {
    vec4 taken = share * pool;
    float passed = exp(-taken.a);
    seen.rgb += taken.rgb * (seen.a * (taken.a > 1e-3 ? (1.0 - passed) / taken.a : 1.0));
    seen.a *= passed;
    pool -= taken;
}

// What a ray sees of the body in hand between two view depths, the second of which is the scene's
// unless a plane of the view comes first. Also at what depth that is.
vec4 see_body(vec2 ndc, vec2 span, out float depth) {
    vec3 from, along;
    float t, level = elem_view_depth(body.origin);
    elem_ray(ndc, from, along);
    from += level * along;
    span -= level;
    keep_positive(span, dot(body.plane, vec4(from, 1.0)), dot(body.plane.xyz, along));
    vec3 o = to_body(from - body.origin), d = to_body(along);
    vec4 color = body.kind >= ELEM_GPU_FIRE_BILLOW ? see_puff(o, d, span, from.y, along.y, t)
                                                   : see_sheets(o, d, span, length(along), t);
    depth = elem_view_depth(body.origin) + t;
    return color;
}

void main() {
    int slot = int(gl_WorkGroupID.z), end = words[pass.first_slot + 3 * slot + 2];
    ivec2 pixel = slot_corner(slot) + ivec2(gl_GlobalInvocationID.xy) * pass.scale;
    vec3 from, along;
    vec2 span = pixel_ray(vec2(pixel) + 0.5, vec3(0.0), from, along);
    vec2 ndc = elem_pixel_to_ndc(vec2(pixel) + 0.5);
    span.y = min(span.y, scene_depth(clamp(pixel, pass.area.xy, pass.area.zw - 1)));
    float key = -1e4, moment = 0.0;
    for (int i = words[pass.first_slot + 3 * slot + 1]; i < end; i++) {
        body_index = words[i];
        drain(1.0 - exp(min(key - body.key, 0.0)));
        key = max(key, body.key);
        if (seen.a < LEFT)
            break;
        float depth;
        vec4 color = see_body(ndc, span, depth);
        float alpha = min(color.a, 1.0 - 0.5 * LEFT), optical = -log(1.0 - alpha);
        moment += depth * alpha * seen.a * exp(-pool.a);
        pool += vec4(min(color.rgb, 16384.0), alpha) * (alpha > 1e-3 ? optical / alpha : 1.0);
    }
    drain(1.0);
    float alpha = 1.0 - seen.a;
    vec4 color = vec4(clamp(seen.rgb, 0.0, 16384.0), min(alpha / (1.0 - LEFT), 1.0));
    rays[ray_index(slot, ivec2(gl_GlobalInvocationID.xy))] =
        elem_gpu_fire_ray(packHalf2x16(color.rg), packHalf2x16(color.ba),
                          alpha > 1e-3 ? moment / alpha : span.y, span.y);
    if (color != vec4(0.0))
        rays[pass.first_mark + slot].red_green = pass.mark;
}
