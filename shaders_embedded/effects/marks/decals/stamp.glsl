#pragma once
#include "frame/output.glsl"
#include "effects/marks/decals/receiver.glsl"

layout(binding = 0) uniform sampler2DArray shape_map;
layout(binding = 1) uniform sampler2D atlas_map;
layout(binding = 2) uniform sampler2D atlas_normal_map;

// What a shape puts on one pixel. The four shares are 0..1, and none exceeds the cover.
struct stamp {
    vec3 color;
    vec2 tilt;   // added to the unit normal, across and up
    float cover; // by paint
    float lit;   // by paint that shows its colour; the rest is black
    float stain; // how far it multiplies
    float core;  // where embers glow and water stands
};

// A pixel's footprint as a row of round taps, since drivers' anisotropic filters do not all heed
// gradients that are passed to them.
struct tap_row {
    vec2 first, stride; // in the box's -1..1
    float level;
    int count;
};

// `texels` is their number over half the box.
tap_row taps_for(receiver r, vec2 texels) {
    float x = length(r.uv_dx * texels), y = length(r.uv_dy * texels);
    float major = max(max(x, y), 1.0), ratio = clamp(major / max(min(x, y), 1.0), 1.0, 6.0);
    float count = ceil(ratio - 0.3);
    vec2 stride = (x > y ? r.uv_dx : r.uv_dy) * ((1.0 - 1.0 / ratio) / max(count - 1.0, 1.0));
    return tap_row(r.uv - 0.5 * (count - 1.0) * stride, stride,
                   log2(major / min(ratio, count)), int(count));
}

vec4 shape_at(receiver r) {
    tap_row taps = taps_for(r, 0.5 * vec2(textureSize(shape_map, 0).xy));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps.count; i++) {
        vec2 uv = (taps.first + float(i) * taps.stride) * vec2(0.5 * picture.y, 0.5) + 0.5;
        sum += textureLod(shape_map, vec3(uv, picture.x), taps.level);
    }
    return sum / float(taps.count);
}

// Every tap stays inside the atlas rectangle, so that a neighbour does not bleed in.
vec4 atlas_at(sampler2D map, receiver r) {
    vec2 half_size = 0.5 * (picture.zw - picture.xy);
    vec2 texels = max(abs(half_size) * vec2(textureSize(map, 0)), 0.5);
    tap_row taps = taps_for(r, texels);
    float level = clamp(log2(min(texels.x, texels.y)), 0.0, taps.level);
    vec2 room = max(1.0 - 0.5 * exp2(ceil(level)) / texels, 0.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps.count; i++) {
        vec2 uv = clamp(taps.first + float(i) * taps.stride, -room, room);
        sum += textureLod(map, picture.xy + half_size * (1.0 + uv), level);
    }
    return clamp(sum / float(taps.count), 0.0, 1.0);
}

stamp stamp_at(receiver r, int shape) {
    stamp s = stamp(tint.rgb, vec2(0.0), 1.0, 1.0, 1.0, 1.0);
    if (shape > ELEM_GPU_DECAL_ATLAS) {
        // For each built-in shape: the stain outside its core, and the blackness of that core.
        const vec2 looks[] = vec2[](vec2(0.42, 1.0), vec2(1.0, 0.0), vec2(0.3, 1.0),
                                    vec2(0.85, 0.4), vec2(0.78, 0.0));
        vec2 look = looks[shape - ELEM_GPU_DECAL_BULLET_HOLE];
        vec4 texel = shape_at(r);
        s.tilt = (texel.rg * 255.0 - 128.0) * vec2(picture.y, 1.0) / ELEM_GPU_DECAL_TILT_STEPS;
        s.cover = texel.a;
        s.core = min(texel.b, texel.a);
        s.lit = s.cover - look.y * s.core;
        s.stain = mix(s.core, s.cover, look.x);
    }
    if (shape == ELEM_GPU_DECAL_ATLAS && pass.atlas.x != 0) {
        vec4 texel = atlas_at(atlas_map, r);
        s.color *= pass.atlas.y != 0 ? elem_from_srgb(texel.rgb) : texel.rgb;
        s.cover = s.lit = s.stain = s.core = texel.a;
    }
    if (shape == ELEM_GPU_DECAL_ATLAS && pass.atlas.z != 0) {
        vec2 v = atlas_at(atlas_normal_map, r).rg * 2.0 - 1.0;
        s.tilt = v * sign(picture.zw - picture.xy) * inversesqrt(max(1.0 - dot(v, v), 0.01));
    }
    return s;
}
