#pragma once
#include "common/frame.glsl"

layout(binding = ELEM_GPU_UNIT_DEPTH) uniform sampler2D elem_depth_map;
layout(binding = ELEM_GPU_UNIT_DEPTH_SAMPLES) uniform sampler2DMS elem_depth_samples;

// The scene's window depth at a pixel inside the viewport. Pass gl_SampleID to shade each sample.
float elem_scene_depth(ivec2 pixel, int sample_index) {
    if (elem_frame.target.depth.w != 0.0)
        return texelFetch(elem_depth_samples, pixel, sample_index).r;
    return texelFetch(elem_depth_map, pixel, 0).r;
}

// True where nothing was drawn.
bool elem_is_background(float depth) {
    return (depth - elem_frame.target.depth.x) * elem_frame.target.depth.z >= 0.0;
}

// The floor on w puts the far plane of an infinite projection very far off, yet finite.
vec3 elem_unproject(vec2 frag_coord, float depth) {
    vec4 p = elem_frame.target.unproject *
             vec4(elem_pixel_to_ndc(frag_coord), depth - elem_frame.target.depth.x, 1.0);
    return p.xyz / max(p.w, 1e-9);
}
