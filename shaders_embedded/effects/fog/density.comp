#version 450
#include "effects/fog/law.glsl"

layout(local_size_x = 32, local_size_y = 1, local_size_z = 8) in;
layout(binding = 0, r32f) uniform writeonly image3D density;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec3 p = fog.box_low + (vec3(texel) + 0.5) * fog.texel;
    float extinction = haze_at(p.y) * haze_patch(noise_at(fog.haze_noise, p));
    if (fog.shafts > 0.0 && p.y < fog.cloud_base) {
        vec2 x = shaft_source(p);
        float f = noise_at(fog.shaft_noise, vec3(x.x, 0.0, x.y));
        extinction += shafts_at(p) * (1.0 + fog.patchiness * (1.2 * f - 0.6));
    }
    imageStore(density, texel, vec4(extinction)); // past the edge it does nothing
}
