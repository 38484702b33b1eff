#version 450
// Bakes the tiling noise that world/uniforms/ground.h describes.
#include "base/types.glsl"
#include "world/uniforms/ground.h"
#include "base/hash.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba16) writeonly uniform image2D noise_image;

// Gradient noise and its two derivatives, with `cells` to a tile.
vec3 octave(vec2 uv, uint cells, uint seed) {
    vec2 at = uv * float(cells);
    vec3 sum = vec3(0.0);
    for (uint corner = 0u; corner < 4u; corner++) {
        uvec2 node = uvec2(at) + uvec2(corner & 1u, corner >> 1u);
        uint hash = elem_hash(node.x % cells + (node.y % cells << 8u) + (seed << 16u));
        vec2 gradient = vec2(hash & 0xFFFFu, hash >> 16u) / 32767.5 - 1.0;
        vec2 d = at - vec2(node), a = abs(d);
        vec2 weight = 1.0 - a * a * (3.0 - 2.0 * a), change = -6.0 * d * (1.0 - a);
        float ramp = dot(gradient, d);
        sum += vec3(ramp, gradient) * weight.x * weight.y + vec3(0.0, ramp * change * weight.yx);
    }
    return sum;
}

void main() {
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / float(ELEM_GPU_GROUND_NOISE);
    vec4 sum = vec4(0.0);
    float share = 1.0;
    for (uint i = 0u; i < 3u; i++, share *= 0.55) {
        sum.rgb += share * octave(uv, (14u << i) + i, i);
        sum.a += share * octave(uv, (25u << i) - i, i + 3u).x;
    }
    // The sums are near normal, and tanh is near their cumulative distribution.
    imageStore(noise_image, ivec2(gl_GlobalInvocationID.xy),
               0.5 + 0.5 * tanh(sum * vec4(4.5, 0.8, 0.8, 4.5)));
}
