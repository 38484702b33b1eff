#version 450
#include "base/types.glsl"
#include "base/hash.glsl"
#include "effects/clouds/uniforms.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) writeonly uniform image2D noise;

// Four of Perlin's (2002) gradient noises that tile.
vec4 octave(vec2 at, uint cells) {
    vec2 p = at * float(cells) + 0.37, f = fract(p), ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < 4u; i++) {
        uvec2 corner = uvec2(i & 1u, i >> 1u), cell = (uvec2(p) + corner) % cells;
        uint hash = elem_hash(cell.x + (cell.y << 8u) + (cells << 16u));
        vec2 away = f - vec2(corner), weights = mix(1.0 - ease, ease, vec2(corner));
        sum += weights.x * weights.y *
               (unpackSnorm4x8(hash) * away.x + unpackSnorm4x8(elem_hash(hash)) * away.y);
    }
    return sum;
}

// Red and alpha are rough; green and blue, which bend other lookups, are smooth. Each has a standard
// deviation of about 0.3.
void main() {
    vec2 at = vec2(gl_GlobalInvocationID.xy) / float(ELEM_GPU_CLOUDS_NOISE_SIZE);
    vec4 sum = vec4(0.0), weight = vec4(1.3, 1.6, 1.6, 1.1);
    for (uint cells = 4u; cells < 100u; cells = 2u * cells + 1u) {
        sum += weight * octave(at, cells);
        weight *= vec4(0.62, 0.33, 0.33, 0.75);
    }
    imageStore(noise, ivec2(gl_GlobalInvocationID.xy), sum);
}
