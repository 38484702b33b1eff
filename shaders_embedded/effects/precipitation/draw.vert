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
    paint = vec4(unpackHalf2x16(sprite.halves.z), unpackHalf2x16(sprite.halves.w));
    gl_Position = vec4(sprite.center.xyz +
                           corner.x * vec3(unpackHalf2x16(sprite.halves.x), sprite.center.w) +
                           corner.y * vec3(unpackHalf2x16(sprite.halves.y), 0.0), 1.0);
}
