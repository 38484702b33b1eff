#version 450
#include "frame/pass.glsl"

// Keeps the pixels whose nearest surface has the stencil value that a pass tests for.
layout(binding = ELEM_GPU_UNIT_HOST_DEPTH) uniform usampler2DMS host_stencils;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint stencil = texelFetch(host_stencils, pixel, elem_scene_sample(pixel)).r;
    if (((int(stencil) ^ picture.stencil_value) & picture.stencil_mask) != 0)
        discard;
}
