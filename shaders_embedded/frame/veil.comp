#version 450
#include "frame/veil.glsl"

// The veil on the layer.
layout(local_size_x = ELEM_GPU_TILE, local_size_y = ELEM_GPU_TILE) in;
layout(binding = 0, rgba16f) writeonly uniform image2D layer;
layout(binding = 1, rgba16f) readonly uniform image2D unveiled; // often the same texture

void main() {
    ivec2 pixel = picture.area.xy + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, picture.area.zw)))
        return;
    vec3 passed, added;
    veil_at(vec2(pixel) + 0.5, elem_depth_or_far(pixel), passed, added);
    imageStore(layer, pixel, veiled(imageLoad(unveiled, pixel), passed, added));
}
