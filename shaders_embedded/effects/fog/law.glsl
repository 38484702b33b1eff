#pragma once
// The extinction of haze and shafts, in 1/m, before their noise.
#include "world/weather.glsl"
#include "effects/fog/uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fog fog;
};
layout(binding = 0) uniform sampler3D noise_map;

float noise_at(elem_gpu_fog_noise noise, vec3 p) {
    return textureLod(noise_map, noise.at_eye + noise.per_meter * p, 0.0).r;
}

float haze_at(float y) {
    return fog.haze * exp(-max(y - fog.ground, 0.0) * fog.per_scale_height);
}

// The factor on haze where its noise is f.
float haze_patch(float f) {
    return 1.0 - 0.4 * fog.patchiness * (1.0 - f);
}

vec2 shaft_source(vec3 p) {
    return p.xz + fog.slant * (p.y - fog.pivot);
}

// Whatever the cloud base.
float shafts_at(vec3 p) {
    if (fog.shafts == 0.0 || !elem_has_weather_map())
        return fog.shafts;
    return fog.shafts * min(elem_weather_at(shaft_source(p)).g * fog.per_nominal, 1.0);
}
