#pragma once
#include "world/shared.glsl"

// The height of the water's surface in relative space, without waves. Where there is no water it is
// below the ground.
float elem_water_height(vec2 xz) {
    if (elem_frame.water.present == 0)
        return -1e9;
    vec2 uv = xz * elem_frame.water.uv_per_meter + elem_frame.water.uv_at_eye;
    if (all(greaterThan(vec4(uv, 1.0, 1.0), vec4(0.0, 0.0, uv))))
        return textureLod(elem_water_map, uv, 0.0).r + elem_frame.water.datum;
    return distance(xz, elem_frame.water.center) < elem_frame.water.radius ? elem_frame.water.level
                                                                           : -1e9;
}

// The factor on the opacity of rain, smoke or a flame at p: 0 if it or the eye is under water.
float elem_above_water(vec3 p) {
    if (elem_frame.water.present == 0)
        return 1.0;
    bool diving = elem_frame.camera.orthographic == 0.0 && elem_water_height(vec2(0.0)) > 0.0;
    return diving ? 0.0 : clamp((p.y - elem_water_height(p.xz)) * 20.0 + 1.0, 0.0, 1.0);
}
