#pragma once
#include "frame/claims.glsl"
#include "frame/output.glsl"
#include "frame/pass.glsl"

// The host's samples, to and from linear light.

#if BUILT_WITH(ELEM_GPU_WITH_COLOR_SAMPLES)
layout(binding = ELEM_GPU_UNIT_HOST_COLOR) uniform sampler2DMS host_colors;
#else
layout(binding = ELEM_GPU_UNIT_HOST_COLOR) uniform sampler2D host_colors;
#endif

// With one sample, its index 0 serves as the level.
vec3 host_code(ivec2 pixel, int index) {
    return texelFetch(host_colors, pixel, index).rgb;
}

#if BUILT_WITH(ELEM_GPU_WITH_DEPTH_SAMPLES)
layout(binding = ELEM_GPU_UNIT_HOST_DEPTH) uniform sampler2DMS host_depths;

float host_depth(ivec2 pixel, int index) {
    return texelFetch(host_depths, pixel, index).r;
}
#else
float host_depth(ivec2 pixel, int index) {
    return elem_depth_or_far(pixel);
}
#endif

ivec2 within_copies(ivec2 pixel) {
    return clamp(pixel, picture.area.xy, picture.area.zw - 1);
}

bool is_plain(ivec2 pixel, float depth) {
    return picture.plain != 0 &&
           !(elem_is_background(depth) ? picture.has_sky != 0 : elem_is_ours(pixel, depth));
}

// The light that a stored colour stands for. Alpha is 1 if that is plain sRGB.
vec4 radiance_of(vec3 code, bool plain) {
    if (picture.encoded == 0)
        return vec4(min(code, 65504.0), 0.0);
    vec3 light = elem_from_srgb(min(code, 1.0));
    return plain || elem_frame.target.finished == 0.0 ? vec4(light, float(plain))
                                                      : vec4(elem_untonemap(light), 0.0);
}

// What to store in place of `code`. False if nothing has changed, so that the host's bytes stay.
// What is left of a plain colour goes past the tone curve, so that white stays white.
bool code_of(vec4 light, vec3 code, vec2 frag_coord, out vec3 stored) {
    if (elem_frame.target.finished == 0.0) {
        vec3 before = radiance_of(code, false).rgb;
        stored = min(light.rgb, 65504.0);
        return any(greaterThan(abs(stored - before), abs(before) * 0.002 + 1e-7));
    }
    stored = max(light.rgb, 0.0);
    if (max(stored.r, max(stored.g, stored.b)) > ELEM_GPU_TONE_KNEE) {
        vec3 left = min(elem_from_srgb(code) * light.a, stored);
        stored = min(elem_tonemap(stored) + left - elem_tonemap(left), 1.0);
    }
    stored = elem_to_srgb(stored);
    float step = elem_frame.target.code_value;
    // The floor is a half float's rounding.
    bool changed = any(greaterThan(abs(stored - clamp(code, 0.0, 1.0)), vec3(max(0.3 * step, 6e-4))));
    stored += elem_dither(frag_coord) * step;
    return changed;
}
