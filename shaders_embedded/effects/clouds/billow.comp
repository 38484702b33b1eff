#version 450
#include "base/types.glsl"
#include "base/hash.glsl"
#include "effects/clouds/uniforms.h"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
layout(binding = 0, r16f) writeonly uniform image3D billow;

// Round caps that meet in creases: Worley's (1996) nearest distance, squared. The mean is near 0.
float caps(vec3 at, uint cells) {
    vec3 p = at * float(cells);
    float nearest = 1.0;
    for (uint i = 0u; i < 27u; i++) {
        vec3 cell = floor(p) + vec3(i % 3u, i / 3u % 3u, i / 9u) - 1.0;
        uvec3 tiled = uvec3(cell + float(cells)) % cells;
        uint hash = elem_hash(tiled.x + (tiled.y << 8u) + (tiled.z << 16u) + (cells << 24u));
        vec3 d = cell + vec3(uvec3(hash, hash >> 10u, hash >> 20u) & 1023u) / 1024.0 - p;
        nearest = min(nearest, dot(d, d));
    }
    return 0.3 - nearest;
}

void main() {
    vec3 at = (vec3(gl_GlobalInvocationID) + 0.5) / float(ELEM_GPU_CLOUDS_BILLOW_SIZE);
    imageStore(billow, ivec3(gl_GlobalInvocationID), vec4(caps(at, 5u) + 0.45 * caps(at, 11u)));
}
