#pragma once
#include "world/shared.glsl"

// The shoulder is t / (1 + bend * t), which has slope 1 at the knee and inverts in closed form.
const float ELEM_GPU_TONE_ROOM = 1.0 - ELEM_GPU_TONE_KNEE;
const float ELEM_GPU_TONE_BEND =
    1.0 / ELEM_GPU_TONE_ROOM - 1.0 / (ELEM_GPU_TONE_WHITE - ELEM_GPU_TONE_KNEE);

vec3 elem_tonemap(vec3 radiance) {
    vec3 x = clamp(radiance, 0.0, ELEM_GPU_TONE_WHITE);
    vec3 t = max(x - ELEM_GPU_TONE_KNEE, 0.0);
    return min(x, ELEM_GPU_TONE_KNEE) + t / (1.0 + ELEM_GPU_TONE_BEND * t);
}

vec3 elem_untonemap(vec3 mapped) {
    vec3 y = clamp(mapped, 0.0, 1.0);
    vec3 t = max(y - ELEM_GPU_TONE_KNEE, 0.0);
    return min(y, ELEM_GPU_TONE_KNEE) + t / (1.0 - ELEM_GPU_TONE_BEND * t);
}

// IEC 61966-2-1. The floors keep pow's base positive.
vec3 elem_to_srgb(vec3 c) {
    vec3 curve = 1.055 * pow(max(c, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(c * 12.92, curve, greaterThan(c, vec3(0.0031308)));
}

vec3 elem_from_srgb(vec3 c) {
    vec3 curve = pow((max(c, 0.04045) + 0.055) / 1.055, vec3(2.4));
    return mix(c / 12.92, curve, greaterThan(c, vec3(0.04045)));
}

// Even noise within +-0.5, fixed to the viewport: Roberts' R2 sequence in 32-bit fixed point.
float elem_dither(vec2 frag_coord) {
    uvec2 pixel = uvec2(abs(frag_coord - elem_frame.target.corner));
    return float((pixel.x * 3242174889u + pixel.y * 2447445414u) >> 8u) / 16777216.0 - 0.5;
}

// Always 0. That a host's program holds it tells elem_bind that its colours are finished.
#ifdef ELEM_GPU_EXPORTED
uniform float elem_finish_is_read;
#else
const float elem_finish_is_read = 0.0;
#endif

// What an opaque pass writes. Linear output stops short of the half float's end, so that a host's
// blur of it stays finite.
vec3 elem_finish(vec3 radiance, vec2 frag_coord) {
    if (elem_frame.target.finished == elem_finish_is_read)
        return clamp(radiance, 0.0, 16384.0);
    return elem_to_srgb(elem_tonemap(radiance)) +
           elem_dither(frag_coord) * elem_frame.target.code_value;
}
