#pragma once
// The extinction of haze and shafts, in 1/m, before their noise.
#include "world/weather.glsl"
#include "effects/fog/uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) pass_block {
    elem_gpu_fog fog;
};
layout(binding = 0) uniform sampler3D noise_map;

float noise_at(vec4 place, vec3 p) {
    return textureLod(noise_map, place.xyz + place.w * p, 0.0).r;
}

float haze_at(float y) {
    return fog.haze.x * exp(-max(y - fog.haze.z, 0.0) * fog.haze.y);
}

// The factor on haze where its noise is f.
float haze_patch(float f) {
    return 1.0 - 0.4 * fog.haze.w * (1.0 - f);
}

vec2 shaft_source(vec3 p) {
    return p.xz + fog.slant.xy * (p.y - fog.slant.z);
}

// Whatever the cloud base.
float shafts_at(vec3 p) {
    if (fog.shafts.x == 0.0 || !elem_has_weather_map())
        return fog.shafts.x;
    return fog.shafts.x * min(elem_weather_at(shaft_source(p)).g * fog.shafts.y, 1.0);
}
