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
    direction = normalize(direction);
    float distance;
    vec4 seen = march(origin, direction, distance);
    seen = deck_haze(fade(seen, distance), distance, direction.y);
    imageStore(picture, ivec2(texel), clamp(seen, 0.0, 16384.0));
}
