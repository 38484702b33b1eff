#version 450
#include "clouds/march.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) writeonly uniform image2D picture;

void main() {
    vec2 texel = vec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, clouds.grid.xy)))
        return;
    vec3 origin, direction;
    elem_ray(texel / (clouds.grid.xy - 1.0) * 2.0 - 1.0, origin, direction);
    imageStore(picture, ivec2(texel), clouds_along(origin, normalize(direction)));
}
