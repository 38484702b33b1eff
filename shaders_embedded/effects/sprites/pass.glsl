#pragma once
#include "world/shared.glsl"
#include "effects/sprites/uniforms.h"

layout(std140, binding = ELEM_GPU_BLOCK_PASS) uniform sprites_block {
    elem_gpu_sprites sprites;
};

// The window depth for a sample of the host's: the plane's, or the sky's.
float depth_of(vec4 color, float plane) {
    bool keyed = all(lessThan(abs(color.rgb - sprites.key_color), vec3(0.7 / 255.0)));
    bool sky = sprites.sky == ELEM_GPU_SPRITES_BY_KEY
                   ? keyed
                   : sprites.sky == ELEM_GPU_SPRITES_BY_ALPHA && color.a < 0.25;
    return sky ? elem_frame.target.far_depth : plane;
}
