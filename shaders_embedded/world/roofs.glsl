#pragma once
#include "world/shared.glsl"


// False where the host's height map does not reach.
bool elem_roof_uv(vec2 xz, out vec2 uv) {
    vec3 corner = elem_frame.ground.corner.xyz;
    vec2 at = xz * elem_frame.ground.map.xy + elem_frame.ground.map.zw;
    uv = min(max(at, corner.z), corner.xy - corner.z);
    return all(greaterThan(vec4(at, corner.xy), vec4(0.0, 0.0, at)));
}

// The height of the topmost surface, the lowest height nearby, and 0..1 inward from their edge.
vec3 elem_roof_at(vec2 uv) {
    vec3 texel = textureLod(elem_ground_map, uv, 0.0).rgb;
    return vec3(texel.rg * elem_frame.ground.heights.x + elem_frame.ground.heights.y, texel.b);
}

// 0 for a surface in the open, rising to 1 a little way in under a roof. The lookup steps off the
// surface, so that a wall or a slope does not shelter itself.
float elem_roof_cover(vec3 p, vec3 n) {
    float aside = 1.3 * (1.0 - n.y * n.y); // so the bumps of level ground do not move it
    vec3 off = p + n * vec3(aside, 0.3, aside) * elem_frame.ground.info.w;
    vec2 uv;
    if (!elem_roof_uv(off.xz, uv))
        return 0.0;
    vec3 roof = elem_roof_at(uv);
    vec2 above = clamp((roof.xy - max(off.y, p.y)) * 8.0 - 0.4, 0.0, 1.0);
    return max(above.x * roof.z, above.y);
}
