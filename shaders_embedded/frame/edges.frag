#version 450
#define TILES_ACCESS readonly
#define OTHERS_ACCESS readonly
#include "frame/others.glsl"

// Writes what frame/edges.comp found to the samples that are not on the nearest surface.
layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint members = texelFetch(elem_samples_map, pixel, 0).r;
    if (bitCount(members) == picture.samples)
        discard;
    int index = other_index(pixel);
    color = unpackUnorm4x8(others[index]);
    if (picture.other_words == 2)
        color = vec4(unpackHalf2x16(others[index]), unpackHalf2x16(others[index + 1]));
    if (color.a == 0.0)
        discard;
    gl_SampleMask[0] = int(~members);
}
