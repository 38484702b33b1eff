#pragma once
#include "world/roofs.glsl"

// The height of the roof over a point, or a great one if it is in the open.
float ceiling_over(vec3 p) {
    vec2 uv;
    if (!elem_roof_uv(p.xz, uv))
        return 1e18;
    elem_roof roof = elem_roof_at(uv);
    return roof.lowest > p.y || (roof.height > p.y && roof.inside > 0.5) ? roof.height : 1e18;
}
