#version 450
#include "frame/veil.glsl"

// The veil on a target that is itself the picture. Only air needs a second source, which halves the
// rate of blending.
#if BUILT_WITH(ELEM_GPU_WITH_AIR)
layout(location = 0, index = 0) out vec4 scattered;
layout(location = 0, index = 1) out vec4 transmitted;
#else
layout(location = 0) out vec4 scattered;
#endif

void main() {
    vec3 passed, added;
    veil_at(gl_FragCoord.xy, elem_depth_or_far(ivec2(gl_FragCoord.xy)), passed, added);
    scattered = vec4(added, 1.0 - passed.g);
#if BUILT_WITH(ELEM_GPU_WITH_AIR)
    transmitted = vec4(passed, 1.0);
#endif
}
