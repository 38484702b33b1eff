#pragma once
#include "effects/relight/receiver.glsl"
#include "effects/relight/uniforms.h"

layout(local_size_x = ELEM_GPU_RELIGHT_GROUP, local_size_y = ELEM_GPU_RELIGHT_GROUP) in;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_relight relight;
};

// Occlusion is found at every other pixel each way. A texel of it holds normal / 2 + 0.5, and the
// share of the sky that is open; where there is no surface it is 0.
ivec2 pixel_of_texel(ivec2 texel) {
    return relight.area.xy + 2 * texel;
}

ivec2 last_texel() {
    return (relight.area.zw - relight.area.xy - 1) >> 1;
}

// 0..1: how far a texel lies on the surface of a pixel, whose plane is n * moves.
float shares_surface(ivec2 pixel, float depth, vec3 n, vec3 plane, float slack, ivec2 texel,
                     vec4 value) {
    ivec2 other = pixel_of_texel(texel);
    float off = abs(dot(plane, vec3(other - pixel, elem_scene_depth(other) - depth))) / slack;
    float alike = clamp(dot(n, value.xyz * 2.0 - 1.0) * 2.5 - 1.4, 0.002, 1.0);
    return value.xyz == vec3(0.0) ? 0.0 : alike / (1.0 + off * off * off * off);
}
