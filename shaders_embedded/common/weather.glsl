#pragma once
#include "common/frame.glsl"

ELEM_GPU_SAMPLER(ELEM_GPU_WEATHER) sampler2D elem_weather_map;

bool elem_has_weather_map() {
    return elem_frame.weather.info.x != 0.0;
}

// Red is cloud cover and green precipitation, 1 for 25 mm/h.
vec4 elem_weather_at(vec2 xz) {
    vec4 map = elem_frame.weather.map;
    return textureLod(elem_weather_map, xz * map.xy + map.zw, 0.0);
}
