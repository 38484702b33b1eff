#version 450
#include "common/frame.glsl"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    vec4 to_picture; // uv = ndc * xy + zw
};
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 color;

void main() {
    vec2 uv = elem_pixel_to_ndc(gl_FragCoord.xy) * to_picture.xy + to_picture.zw;
    vec4 seen = textureLod(picture, uv, 0.0);
    color = vec4(seen.rgb, 1.0 - seen.a);
}
