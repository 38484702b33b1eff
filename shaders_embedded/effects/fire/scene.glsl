#pragma once
#include "frame/depth.glsl"
#include "effects/fire/common.glsl"

// The view depth of the scene at this pixel.
float scene_depth() {
    float depth = elem_depth_or_far(ivec2(gl_FragCoord.xy));
    return elem_is_background(depth) ? 1e12
                                     : elem_view_depth(elem_unproject(gl_FragCoord.xy, depth));
}

// 0..1: how much of something at a view depth shows, fading over `soft` metres before the scene.
float unhidden(float scene, float depth, float soft) {
    return clamp((scene - depth) / soft, 0.0, 1.0);
}
