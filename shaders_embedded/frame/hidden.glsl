#pragma once
#include "frame/depth.glsl"

// The depth test of a blended pass with multisampling, where the picture has no depth buffer. Such a
// pass sets raster.reads_depth to elem__tests_itself.
bool elem_is_hidden(vec3 frag_coord) {
    if (elem_frame.target.samples == 0.0)
        return false;
    float scene = elem_depth_or_far(ivec2(frag_coord.xy));
    return (frag_coord.z - scene) * elem_frame.target.depth_sign > 0.0 && !elem_is_background(scene);
}
