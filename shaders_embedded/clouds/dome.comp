#version 450
#include "clouds/march.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) writeonly uniform image2D picture;

// The map that elem_canopy reads. Its corners mirror the sky across the horizon.
void main() {
    vec2 at = (vec2(gl_GlobalInvocationID.xy) + 0.5) / clouds.grid.xy * 2.0 - 1.0;
    vec3 direction = normalize(vec3(2.0 * at.x, abs(1.0 - dot(at, at)), 2.0 * at.y));
    imageStore(picture, ivec2(gl_GlobalInvocationID.xy), clouds_along(vec3(0.0), direction));
}
