#version 450
#include "frame/claims.glsl"
#include "frame/depth_normal.glsl"
#include "world/surface.glsl"
#include "effects/relight/firelight_uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_firelight firelight;
};
layout(location = 0) out vec4 gain;

void main() {
    float depth = elem_scene_depth(ivec2(gl_FragCoord.xy));
    if (elem_is_background(depth) || elem_is_ours(ivec2(gl_FragCoord.xy), depth))
        discard;
    vec3 p = elem_unproject(gl_FragCoord.xy, depth), along_x, along_y;
    vec3 n = elem_depth_normal(p, depth, along_x, along_y);
    vec3 assumed = elem_hemisphere(n.y) +
                   elem_frame.light.color * max(dot(n, elem_frame.light.direction), 0.0);
    vec3 lamps = firelight.strength * elem_lamps_on(p, n);
    // The cap keeps a pixel that was bright for another reason within half floats.
    gain = vec4(min(lamps / max(assumed, firelight.least_light), 500.0), 0.0);
}
