#version 450
#include "base/rolled.glsl"
#include "effects/marks/decals/order.glsl"

// Ages and culls each decal, and bounds its box on the screen with one parallelogram.
layout(local_size_x = ELEM_GPU_DECAL_GROUP) in;
layout(std430, binding = 1) writeonly buffer quad_block {
    elem_gpu_decal_quad quads[];
};
layout(std430, binding = 2) readonly buffer anchor_block {
    elem_gpu_decal_anchor anchors[];
};

// The columns of `box` are three half axes and the centre, in clip space.
vec4 corner_of(mat4 box, int corner) {
    return box * vec4(vec3(ivec3(corner) >> ivec3(0, 1, 2) & 1) * 2.0 - 1.0, 1.0);
}

// The box's least w.
float nearest_w(mat4 box) {
    return box[3].w - abs(box[0].w) - abs(box[1].w) - abs(box[2].w);
}

// The NDC depth of its nearest point.
float nearest_depth(mat4 box) {
    float away = elem_frame.target.far_ndc == 1.0 ? 1.0 : -1.0, least = 1.0;
    if (nearest_w(box) <= 0.0)
        return -away;
    for (int i = 0; i < 8; i++) {
        vec4 corner = corner_of(box, i);
        least = min(least, away * corner.z / corner.w);
    }
    return away * max(least, -1.0);
}

// Whether any of it is on the inner side of all four side planes of the view.
bool may_be_seen(mat4 box, vec2 margin) {
    mat4 rows = transpose(box);
    bool seen = true;
    for (int i = 0; i < 4; i++) {
        vec4 inside = rows[3] * (1.0 + margin[i & 1]) + (i < 2 ? rows[i & 1] : -rows[i & 1]);
        seen = seen && inside.w + dot(abs(inside.xyz), vec3(1.0)) > 0.0;
    }
    return seen;
}

// The span, in pixels from the middle of the viewport, that the box covers along a unit direction.
// Where an edge passes behind the eye, its picture runs off without end to one side.
vec2 span_of(mat4 box, vec2 direction, vec2 half_size) {
    float limit = dot(abs(direction), half_size) + 2.0;
    vec2 span = vec2(limit, -limit), along = direction * half_size;
    for (int i = 0; i < 8; i++) {
        vec4 corner = corner_of(box, i);
        float at = dot(corner.xy, along);
        if (corner.w > 0.0)
            span = vec2(min(span.x, at / corner.w), max(span.y, at / corner.w));
    }
    for (int i = 0; i < (nearest_w(box) > 0.0 ? 0 : 24); i++) {
        vec4 front = corner_of(box, i & 7), back = corner_of(box, (i & 7) ^ 1 << (i >> 3));
        float side = dot(back.xy * front.w - front.xy * back.w, along);
        if (front.w > 0.0 && back.w <= 0.0)
            span = side < 0.0 ? vec2(-limit, span.y) : vec2(span.x, limit);
    }
    span = clamp(span, -limit, limit);
    // receiver.glsl filters 0.7 pixels past an edge, and spreads a thinner mark over two pixels.
    return span + vec2(-1.0, 1.0) * max(0.75, 1.75 - 0.5 * abs(span.y - span.x));
}

// The least of the parallelograms whose sides follow the screen's axes or the box's.
void bound(mat4 box, vec2 half_size, out vec2 corner, out vec2 side_a, out vec2 side_b) {
    vec4 slabs[5]; // a unit normal and the span along it
    for (int i = 0; i < 5; i++) {
        vec4 axis = box[min(i, 2)];
        vec2 edge = (axis.xy * box[3].w - box[3].xy * axis.w) * half_size;
        float size = max(abs(edge.x), abs(edge.y));
        vec2 normal = i < 3 && size > 1e-30 ? normalize(vec2(-edge.y, edge.x) / size)
                                            : vec2(i & 1, ~i & 1);
        slabs[i] = vec4(normal, span_of(box, normal, half_size));
    }
    vec4 a = slabs[3], b = slabs[4];
    float least = (a.w - a.z) * (b.w - b.z);
    for (int i = 0; i < 3; i++)
        for (int k = i + 1; k < 5; k++) {
            float sine = abs(slabs[i].x * slabs[k].y - slabs[i].y * slabs[k].x);
            float area = (slabs[i].w - slabs[i].z) * (slabs[k].w - slabs[k].z) / max(sine, 0.1);
            if (sine > 0.1 && area < least) {
                least = area;
                a = slabs[i];
                b = slabs[k];
            }
        }
    mat2 to_pixels = inverse(transpose(mat2(a.xy, b.xy)));
    corner = to_pixels * vec2(a.z, b.z) / half_size;
    side_a = to_pixels[0] * (a.w - a.z) / half_size;
    side_b = to_pixels[1] * (b.w - b.z) / half_size;
}

float age_of(elem_gpu_decal decal) {
    if (decal.birth_rest < 0.0)
        return 0.0;
    return float(pass.clock_era - decal.birth_era) * ELEM_GPU_DECAL_ERA +
           (pass.clock_rest - decal.birth_rest);
}

float opacity_of(elem_gpu_decal decal, float age, float away) {
    float opacity = age < 0.0 ? 0.0 : decal.opacity;
    if (decal.lifetime > 0.0)
        opacity *= smoothstep(0.0, 1.0, (decal.lifetime - age) / decal.fade_time);
    if (decal.fade_distance > 0.0)
        opacity *= smoothstep(0.0, 0.25, 1.0 - away / decal.fade_distance);
    return opacity;
}

// Bounds the part of the mark's plane that a pixel's filter takes in, in metres.
float filter_width(vec3 center, float radius, vec3 forward) {
    vec2 pixel = vec2(length(elem_frame.camera.ray_x), length(elem_frame.camera.ray_y)) *
                 abs(elem_frame.target.ndc_per_pixel);
    float scale = mix(length(center) + radius, 1.0, elem_frame.camera.orthographic);
    return 1.7 * max(pixel.x, pixel.y) * scale /
           max(abs(dot(forward, elem_toward_eye(center))), 0.02);
}

// Leaves the quad empty if there is nothing to draw.
void place(elem_gpu_decal decal, inout elem_gpu_decal_quad quad) {
    mat3 axes = mat3(decal.across, decal.up, decal.forward);
    vec3 center = elem_relative(decal.cell, decal.offset);
    if (decal.anchor > 0) {
        elem_gpu_decal_anchor anchor = anchors[decal.anchor - 1];
        mat3 turn = mat3(anchor.axes[0].xyz, anchor.axes[1].xyz, anchor.axes[2].xyz);
        axes = turn * axes;
        center = elem_relative(anchor.cell, anchor.offset) +
                 turn * (vec3(decal.cell) * ELEM_GPU_CELL + decal.offset);
    }
    vec3 size = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    float away = length(center), age = age_of(decal), opacity = opacity_of(decal, age, away);
    // Past these bounds the arithmetic below could leave the range of floats.
    if (!(min(size.x, min(size.y, size.z)) > 1e-9 && away + length(size) < 1e12 && opacity > 0.0))
        return;
    mat3 turn = mat3(axes[0] / size.x, axes[1] / size.y, axes[2] / size.z);
    mat4 box = elem_frame.camera.to_clip * mat4(vec4(axes[0], 0.0), vec4(axes[1], 0.0),
                                                vec4(axes[2], 0.0), vec4(center, 1.0));
    vec2 half_size = 0.5 * elem_frame.target.size;
    if (!may_be_seen(box, 2.0 / half_size) || abs(determinant(turn)) < 1e-6)
        return;

    mat3 rows = transpose(inverse(turn));
    for (int i = 0; i < 3; i++)
        quad.to_box[i] = vec4(rows[i], -dot(rows[i], center)) / size[i];
    vec2 reach = 1.0 + min(filter_width(center, length(size), turn[2]) / size.xy, 1e4);
    bound(box, half_size, quad.corner.xy, quad.side_a, quad.side_b);
    quad.corner.z = nearest_depth(mat4(box[0] * reach.x, box[1] * reach.y, box[2], box[3]));
    quad.heat = exp(-min(age * decal.cooling_rate, 30.0));
    quad.reach = reach;
    quad.half_depth = size.z / length(rows[2]);
    quad.opacity = opacity;
}

// What is left of the nth decal as the ring comes round to drop it.
float ring_fade(int n) {
    int additions = n - pass.array_count + pass.ring_room; // that it will outlast
    float left = float(additions + 1) / float(pass.ring_fading + 1);
    return n < pass.array_count ? 1.0 : min(left, 1.0);
}

void main() {
    int n = int(gl_GlobalInvocationID.x);
    if (n >= pass.count)
        return;
    elem_gpu_decal_quad quad;
    quad.to_box[0] = quad.to_box[1] = quad.to_box[2] = vec4(0.0);
    quad.corner = vec3(0.0);
    quad.side_a = quad.side_b = quad.reach = vec2(0.0);
    quad.heat = quad.half_depth = quad.opacity = 0.0;
    place(decals[slot_of(n)], quad);
    quad.opacity *= ring_fade(n);
    quads[n] = quad;
}
