#pragma once
#include "world/indoors.glsl"

// `at` is uv, layer and depth. GLSL has no textureLod for an array of shadow maps, and textureGrad
// is slow. The sampler has one filter and no mips, so the level of detail cannot matter.
float elem_shadow_tap(vec4 at) {
    if (elem_frame.shadow.layered != 0)
        return texture(elem_shadow_layers, at);
    return textureLod(elem_shadow_map, at.xyw, 0.0);
}

// Three by three lookups, whose depths follow the plane with normal n (Isidoro, "Shadow Mapping:
// GPU-based Tips and Techniques", 2006). So a soft edge takes no more bias than a hard one.
float elem_shadow_wide(int cascade, vec3 c, vec3 n) {
    vec3 m = vec3(dot(elem_frame.shadow.cascades[cascade].rows[0].xyz, n),
                  dot(elem_frame.shadow.cascades[cascade].rows[1].xyz, n),
                  dot(elem_frame.shadow.cascades[cascade].rows[2].xyz, n));
    float flatness = elem_frame.shadow.cascades[cascade].flatness;
    vec2 slope = clamp(m.xy * (flatness * m.z / (m.z * m.z + 1e-30)), -12.0, 12.0) * (-0.5 * flatness) *
                 elem_frame.shadow.spread / elem_frame.shadow.cascades[cascade].uv_scale;
    vec3 x = vec3(elem_frame.shadow.spread.x, 0.0, slope.x);
    vec3 y = vec3(0.0, elem_frame.shadow.spread.y, slope.y);
    float middle = textureLod(elem_shadow_map, c, 0.0);
    float corners = textureLod(elem_shadow_map, c + x + y, 0.0) + textureLod(elem_shadow_map, c + x - y, 0.0) +
                    textureLod(elem_shadow_map, c - x + y, 0.0) + textureLod(elem_shadow_map, c - x - y, 0.0);
    if (corners == 4.0 * middle)
        return middle;
    float sides = textureLod(elem_shadow_map, c + x, 0.0) + textureLod(elem_shadow_map, c - x, 0.0) +
                  textureLod(elem_shadow_map, c + y, 0.0) + textureLod(elem_shadow_map, c - y, 0.0);
    return 0.16 * middle + 0.12 * sides + 0.09 * corners;
}

// Each cascade hands what its soft edge leaves to the next; what the last one leaves is lit.
// `lift` scales the cascade's offsets: xyz in space, and w in depth.
float elem_shadow_at(vec3 p, vec4 lift, bool filtered) {
    if (elem_frame.shadow.cascade_count == 0)
        return 1.0;
    float lit = 0.0, left = 1.0;
    int i = 0;
    do {
        vec4 q = vec4(p + lift.xyz * elem_frame.shadow.cascades[i].lift, 1.0);
        vec3 cube = vec3(dot(elem_frame.shadow.cascades[i].rows[0], q),
                         dot(elem_frame.shadow.cascades[i].rows[1], q),
                         dot(elem_frame.shadow.cascades[i].rows[2], q));
        float edge = max(max(abs(cube.x), abs(cube.y)), abs(cube.z) - elem_frame.shadow.overhang);
        if (edge < 1.0) {
            vec2 uv = cube.xy * elem_frame.shadow.cascades[i].uv_scale +
                      elem_frame.shadow.cascades[i].uv_center;
            float depth = cube.z * 0.5 + 0.5 + lift.w * elem_frame.shadow.cascades[i].depth_bias;
            vec4 at = vec4(uv, elem_frame.shadow.cascades[i].layer, clamp(depth, 0.0, 1.0));
            vec4 rising = vec4(elem_frame.shadow.spread, 0.0, 0.0);
            vec4 falling = vec4(rising.x, -rising.y, 0.0, 0.0);
            bool wide = !ELEM_GPU_IN_THE_OPEN && elem_frame.shadow.wide != 0;
            float seen = filtered && wide ? elem_shadow_wide(i, vec3(uv, depth), lift.xyz)
                       : filtered ? 0.25 * (elem_shadow_tap(at + rising) +
                                            elem_shadow_tap(at - rising) +
                                            elem_shadow_tap(at + falling) +
                                            elem_shadow_tap(at - falling))
                                  : elem_shadow_tap(at);
            float share = left * min((1.0 - edge) / ELEM_GPU_SHADOW_EDGE, 1.0);
            lit += share * seen;
            left -= share;
        }
    } while (++i < elem_frame.shadow.cascade_count && left > 0.0);
    return lit + left;
}

// 0..1: how much of the main light reaches a point in the air.
float elem_air_shadow(vec3 p) {
    return elem_shadow_at(p, vec4(0.0), false);
}

// 0..1: how much of the main light reaches a surface at p with unit normal n. The lookup leaves
// the surface along its normal, the more as the light grazes it.
// With no shadow map, a sheltering volume stands in for one.
float elem_surface_shadow(vec3 p, vec3 n) {
    if (elem_frame.shadow.cascade_count == 0)
        return elem_unsheltered(p);
    float facing = dot(n, elem_frame.light.direction);
    return elem_shadow_at(p, vec4(n * sqrt(max(1.0 - facing * facing, 0.1)), 1.0),
                          elem_frame.shadow.spread.x > 0.0);
}
