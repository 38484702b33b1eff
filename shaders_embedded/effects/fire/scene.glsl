#pragma once
#include "frame/depth.glsl"
#include "effects/fire/common.glsl"

// The view depth of the scene at a pixel.
float scene_depth(ivec2 pixel) {
    float depth = elem_depth_or_far(pixel);
    return elem_is_background(depth) ? 1e12
                                     : elem_view_depth(elem_unproject(vec2(pixel) + 0.5, depth));
}

// 0..1: how much of something at a view depth shows, fading over `soft` metres before the scene.
float unhidden(float scene, float depth, float soft) {
    return clamp((scene - depth) / soft, 0.0, 1.0);
}
