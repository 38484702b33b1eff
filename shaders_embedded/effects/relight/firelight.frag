#version 450
#include "effects/relight/receiver.glsl"
#include "effects/relight/uniforms.h"
#include "world/surface.glsl"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_firelight firelight;
};
layout(location = 0) out vec4 gain;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = elem_scene_depth(pixel);
    if (!is_hosts(pixel, depth))
        discard;
    receiver at =
        receiver_at(firelight.area, pixel, depth, elem_host_normal(pixel, depth, vec3(0.0)), 0.01);
    vec3 assumed = elem_hemisphere_at(at.p, at.n.y) +
                   elem_light_at(at.p) * max(dot(at.n, elem_frame.light.direction), 0.0);
    vec3 lamps = firelight.strength * elem_lamps_on(at.p + at.n * at.doubt, at.n);
    // The cap keeps a pixel that was bright for another reason within half floats.
    gain = vec4(min(lamps / max(assumed, firelight.least_light), 500.0), 0.0);
}
