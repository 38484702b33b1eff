#version 450
#include "world/weathering.glsl"
#include "frame/claim.glsl"
#include "frame/output.glsl"
#include "world/surface.glsl"
#include "effects/terrain/cover.glsl"
#include "effects/terrain/variant.glsl"

layout(early_fragment_tests) in;
in vec3 position, main_light, light_up, light_down;
in float light_detail, light_mirror;
layout(location = 0) out vec4 color;

// As elem_light_surface, but with the vertices' light, and matte where the ground is dry.
vec3 light(vec3 n, vec3 albedo, float roughness) {
    vec3 p = position, to_light = elem_frame.light.direction;
    vec2 land = elem_land_light(p).xy;
    float facing = max(dot(n, to_light), 0.0), lit = land.x;
    // Most of the land lies past the last cascade.
    bool unmapped = elem_frame.shadow.cascade_count > 0 && length(p) > elem_frame.shadow.reach;
    if (facing * lit > 0.0)
        lit *= elem_cloud_shadow(p) * (BARE || unmapped ? 1.0 : elem_surface_shadow(p, n));
    // What hides the sky is other ground, which gives some light back.
    float occlusion = (0.25 + 0.75 * land.y * land.y) * (BARE ? 1.0 : elem_open_sky(p, n));
    vec3 matte = !BARE && elem_frame_lamps.words > 0 ? elem_lamps_on(p, n) : vec3(0.0);
    elem_gpu_light_level level =
        elem_gpu_light_level(main_light, 0.0, light_up, light_detail, light_down, light_mirror);
    vec3 sun = max(main_light, 0.0) * lit; // with multisampling, it may be extrapolated
    matte += sun * facing + occlusion * elem_sky_ambient_in(level, n);
    if (BARE || roughness > 0.9)
        return matte * albedo;
    vec3 v = elem_toward_eye(p);
    float mirror = elem_sky_fresnel(n, v, roughness);
    vec3 gloss =
        sun * elem_sheen(n, v, to_light, max(roughness * roughness, 0.004)) +
        (occlusion * mirror) * elem_sky_reflection_in(level, reflect(-v, n), roughness);
    return matte * albedo + gloss * saturate(4.5 - 5.0 * roughness);
}

void main() {
    elem_claim_fragment();
    Spot spot = find_spot(position);
    Ground ground = find_ground(spot);
    vec3 n = normalize(spot.normal + ground.tilt), albedo = min(ground.albedo, 1.0);
    float roughness = 0.95;
    // Water gathers where it has run.
    float hollow = saturate(ground.hollow + 0.4 * saturate(spot.damp - 0.3));
    if (!BARE)
        elem_weather_surface(position, hollow, 0.0, spot.footprint, n, albedo, roughness);
    color = vec4(elem_finish(light(n, albedo, roughness), gl_FragCoord.xy), 1.0);
}
