#version 450
#include "world/shared.glsl"
#include "effects/reactive/uniforms.h"

layout(local_size_x = ELEM_GPU_REACTIVE_TILE, local_size_y = ELEM_GPU_REACTIVE_TILE) in;
layout(std140, binding = ELEM_GPU_BLOCK_PASS) uniform reactive_block {
    elem_gpu_reactive pass;
};
layout(binding = 0, rgba16f) readonly uniform image2D picture;
layout(binding = 1, rgba16f) uniform image2D remembered;
layout(binding = 2, r8) writeonly uniform image2D mask;

float greatest(vec3 v) {
    return max(v.r, max(v.g, v.b));
}

void main() {
    ivec2 pixel = pass.area.xy + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, pass.area.zw)))
        return;
    vec3 now = clamp(imageLoad(picture, pixel).rgb, 0.0, 65504.0);
    if (pass.compares == 0) {
        imageStore(remembered, pixel, vec4(now, 0.0));
        return;
    }
    // The floor keeps a change too faint to see from counting in the dark.
    vec3 before = imageLoad(remembered, pixel).rgb;
    imageStore(mask, pixel, vec4(greatest(abs(now - before)) / max(greatest(max(now, before)), 0.004)));
}
