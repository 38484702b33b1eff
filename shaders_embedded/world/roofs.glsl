#pragma once
#include "world/shared.glsl"

// False where the map does not reach, or there is none.
bool elem_roof_uv(vec2 xz, out vec2 uv) {
    uv = xz * elem_frame.roofs.uv_per_meter + elem_frame.roofs.uv_at_eye;
    return all(greaterThan(vec4(uv, 1.0, 1.0), vec4(0.0, 0.0, uv)));
}

struct elem_roof {
    float height; // of the topmost surface, in relative space
    float lowest; // the lowest such height nearby
    float inside; // 0..1, inward from the edge between the two
};

elem_roof elem_roof_at(vec2 uv) {
    vec3 texel = textureLod(elem_roofs_map, uv, 0.0).rgb;
    vec2 heights = texel.rg * elem_frame.roofs.range + elem_frame.roofs.bottom;
    return elem_roof(heights.x, heights.y, texel.b);
}

// 0 for a surface in the open, rising to 1 a little way in under a roof. The lookup steps off the
// surface, so that a wall or a slope does not shelter itself.
float elem_roof_cover(vec3 p, vec3 n) {
    float aside = 1.3 * (1.0 - n.y * n.y); // so the bumps of level ground do not move it
    vec3 off = p + n * vec3(aside, 0.3, aside) * elem_frame.roofs.texel_width;
    vec2 uv;
    if (!elem_roof_uv(off.xz, uv))
        return 0.0;
    elem_roof roof = elem_roof_at(uv);
    vec2 above = clamp((vec2(roof.height, roof.lowest) - max(off.y, p.y)) * 8.0 - 0.4, 0.0, 1.0);
    return max(above.x * roof.inside, above.y);
}
