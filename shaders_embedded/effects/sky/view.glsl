#pragma once
#include "effects/sky/planet.glsl"

layout(binding = ELEM_GPU_SKY_UNIT_SOURCE) uniform sampler2DArray elem_view_table;

vec3 elem_sky_under(int body, vec3 place) {
    const vec2 texel = 1.0 / vec2(ELEM_GPU_SKY_COLUMNS, ELEM_GPU_SKY_ROWS);
    vec2 at = vec2(distance(place.xy, elem_sky_data.bodies[body].bearing), place.z);
    return textureLod(elem_view_table, vec3(at * vec2(0.5 - 0.5 * texel.x, texel.y) + 0.5 * texel, body), 0.0).rgb;
}

// A direction's bearing, and its row of the table.
vec3 elem_sky_place(vec3 direction) {
    float across = length(direction.xz);
    float above = direction.y / (1.0 + across) - elem_sky_data.horizon;
    float per_span = above < 0.0 ? elem_sky_data.per_span_below : elem_sky_data.per_span_above;
    return vec3(direction.xz / max(across, 1e-12),
                elem_row_of(above * per_span, ELEM_GPU_SKY_LOW_ROWS, ELEM_GPU_SKY_ROWS));
}

vec3 elem_sky_atmosphere(vec3 direction) {
    vec3 place = elem_sky_place(direction), color = elem_sky_under(0, place);
    if (elem_sky_data.body_count > 1)
        color += elem_sky_under(1, place);
    return color;
}
