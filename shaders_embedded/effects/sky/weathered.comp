#version 450
#include "effects/sky/cube.glsl"
#include "world/sky.glsl"

// A level of the sky as a surface on the ground mirrors it, in the units of the sky's cubemaps.
layout(local_size_x = 8, local_size_y = 8) in;
layout(std140, binding = ELEM_GPU_BLOCK_PASS) uniform level_block {
    vec4 roughness; // in x
};
layout(binding = 0, rgba16f) writeonly uniform imageCube level;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec3 direction = normalize(elem_cube_direction(vec2(texel.xy) + 0.5, texel.z, imageSize(level).x));
    vec3 light = elem_sky_reflection(direction, roughness.x) / max(elem_frame.sky.reflection_gain, 1e-30);
    imageStore(level, texel, vec4(min(light, 6e4), 1.0));
}
