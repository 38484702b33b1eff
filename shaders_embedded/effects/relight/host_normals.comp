#version 450
#include "effects/relight/pass.glsl"

// Decodes the host's normals for light.comp, which has no samplers to spare for them.
layout(binding = 2, rgba16f) writeonly uniform image2D surfaces;

void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID.xy), pixel = relight.area.xy + place;
    if (is_within(relight.area, pixel))
        imageStore(surfaces, place,
                   vec4(elem_host_normal(pixel, elem_scene_depth(pixel), vec3(0.0)), 0.0));
}
