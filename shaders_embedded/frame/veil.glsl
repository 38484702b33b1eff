#pragma once
#include "frame/pass.glsl"
#include "world/veil.glsl"

#define APPLIES(part) (BUILT_WITH(part) && (picture.veil & part) != 0)

// Air, clouds and fog before the scene at a window position and depth: what is seen is the scene's
// light * passed + added.
void veil_at(vec2 window, float depth, out vec3 passed, out vec3 added) {
    vec2 ndc = elem_pixel_to_ndc(window);
    vec3 p = elem_unproject(window, depth);
    bool background = elem_is_background(depth);
    vec4 fog = vec4(0.0, 0.0, 0.0, 1.0);
    passed = vec3(1.0);
    added = vec3(0.0);
#if BUILT_WITH(ELEM_GPU_WITH_FOG)
    if (elem_frame.fog.present != 0.0)
        fog = elem_fog_at(ndc, background ? 1e3 : elem_fog_slice(elem_view_depth(p), p.y));
#endif
#if BUILT_WITH(ELEM_GPU_WITH_AIR)
    if (APPLIES(ELEM_GPU_WITH_AIR) && !background)
        elem_air(p, fog.a, passed, added);
#endif
#if BUILT_WITH(ELEM_GPU_WITH_CLOUDS)
    if (APPLIES(ELEM_GPU_WITH_CLOUDS) && background) {
        vec2 uv = ndc * elem_frame.clouds.map_per_ndc + elem_frame.clouds.map_at_middle;
        vec4 clouds = textureLod(elem_clouds_map, uv, 0.0);
        passed = vec3(clouds.a);
        added = clouds.rgb;
    }
#endif
    if (APPLIES(ELEM_GPU_WITH_FOG)) {
        passed *= fog.a;
        added = added * fog.a + fog.rgb;
    }
}

// Alpha is the share of the light that is the host's plain colour.
vec4 veiled(vec4 light, vec2 window, float depth) {
    vec3 passed, added;
    veil_at(window, depth, passed, added);
    return vec4(light.rgb * passed + added, light.a * passed.g);
}
