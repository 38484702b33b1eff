#version 450
#include "effects/glare/pass.glsl"

// Fills the pyramid's first level with the light that leaves the picture's pixels.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba16f) uniform writeonly image2D written;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec3 sum = vec3(0.0);
    for (int y = 0; y < glare.shrink; y++)
        for (int x = 0; x < glare.shrink; x++)
            sum += scattered(imageLoad(picture, pixel_of(texel * glare.shrink + ivec2(x, y))).rgb);
    if (all(lessThan(texel, glare.size)))
        imageStore(written, texel, vec4(sum / float(glare.shrink * glare.shrink), 0.0));
}
