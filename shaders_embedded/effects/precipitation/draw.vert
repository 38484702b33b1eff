#version 450
#include "base/types.glsl"
#include "effects/precipitation/uniforms.h"

layout(std430, binding = 0) readonly buffer sprite_block {
    elem_gpu_fall_sprite sprites[];
};
layout(location = 0) out vec2 corner;
layout(location = 1) flat out vec4 paint;

void main() {
    elem_gpu_fall_sprite sprite = sprites[gl_InstanceID];
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    paint = vec4(unpackHalf2x16(sprite.red_green), unpackHalf2x16(sprite.blue_alpha));
    vec3 along = vec3(unpackHalf2x16(sprite.half_length), sprite.half_depth);
    vec3 across = vec3(unpackHalf2x16(sprite.half_width), 0.0);
    gl_Position = vec4(sprite.center + corner.x * along + corner.y * across, 1.0);
}
