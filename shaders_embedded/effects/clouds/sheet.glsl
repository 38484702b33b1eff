#pragma once
#include "effects/clouds/light.glsl"

// Clouds with no depth to march: cirrus, and any layer so far off that a ray is wider than its billows.

layout(binding = 3) uniform sampler2D noise_map;

// `repeats` must be whole numbers, so that the region tiles. `width` is the ray's, in metres.
vec4 noise_at(vec2 xz, mat2 repeats, vec2 bend, float width) {
    vec2 at = repeats * (xz / ELEM_GPU_CLOUDS_REGION + clouds.region_at_eye) + bend;
    float per_meter = length(vec4(repeats[0], repeats[1])) * float(ELEM_GPU_CLOUDS_NOISE_SIZE) / ELEM_GPU_CLOUDS_REGION;
    return textureLod(noise_map, at, log2(width * per_meter + 1e-3));
}

// The cover that was asked for holds around the eye. Far away it gathers into weather systems.
float cover_at(vec3 p, float width) {
    float far = smoothstep(40e3, 160e3, length(p));
    if (far == 0.0)
        return layer.cover;
    vec2 bend = vec2(stored_layer.is_cirrus != 0 ? 0.02 : 0.0); // it runs ahead of the rest
    vec4 broad = noise_at(p.xz, mat2(2.0, 1.0, -1.0, 2.0), bend, width);
    vec4 fine = noise_at(p.xz, mat2(7.0, -3.0, 5.0, 12.0), 0.45 * broad.gb, width);
    float room = layer.cover * (1.0 - layer.cover);
    return clamp(layer.cover + far * room * (5.0 * broad.r + 3.6 * fine.a), 0.0, 1.0);
}

// Patches that the wind has combed into fibres: the share of the layer's full density.
float cirrus_at(vec2 xz, float cover, float width) {
    vec4 patches = noise_at(xz, mat2(30.0, -34.0, 18.0, 56.0), vec2(0.0), width);
    vec4 strands = noise_at(xz, mat2(60.0, -170.0, 36.0, 290.0), vec2(0.2, 0.55) * patches.gb, width);
    vec2 bend = vec2(0.6, 1.3) * patches.bg + vec2(0.1, 0.3) * strands.gb;
    float fibres = noise_at(xz, mat2(210.0, -420.0, 90.0, 980.0), bend, 0.7 * width).a;
    float body = max(0.8 * patches.r + 0.5 * strands.r + 0.3 * fibres + cover - 0.28, 0.0);
    return 0.7 * body * body / (0.5 + body) * exp2(2.2 * fibres + strands.a) * smoothstep(0.0, 0.1, cover);
}

// The share of a ray's width that heaps fill, over a stretch of this length through their layer.
float heaps_at(vec2 xz, float width, float stretch, out float inside) {
    column over = column_at(xz);
    vec4 broad = noise_at(xz, mat2(17.0, 7.0, -7.0, 19.0), vec2(0.0), width);
    float rough = 0.6 * broad.a + 0.75 * noise_at(xz, mat2(53.0, 31.0, -29.0, 47.0), 0.35 * broad.gb, width).a;
    float blurred = smoothstep(300.0, 1000.0, width), room = over.cover * (1.0 - over.cover);
    float share = mix(smoothstep(-0.8 * width, 0.8 * width, over.inside + 2000.0 * room * rough),
                      clamp(over.cover + 4.0 * room * rough, 0.0, 1.0), blurred);
    inside = mix(over.inside + 700.0, 1400.0 * share, blurred) + 1500.0 * rough;
    if (layer.towering > 0.0) {
        float anvil = towers_at(xz, over.cover).y + 6000.0 * rough;
        share = max(share, smoothstep(-width, width + 2000.0, anvil));
        inside = max(inside, anvil);
    }
    share *= min(30.0 * over.cover, 1.0);
    return 1.0 - pow(max(1.0 - share, 1e-6), 1.0 + min(stretch / 20000.0, 4.0) * (1.0 - layer.stratus));
}

// Radiance and opacity.
vec4 sheet_at(vec3 p, float width, float stretch, bearing b) {
    float slant = max(abs(b.rise), 0.03), tau = layer.extinction * layer.thickness, share = 1.0;
    width *= inversesqrt(slant);
    if (stored_layer.is_cirrus != 0) {
        tau *= cirrus_at(p.xz, layer.cover, width);
    } else {
        float inside;
        share = heaps_at(p.xz, width, stretch, inside);
        tau *= mix(exp2(4.0 * smoothstep(0.0, 2000.0, inside) - 4.0), 1.0, 0.7 * smoothstep(0.9, 1.0, layer.cover));
    }
    // The light leaves from about a free path inside. Heaps turn their sides to a low sun.
    float near = 0.7 * slant * tau / (1.4 * slant + tau);
    vec2 depths = b.rise < 0.0 ? vec2(near, tau - near) : vec2(tau - near, near);
    b.sine = max(b.sine, mix(0.4, 0.15, max(layer.stratus, layer.deck)));
    vec3 source = slab_source(depths, depths.x / b.sine, b);
    source.x += stored_layer.is_cirrus != 0 ? 0.12 : 0.0; // ice scatters more to the side than droplets
    return vec4(deck_radiance(sun_at(p), source, depths, b) + 0.15 * clouds.flash,
                share * (1.0 - exp(-tau / slant)));
}
