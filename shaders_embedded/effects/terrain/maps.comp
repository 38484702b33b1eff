#version 450
// What follows from the heights alone, and is kept until they change.
#include "base/types.glsl"
#include "effects/terrain/uniforms.h"
#include "effects/terrain/noise.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D heights;
layout(binding = 1) uniform sampler2D wear;
layout(binding = 0, rgba16f) writeonly uniform image2D cover;
layout(binding = 1, r8) writeonly uniform image2D openness;
ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_terrain_maps pass;
};

float height_at(ivec2 at) {
    return texelFetch(heights, clamp(at, ivec2(0), textureSize(heights, 0) - 1), 0).r;
}

// The slope by which the ground around rises from this cell: positive in a hollow.
float hollowness(ivec2 at, ivec2 way, float height) {
    ivec2 across = ivec2(-way.y, way.x);
    vec4 around = vec4(height_at(at + way), height_at(at - way), height_at(at + across),
                       height_at(at - across));
    return dot(around - height, vec4(0.25)) / length(vec2(way) * pass.cell);
}

// xy: the slope. z: how damp, with streams from about 0.6. w: how deep the soil, below 0 on crags.
vec4 cover_at(ivec2 at) {
    ivec2 low = max(at - 1, 0), high = min(at + 1, textureSize(heights, 0) - 1);
    vec2 slope = vec2(height_at(ivec2(high.x, at.y)) - height_at(ivec2(low.x, at.y)),
                      height_at(ivec2(at.x, high.y)) - height_at(ivec2(at.x, low.y))) /
                 (vec2(high - low) * pass.cell);
    float height = height_at(at);
    float near = hollowness(at, ivec2(1, 1), height), far = hollowness(at, ivec2(4, 1), height);
    vec2 worn = texelFetch(wear, at, 0).rg;
    float hollow = clamp(2.0 * near + 2.0 * far, -1.0, 1.0);
    float district = open_noise(vec2(at) * pass.cell / 1300.0, 5u); // which never repeats
    return vec4(clamp(slope, -100.0, 100.0),
                max(worn.x, 0.15 + 0.4 * hollow) + 0.1 * min(hollow, 0.0) + 0.07 * district,
                0.6 * worn.y + 0.7 * hollow);
}

// The share of the sky's light that the horizon lets by, over what the slope itself would.
float openness_at(vec2 uv) {
    vec2 texel = 1.0 / vec2(textureSize(heights, 0));
    float height = textureLod(heights, uv, 0.0).r, hidden = 0.0;
    for (int i = 0; i < 4; i++) {
        float angle = (float(i) + 0.3) * ELEM_GPU_PI / 4.0, cells = 2.0;
        vec2 way = vec2(cos(angle), sin(angle)), rise = vec2(-1e3);
        for (int j = 0; j < 4; j++, cells *= 3.0) {
            vec2 apart = way * cells * texel;
            vec2 both = vec2(textureLod(heights, uv + apart, 0.0).r,
                             textureLod(heights, uv - apart, 0.0).r);
            rise = max(rise, (both - height) / length(way * cells * pass.cell));
        }
        vec2 sine = rise * inversesqrt(1.0 + rise * rise);
        hidden += max(sine.x + sine.y, 0.0) / 8.0;
    }
    return 1.0 - hidden;
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, pass.count)))
        return;
    at += pass.first;
    if (pass.of_openness != 0)
        imageStore(openness, at, vec4(openness_at((vec2(at) + 0.5) / vec2(imageSize(openness)))));
    else
        imageStore(cover, at, cover_at(at));
}
