#version 450
#include "effects/glare/pass.glsl"

// Takes from each pixel the light that left it, and adds what came from the others.
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), pixel = pixel_of(at);
    if (any(greaterThanEqual(at, glare.area.zw - glare.area.xy)))
        return;
    vec3 halo = pyramid_at((vec2(at) + 0.5) / float(2 * glare.shrink), 1);
    vec4 light = imageLoad(picture, pixel);
    vec3 change = halo - scattered(light.rgb);
    if (change != vec3(0.0))
        imageStore(picture, pixel, vec4(min(light.rgb + change, 65504.0), light.a));
}
