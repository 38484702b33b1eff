#pragma once
#include "base/types.glsl"
#include "world/uniforms/shared.h"
#include "world/channels.h"

// A program may define this first as true, for views with no roofs, shelters, casters or land. Their
// code takes registers even when it is not run.
#ifndef ELEM_GPU_IN_THE_OPEN
#define ELEM_GPU_IN_THE_OPEN false
#endif

// A sampler that a program does not read is not in it, and takes no unit.
#define ELEM_GPU_DECLARE(id, type, name) uniform type name;
ELEM_GPU_CHANNELS(ELEM_GPU_DECLARE)

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_SHARED) elem_shared {
    elem_gpu_frame elem_frame;
    elem_gpu_light_levels elem_frame_levels;
    elem_gpu_lamps elem_frame_lamps;
};

// A place in the whole world, as elem__place splits it, in relative space.
vec3 elem_relative(ivec3 cell, vec3 offset) {
    return vec3(cell - elem_frame.camera.cell) * ELEM_GPU_CELL +
           (offset - elem_frame.camera.offset);
}

vec4 elem_to_clip(vec3 p) {
    return elem_frame.camera.to_clip * vec4(p, 1.0);
}

// Negative where the view's clip plane removes p.
float elem_clip_distance(vec3 p) {
    return dot(elem_frame.camera.clip_plane, vec4(p, 1.0));
}

// Metres along the view's axis.
float elem_view_depth(vec3 p) {
    return dot(p, elem_frame.camera.forward);
}

// The point at a view depth is origin + depth * direction.
void elem_ray(vec2 ndc, out vec3 origin, out vec3 direction) {
    vec3 v = ndc.x * elem_frame.camera.ray_x + ndc.y * elem_frame.camera.ray_y +
             elem_frame.camera.ray_z;
    origin = v * elem_frame.camera.orthographic;
    direction = mix(v, elem_frame.camera.forward, elem_frame.camera.orthographic);
}

// The unit vector from p toward the viewer. The epsilon serves a point at the eye itself.
vec3 elem_toward_eye(vec3 p) {
    return -mix(p * inversesqrt(dot(p, p) + 1e-12), elem_frame.camera.forward,
                elem_frame.camera.orthographic);
}

vec2 elem_pixel_to_ndc(vec2 frag_coord) {
    return (frag_coord - elem_frame.target.corner) * elem_frame.target.ndc_per_pixel +
           elem_frame.target.ndc_at_corner;
}
