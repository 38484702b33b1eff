#version 450
#include "base/rolled.glsl"
#include "effects/sky/cube.glsl"
#include "base/types.glsl"
#include "effects/sky/uniforms.h"
#include "world/uniforms/sky.h"

// Levels of the reflection, six faces each along z. The first is a mirror. The rest are the GGX
// lobe seen head on (Karis 2013), by importance sampling from the level of the source that suits
// each sample's share of it (Krivanek and Colbert 2008).

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba16f) writeonly uniform imageCube levels[ELEM_GPU_REFLECTION_LEVELS - 1];
layout(binding = ELEM_GPU_SKY_UNIT_CUBEMAP) uniform samplerCube source;

vec4 mirror(ivec3 texel, int size) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 at = vec2(texel.xy) + 0.25 + 0.5 * vec2(i & 1, i >> 1);
        sum += textureLod(source, elem_cube_direction(at, texel.z, size), 0.0);
    }
    return sum;
}

vec4 lobe(vec3 n, float roughness, int samples) {
    const float texel_angle =
        4.0 * ELEM_GPU_PI / float(6 * ELEM_GPU_SKY_SMALL * ELEM_GPU_SKY_SMALL);
    float a2 = roughness * roughness * roughness * roughness;
    // The frame turns with the azimuth, so all of the horizon is sampled alike.
    vec3 x = normalize(vec3(n.z, 0.0, -n.x)), y = cross(n, x);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < samples; i++) {
        float u = (float(i) + 0.5) / float(samples) / (1.0 + a2); // the rest fall behind n
        float nh2 = (1.0 - u) / (1.0 + (a2 - 1.0) * u), nl = 2.0 * nh2 - 1.0;
        float turn = 2.39996323 * float(i), d = nh2 * (a2 - 1.0) + 1.0; // the golden angle
        vec3 l = n * nl + (x * cos(turn) + y * sin(turn)) * sqrt(max(1.0 - nl * nl, 0.0));
        float share = 4.0 * ELEM_GPU_PI * d * d / (a2 * float(samples) * (1.0 + a2));
        sum += textureLod(source, l, 0.5 * log2(share / texel_angle)) * nl;
    }
    return sum;
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID.xy, gl_WorkGroupID.z % 6u);
    int image = int(gl_WorkGroupID.z / 6u), index = gl_NumWorkGroups.z == 6u ? 0 : image + 1;
    int size = ELEM_GPU_SKY_MIRROR >> index;
    if (texel.x >= size || texel.y >= size)
        return;
    float roughness =
        1.0 - sqrt(max(1.0 - float(index) / float(ELEM_GPU_REFLECTION_LEVELS - 1), 0.0));
    vec3 n = normalize(elem_cube_direction(vec2(texel.xy) + 0.5, texel.z, size));
    vec4 sum = index == 0 ? mirror(texel, size) : lobe(n, roughness, min(4 << index, 48));
    imageStore(levels[image], texel, vec4(sum.rgb / sum.a, 1.0));
}
