#pragma once
#include "effects/sky/planet.glsl"

layout(binding = ELEM_GPU_SKY_UNIT_SOURCE) uniform sampler2DArray elem_view_table;

vec3 elem_sky_under(int body, vec2 bearing, float row) {
    float column = 0.5 * distance(bearing, elem_sky_data.bodies[body].bearing);
    vec2 at = vec2(column * float(ELEM_GPU_SKY_COLUMNS - 1), row) + 0.5;
    return textureLod(elem_view_table,
                      vec3(at / vec2(ELEM_GPU_SKY_COLUMNS, ELEM_GPU_SKY_ROWS), body), 0.0).rgb;
}

vec3 elem_sky_atmosphere(vec3 direction) {
    float across = length(direction.xz);
    float above = direction.y / (1.0 + across) - elem_sky_data.horizon;
    float per_span = above < 0.0 ? elem_sky_data.per_span_below : elem_sky_data.per_span_above;
    float row = elem_row_of(above * per_span, ELEM_GPU_SKY_LOW_ROWS, ELEM_GPU_SKY_ROWS);
    vec2 bearing = direction.xz / max(across, 1e-12);
    vec3 color = elem_sky_under(0, bearing, row);
    if (elem_sky_data.body_count > 1)
        color += elem_sky_under(1, bearing, row);
    return color;
}
