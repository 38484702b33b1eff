#pragma once
#include "common/output.glsl"

layout(binding = 0) uniform sampler2D host_pixels;
layout(binding = 1) uniform sampler2DMS host_samples;

vec3 fetch(sampler2D pixels, sampler2DMS samples) {
    if (elem_frame.target.encoding.z > 0.0)
        return texelFetch(samples, ivec2(gl_FragCoord.xy), gl_SampleID).rgb;
    return texelFetch(pixels, ivec2(gl_FragCoord.xy), 0).rgb;
}

// The radiance that would have been finished to the host's pixel.
vec3 host_radiance() {
    return elem_untonemap(elem_from_srgb(fetch(host_pixels, host_samples)));
}
