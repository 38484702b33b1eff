#pragma once
#include "frame/output.glsl"

// The host's atlas has straight alpha, and its clear texels may have any colour. So each texel is
// made linear and multiplied by its alpha before it is filtered.
layout(binding = 1) uniform sampler2D atlas_map;
layout(binding = 3) uniform sampler2D atlas_mipmaps; // ours, from half its size down

vec4 atlas_texel(ivec2 at, bool is_srgb) {
    at = clamp(at, ivec2(0), textureSize(atlas_map, 0) - 1);
    vec4 texel = clamp(texelFetch(atlas_map, at, 0), 0.0, 1.0);
    return vec4(is_srgb ? elem_from_srgb(texel.rgb) : texel.rgb, 1.0) * texel.a;
}

vec4 atlas_bilinear(vec2 uv, bool is_srgb) {
    vec2 at = uv * vec2(textureSize(atlas_map, 0)) - 0.5, t = fract(at);
    ivec2 low = ivec2(floor(at));
    return mix(mix(atlas_texel(low, is_srgb), atlas_texel(low + ivec2(1, 0), is_srgb), t.x),
               mix(atlas_texel(low + ivec2(0, 1), is_srgb), atlas_texel(low + 1, is_srgb), t.x),
               t.y);
}
