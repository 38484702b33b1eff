#version 450
#include "effects/clouds/march.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) writeonly uniform image2D picture;

// The view and the map for reflections share this program, which saves compiling the march twice.
void main() {
    vec2 texel = vec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, clouds.texels)))
        return;
    vec3 origin = vec3(0.0), direction;
    if (clouds.around != 0) {
        // As elem_clouds_around reads it. The corners mirror the sky across the horizon.
        vec2 at = (texel + 0.5) / clouds.texels * 2.0 - 1.0;
        direction = vec3(2.0 * at.x, abs(1.0 - dot(at, at)), 2.0 * at.y);
    } else {
        elem_ray(texel / (clouds.texels - 1.0) * 2.0 - 1.0, origin, direction);
        vec3 across = origin - elem_frame.camera.ray_z;
        direction += across * (0.5 * clouds.lens / max(length(elem_frame.camera.ray_y), 1e-30));
        origin -= across * clouds.lens;
    }
    imageStore(picture, ivec2(texel), clouds_along(origin, normalize(direction)));
}
