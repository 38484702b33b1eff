#version 450
#include "world/veil.glsl"
#include "effects/lightning/uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_bolt bolt;
};
out float gl_ClipDistance[1];
layout(location = 0) noperspective out vec2 place; // along and across the segment, in radii
layout(location = 1) flat out vec3 light;
layout(location = 2) flat out float segment_length; // in radii

const float NEAREST = 1e-3; // of the clouds' height: a segment is cut this far in front of the eye

// Of core, glow and halo.
const ivec3 FIRSTS = ivec3(0, ELEM_GPU_BOLT_CORES, ELEM_GPU_BOLT_CORES + ELEM_GPU_BOLT_GLOWS);
const ivec3 STRIDES = ivec3(1, 2, 8);
const vec3 RADII = vec3(0.0012, 0.012, 0.07); // in units of the clouds' height
const vec3 RADIANCES = vec3(45.0, 0.9, 0.22);
const vec3 FOGGING = vec3(1.0, 0.45, 0.3); // light that the fog scatters forward stays in the glows

void main() {
    int layer = int(gl_InstanceID >= FIRSTS.y) + int(gl_InstanceID >= FIRSTS.z);
    int segment = (gl_InstanceID - FIRSTS[layer]) * STRIDES[layer];
    int index = segment + segment / ELEM_GPU_BOLT_SEGMENTS;
    elem_gpu_bolt_point from = bolt.points[index], to = bolt.points[index + STRIDES[layer]];
    vec3 a = bolt.foot + from.position * bolt.height, b = bolt.foot + to.position * bolt.height;
    vec2 room = vec2(elem_view_depth(a), elem_view_depth(b)) - NEAREST * bolt.height;
    if (elem_frame.camera.orthographic != 0.0)
        room = vec2(1.0);
    bool hidden = max(room.x, room.y) <= 0.0;
    if (!hidden && room.x < 0.0)
        a = mix(a, b, room.x / (room.x - room.y));
    else if (!hidden && room.y < 0.0)
        b = mix(b, a, room.y / (room.y - room.x));

    vec3 middle = 0.5 * (a + b), transmittance, scattered;
    elem_veil(middle, transmittance, scattered);
    vec2 half_size = 0.5 * elem_frame.target.size;
    float pixel = length(elem_frame.camera.ray_y) / half_size.y *
                  mix(max(elem_view_depth(middle), 1e-6), 1.0, elem_frame.camera.orthographic);
    // A line is at least 3 pixels wide, and dimmer for it, so that it does not alias.
    float wanted = RADII[layer] * bolt.height / pixel;
    float radius = clamp(wanted, 1.5, max(4.0 * RADII[layer] * half_size.y, 1.5));
    float strength =
        from.brightness * (from.brightness < 1.0 ? bolt.branches : 1.0) * min(wanted / radius, 1.0);
    float in_cloud = smoothstep(0.88, 1.08, 0.5 * (from.position.y + to.position.y));
    transmittance *= exp2(-20.0 * in_cloud);
    light = bolt.color * (RADIANCES[layer] * strength * (1.0 - in_cloud)) *
            pow(max(transmittance, 1e-20), vec3(FOGGING[layer]));

    vec4 ends[2] = vec4[2](elem_to_clip(a), elem_to_clip(b));
    vec2 along =
        (ends[1].xy / max(ends[1].w, 1e-20) - ends[0].xy / max(ends[0].w, 1e-20)) * half_size;
    float span = hidden ? 0.0 : length(along);
    along = span > 1e-6 ? along / span : vec2(1.0, 0.0);
    int end = gl_VertexID >> 1;
    vec2 corner = vec2(end, gl_VertexID & 1) * 2.0 - 1.0;
    segment_length = span / radius;
    place = corner + vec2(float(end) * segment_length, 0.0);
    gl_Position = ends[end];
    gl_Position.xy += (corner.x * along + corner.y * vec2(-along.y, along.x)) * radius / half_size *
                      gl_Position.w;
    if (hidden)
        gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
    gl_ClipDistance[0] = elem_clip_distance(end == 0 ? a : b);
}
