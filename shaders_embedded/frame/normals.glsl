#pragma once
#include "frame/claims.glsl"

// Whether elem__normals_need found a normal buffer.
bool elem_has_host_normals() {
    return elem_frame.normals.present != 0;
}

// The host's unit normal in relative space, for the surface at a pixel and window depth. It is
// `otherwise` where the host has none: with no buffer, at a zero in it, and on our own surfaces.
vec3 elem_host_normal(ivec2 pixel, float depth, vec3 otherwise) {
    if (!elem_has_host_normals() || elem_is_ours(pixel, depth))
        return otherwise;
    vec3 v = elem_frame.normals.multisampled != 0
                 ? texelFetch(elem_normal_samples_map, pixel, elem_scene_sample(pixel)).rgb
                 : texelFetch(elem_normals_map, pixel, 0).rgb;
    if (elem_frame.normals.is_signed == 0)
        v = v * 2.0 - 1.0;
    if (elem_frame.normals.octahedral != 0) { // Cigolle et al., JCGT 3(2), 2014
        v.z = 1.0 - abs(v.x) - abs(v.y);
        v.xy -= max(-v.z, 0.0) * (step(0.0, v.xy) * 2.0 - 1.0);
    }
    v = mat3(elem_frame.normals.x_axis, elem_frame.normals.y_axis, elem_frame.normals.z_axis) * v;
    float size = dot(v, v);
    return size > 1e-4 && size < 1e30 ? v * inversesqrt(size) : otherwise;
}
