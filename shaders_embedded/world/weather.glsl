#pragma once
#include "world/shared.glsl"


bool elem_has_weather_map() {
    return elem_frame.weather.has_map != 0.0;
}

// Red is cloud cover and green precipitation, 1 for 25 mm/h.
vec4 elem_weather_at(vec2 xz) {
    vec2 uv = xz * elem_frame.weather.map_per_meter + elem_frame.weather.map_at_eye;
    return textureLod(elem_weather_map, uv, 0.0);
}
