#pragma once
#include "world/shared.glsl"

// 0..1 across the terrain, eastward and southward.
vec2 elem_land_uv(vec2 xz) {
    return xz * elem_frame.land.uv_per_meter + elem_frame.land.uv_at_eye;
}

bool elem_on_land(vec2 uv) {
    return all(greaterThan(vec4(uv, 1.0, 1.0), vec4(0.0, 0.0, uv)));
}

// Metres above the datum, at a place counted in cells from the first cell's centre. A texture
// unit's 8-bit weights would leave steps of centimetres.
float elem_land_height_in_cells(vec2 at) {
    vec2 last = elem_frame.land.size - 1.0;
    at = clamp(at, vec2(0.0), last);
    ivec2 a = ivec2(at), b = min(a + 1, ivec2(last));
    vec2 f = at - vec2(a);
    return mix(mix(texelFetch(elem_land_map, a, 0).r,
                   texelFetch(elem_land_map, ivec2(b.x, a.y), 0).r, f.x),
               mix(texelFetch(elem_land_map, ivec2(a.x, b.y), 0).r,
                   texelFetch(elem_land_map, b, 0).r, f.x),
               f.y);
}

// The terrain's height in relative space, or `otherwise` where there is none.
float elem_ground_height(vec2 xz, float otherwise) {
    vec2 uv = elem_land_uv(xz);
    if (!elem_on_land(uv))
        return otherwise;
    return elem_land_height_in_cells(uv * elem_frame.land.size - 0.5) + elem_frame.land.datum;
}

// What the land takes from the light at p. x: its factor on the main light. y: the share of the
// sky that the ground there sees. z: that ground's height in relative space, roughly.
vec3 elem_land_light(vec3 p) {
    if (ELEM_GPU_IN_THE_OPEN || elem_frame.land.light_range == 0.0)
        return vec3(1.0, 1.0, p.y);
    vec3 at = vec3(p.xz, 1.0);
    vec2 uv = vec2(dot(elem_frame.land.light_u, at), dot(elem_frame.land.light_v, at));
    vec4 texel = textureLod(elem_land_light_map, uv, 0.0);
    float height = (p.y - elem_frame.land.light_bottom) / elem_frame.land.light_range;
    height = max(height, texel.a); // a coarser mesh dips under the ground
    float lit = clamp((height - texel.r) / max(texel.g - texel.r, 1e-6), 0.0, 1.0);
    float ground = texel.a * elem_frame.land.light_range + elem_frame.land.light_bottom;
    return elem_on_land(elem_land_uv(p.xz)) ? vec3(lit * lit * (3.0 - 2.0 * lit), texel.b, ground)
                                            : vec3(1.0, 1.0, p.y);
}

float elem_land_shadow(vec3 p) {
    return elem_land_light(p).x;
}
