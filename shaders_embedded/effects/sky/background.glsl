#pragma once
#define ELEM_GPU_SKY_DRAWS
#include "frame/output.glsl"
#include "effects/sky/view.glsl"

layout(binding = ELEM_GPU_SKY_UNIT_CUBEMAP) uniform samplerCube cubemap;

// The sky in a unit direction, in output units, with no disc or star.
vec3 background(vec3 direction) {
    if (elem_draw.reads_table != 0)
        return elem_sky_atmosphere(direction) * elem_draw.cubemap_gain;
    return textureLod(cubemap, direction, 0.0).rgb * elem_draw.cubemap_gain;
}

// The share of starlight that gets through the air, roughly.
float starlight_left(vec3 direction) {
    float above = max(direction.y - elem_draw.horizon, 0.0);
    return above / (above + elem_draw.star_fade);
}
