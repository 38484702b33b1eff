#version 450
#include "common/depth.glsl"
#include "common/medium.glsl"
#include "fog/uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fog_apply rows;
};
layout(location = 0) out vec4 color;

void main() {
    float depth = elem_scene_depth(ivec2(gl_FragCoord.xy), gl_SampleID);
    vec4 at = vec4(gl_FragCoord.xy, depth - elem_frame.target.depth.x, 1.0);
    float inverse_w = 1.0 / max(dot(rows.w, at), 1e-9);
    float slice =
        elem_medium_slice(dot(rows.depth, at) * inverse_w, dot(rows.height, at) * inverse_w);
    vec4 fog = elem_medium_at(elem_pixel_to_ndc(gl_FragCoord.xy),
                              elem_is_background(depth) ? 1e3 : slice);
    color = vec4(fog.rgb, 1.0 - fog.a);
}
