#pragma once
#include "effects/marks/decals/atlas.glsl"
#include "effects/marks/decals/receiver.glsl"

layout(binding = 0) uniform sampler2DArray shape_map;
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

vec2 shape_flip() {
    return vec2(MARK_MIRRORED != 0 ? -1.0 : 1.0, 1.0);
}

// Red and green are its tilt, blue its core and alpha its cover.
vec4 shape_at(receiver r) {
    tap_row taps = taps_for(r, 0.5 * vec2(textureSize(shape_map, 0).xy));
    vec2 scale = 0.5 * shape_flip();
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps.count; i++) {
        vec2 uv = (taps.first + float(i) * taps.stride) * scale + 0.5;
        sum += textureLod(shape_map, vec3(uv, MARK_LAYER), taps.level);
    }
    return sum / float(taps.count);
}

// Taps within `room` stay inside the atlas rectangle, so that a neighbour does not bleed in.
tap_row atlas_taps(receiver r, ivec2 size, out vec2 room) {
    vec2 texels = max(0.5 * abs(MARK_ATLAS_HIGH - MARK_ATLAS_LOW) * vec2(size), 0.5);
    tap_row taps = taps_for(r, texels);
    taps.level = clamp(log2(min(texels.x, texels.y)), 0.0, taps.level);
    room = max(1.0 - 0.5 * exp2(ceil(taps.level)) / texels, 0.0);
    return taps;
}

vec2 atlas_uv(tap_row taps, int i, vec2 room) {
    vec2 at = clamp(taps.first + float(i) * taps.stride, -room, room);
    return mix(MARK_ATLAS_LOW, MARK_ATLAS_HIGH, 0.5 + 0.5 * at);
}

// Linear colour times coverage, and coverage.
vec4 atlas_at(receiver r) {
    vec2 room;
    tap_row taps = atlas_taps(r, textureSize(atlas_map, 0), room);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps.count; i++) {
        vec2 uv = atlas_uv(taps, i, room);
        vec4 texel = textureLod(atlas_mipmaps, uv, max(taps.level - 1.0, 0.0));
        if (taps.level < 1.0)
            texel = mix(atlas_bilinear(uv, pass.atlas_is_srgb != 0), texel, taps.level);
        sum += texel;
    }
    return sum / float(taps.count);
}

vec2 atlas_tilt_at(receiver r) {
    vec2 room, sum = vec2(0.0);
    tap_row taps = atlas_taps(r, textureSize(atlas_normal_map, 0), room);
    for (int i = 0; i < taps.count; i++)
        sum += textureLod(atlas_normal_map, atlas_uv(taps, i, room), taps.level).rg;
    vec2 v = clamp(sum / float(taps.count), 0.0, 1.0) * 2.0 - 1.0;
    return v * sign(MARK_ATLAS_HIGH - MARK_ATLAS_LOW) * inversesqrt(max(1.0 - dot(v, v), 0.01));
}

stamp stamp_at(receiver r, int shape) {
    stamp s = stamp(MARK_COLOR, vec2(0.0), 1.0, 1.0, 1.0, 1.0);
    if (shape > ELEM_GPU_DECAL_ATLAS) {
        // For each built-in shape: the stain outside its core, and the blackness of that core.
        const vec2 looks[] = vec2[](vec2(0.42, 1.0), vec2(1.0, 0.0), vec2(0.3, 1.0),
                                    vec2(0.85, 0.4), vec2(0.78, 0.0), vec2(1.0, 0.0),
                                    vec2(1.0, 0.0), vec2(1.0, 0.0));
        vec2 look = looks[shape - ELEM_GPU_DECAL_BULLET_HOLE];
        vec4 texel = shape_at(r);
        s.tilt = (texel.rg * 255.0 - 128.0) * shape_flip() / ELEM_GPU_DECAL_TILT_STEPS;
        s.cover = texel.a;
        s.core = min(texel.b, texel.a);
        s.lit = s.cover - look.y * s.core;
        s.stain = mix(s.core, s.cover, look.x);
    }
    if (ELEM_GPU_DECAL_PROGRAM < ELEM_GPU_DECAL_TEXTURED)
        return s;
    if (shape == ELEM_GPU_DECAL_ATLAS && pass.has_atlas != 0) {
        vec4 texel = atlas_at(r);
        s.color *= min(texel.rgb / max(texel.a, 1e-6), 1.0);
        s.cover = s.lit = s.stain = s.core = min(texel.a, 1.0);
    }
    if (shape == ELEM_GPU_DECAL_ATLAS && pass.has_atlas_normals != 0)
        s.tilt = atlas_tilt_at(r);
    return s;
}
