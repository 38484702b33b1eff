#pragma once
#include "frame/pass.glsl"
#include "world/veil.glsl"

#define APPLIES(part) (BUILT_WITH(part) && (picture.veil & part) != 0)

// A part of elem_clouds_map under the weights of elem_rays_around, in four lookups.
vec4 rays_blended(vec4 places, vec2 before, vec2 part) {
    vec2 per_texel = 1.0 / vec2(textureSize(elem_clouds_map, 0));
    vec4 at = (places + part.xyxy * elem_frame.clouds.rays.xyxy) * per_texel.xyxy;
    return mix(mix(textureLod(elem_clouds_map, at.zw, 0.0), textureLod(elem_clouds_map, at.xw, 0.0), before.x),
               mix(textureLod(elem_clouds_map, at.zy, 0.0), textureLod(elem_clouds_map, at.xy, 0.0), before.x), before.y);
}

// elem_clouds_to, with short cuts for a scene that is behind all that the rays have met.
vec4 clouds_before(vec2 ndc, float t, bool background, out float reach) {
    vec2 middle, past = elem_rays_around(ndc, middle);
    vec2 before = elem_ray_weights(past, vec2(-1.0)), after = elem_ray_weights(past, vec2(1.0));
    vec2 half_middle = 0.5 * (1.0 - before - after), share = before + half_middle;
    vec4 places = middle.xyxy + 0.5 + vec4(-before / share, after / (1.0 - share));
    vec4 clouds = rays_blended(places, share, vec2(0.0));
    reach = 0.0;
    if (clouds.a > 0.9999)
        return vec4(0.0, 0.0, 0.0, 1.0);
    if (!background && rays_blended(places, share, vec2(1.0, 0.0)).a > clouds.a + 0.002)
        return elem_clouds_to(ndc, t, reach);
    if (BUILT_WITH(ELEM_GPU_WITH_FOG) && elem_frame.fog.present != 0.0)
        reach = min(1e3 * rays_blended(places, share, vec2(0.0, 1.0)).x / (1.0 - clouds.a), background ? 1e9 : t);
    return clouds;
}

// Air, clouds and fog before the scene at a window position and depth: what is seen is the scene's
// light * passed + added.
void veil_at(vec2 window, float depth, out vec3 passed, out vec3 added) {
    vec2 ndc = elem_pixel_to_ndc(window);
    vec3 p = elem_unproject(window, depth);
    bool background = elem_is_background(depth);
    vec4 fog = vec4(0.0, 0.0, 0.0, 1.0);
#if BUILT_WITH(ELEM_GPU_WITH_CLOUDS)
    vec4 clouds = vec4(0.0, 0.0, 0.0, 1.0); // first, while few values hold registers
    float t = elem_ray_distance(p), reach = 0.0;
    if (elem_frame.clouds.drawn != 0 && (background || t > elem_frame.clouds.nearest))
        clouds = clouds_before(ndc, t, background, reach);
#endif
    passed = vec3(1.0);
    added = vec3(0.0);
#if BUILT_WITH(ELEM_GPU_WITH_FOG)
    if (elem_frame.fog.present != 0.0)
        fog = background ? elem_fog_behind(ndc) : elem_fog_at(ndc, elem_fog_slice(elem_view_depth(p), p.y));
#endif
#if BUILT_WITH(ELEM_GPU_WITH_AIR)
    if (APPLIES(ELEM_GPU_WITH_AIR) && !background)
        elem_air(p, fog.a, passed, added);
#endif
    if (APPLIES(ELEM_GPU_WITH_FOG)) {
        passed *= fog.a;
        added = added * fog.a + fog.rgb;
    }
#if BUILT_WITH(ELEM_GPU_WITH_CLOUDS)
    if (clouds.a == 1.0)
        return;
    fog = APPLIES(ELEM_GPU_WITH_FOG) ? elem_fog_to_clouds(ndc, reach) : vec4(0.0, 0.0, 0.0, 1.0);
    added = elem_scattered_with_clouds(added, clouds, fog);
    // Clouds from an earlier draw are in the picture, and must not be veiled as the scene is.
    if (APPLIES(ELEM_GPU_WITH_CLOUDS))
        passed *= clouds.a;
    else
        added = max(added - passed * clouds.rgb, 0.0);
#endif
}

// Alpha is the share of the light that is the host's plain colour.
vec4 veiled(vec4 light, vec3 passed, vec3 added) {
    return vec4(light.rgb * passed + added, light.a * passed.g);
}
