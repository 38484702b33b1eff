#pragma once
#include "common/depth.glsl"
#include "fire/common.glsl"

float scene_depth_of(int sample_index) {
    float depth = elem_scene_depth(ivec2(gl_FragCoord.xy), sample_index);
    return elem_is_background(depth) ? 1e12
                                     : elem_view_depth(elem_unproject(gl_FragCoord.xy, depth));
}

// The view depths of the scene at four of this pixel's samples. Shading once for all of them keeps
// the scene's edges smooth at the cost of one.
vec4 scene_depths() {
    if (view.own.z == 0)
        return vec4(1e12);
    vec4 depths = vec4(scene_depth_of(0));
    if (elem_frame.target.depth.w != 0.0) {
        int samples = textureSamples(elem_depth_samples);
        for (int i = 1; i < 4; i++)
            depths[i] = scene_depth_of(i * samples / 4);
    }
    return depths;
}

// 0..1: how much of something at a view depth shows, fading over `soft` metres before the scene.
float unhidden(vec4 depths, float depth, float soft) {
    return dot(clamp((depths - depth) / soft, 0.0, 1.0), vec4(0.25));
}
