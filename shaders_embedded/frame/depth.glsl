#pragma once
#include "world/shared.glsl"

// The scene's window depth at the centre of a pixel inside the viewport; with multisampling, that of
// its nearest surface.
float elem_scene_depth(ivec2 pixel) {
    return texelFetch(elem_depth_map, pixel, 0).r;
}

// The same for a pass that also runs with no depth at all, where everything is background.
float elem_depth_or_far(ivec2 pixel) {
    return elem_frame.target.has_depth != 0.0 ? elem_scene_depth(pixel) : elem_frame.target.far_depth;
}

// One of the samples that lie on that surface, for reading a host's multisampled texture.
int elem_scene_sample(ivec2 pixel) {
    return elem_frame.target.samples > 0.0 ? findLSB(texelFetch(elem_samples_map, pixel, 0).r) : 0;
}

// How far rounding may have moved a window depth.
float elem_depth_error(float depth) {
    return elem_frame.target.depth_step + 1.2e-7 * (elem_frame.target.far_ndc == 0.0 ? depth : 1.0);
}

// True where nothing was drawn.
bool elem_is_background(float depth) {
    return (depth - elem_frame.target.far_depth) * elem_frame.target.depth_sign >= 0.0;
}

// The floor on w puts the far plane of an infinite projection very far off, yet finite.
vec3 elem_unproject(vec2 frag_coord, float depth) {
    vec4 p = elem_frame.target.unproject *
             vec4(elem_pixel_to_ndc(frag_coord), depth - elem_frame.target.far_depth, 1.0);
    return p.xyz / max(p.w, 1e-9);
}
