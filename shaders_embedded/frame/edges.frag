#version 450
#include "frame/pass.glsl"

// Writes what frame/edges.comp found to the samples that are not on the nearest surface.
layout(binding = ELEM_GPU_UNIT_LAYER) uniform sampler2D others;
layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint members = texelFetch(elem_samples_map, pixel, 0).r;
    color = texelFetch(others, pixel, 0);
    if (bitCount(members) == picture.samples || color.a == 0.0)
        discard;
    gl_SampleMask[0] = int(~members);
}
