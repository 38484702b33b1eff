#version 450
#include "frame/host.glsl"

// Writes the layer to the samples of each pixel's nearest surface.
layout(binding = ELEM_GPU_UNIT_LAYER) uniform sampler2D layer;
layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#if BUILT_WITH(ELEM_GPU_WITH_COLOR_SAMPLES)
    uint members = texelFetch(elem_samples_map, pixel, 0).r;
    vec3 code = host_code(pixel, findLSB(members));
    gl_SampleMask[0] = int(members);
#else
    vec3 code = host_code(pixel, 0);
#endif
    vec3 stored;
    if (!code_of(texelFetch(layer, pixel, 0), code, gl_FragCoord.xy, stored))
        discard;
    color = vec4(stored, 1.0);
}
