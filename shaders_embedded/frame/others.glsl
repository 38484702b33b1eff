#pragma once
#include "frame/tiles.glsl"

// For each pixel of the band, the colour of the samples that are not on its nearest surface: as
// four bytes, or in two words as half floats. Alpha is 1 if any has changed.
layout(std430, binding = 1) OTHERS_ACCESS buffer other_block {
    uint others[];
};

int other_index(ivec2 pixel) {
    pixel -= picture.band.xy;
    return (pixel.y * (picture.band.z - picture.band.x) + pixel.x) * picture.other_words;
}
