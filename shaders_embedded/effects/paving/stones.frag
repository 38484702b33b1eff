#version 450
#include "effects/paving/variant.glsl"
#include "world/weathering.glsl"
#include "frame/claim.glsl"
#include "frame/output.glsl"
#include "world/surface.glsl"
#include "effects/paving/stone.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 color;

const vec3 UP = vec3(0.0, 1.0, 0.0);

// Dry stone is so rough that it mirrors no more of the sky than its mean.
vec3 sky_light(vec3 p, vec3 n, vec3 albedo, float roughness) {
    vec3 ambient = elem_sky_ambient_at(p, n);
    vec3 light = ambient * (0.96 * albedo + (PLAIN ? 0.03 : 0.05));
    if (!ELEM_GPU_IN_THE_OPEN && roughness < 0.5) {
        vec3 v = elem_toward_eye(p);
        float f = 1.0 - saturate(dot(n, v));
        float mirror = 0.04 + 0.96 * (1.0 - roughness) * (1.0 - roughness) * (f * f) * (f * f) * f;
        vec3 glossy = mix(ambient * albedo, elem_sky_reflection_at(p, reflect(-v, n), roughness), mirror);
        light = mix(glossy, light, saturate(10.0 * roughness - 4.0));
    }
    return light * elem_open_sky(p, from_patch(UP));
}

// At low quality, with one lookup in the shadow map.
float sunny_at(vec3 p) {
    return PLAIN ? elem_shadow_at(p, vec4(from_patch(UP), 1.0), false) * elem_cloud_shadow(p)
                 : elem_sunny(p, from_patch(UP));
}

// Matte.
vec3 plain_light(vec3 p, vec3 n, Stone stone, float sunny) {
    vec3 direct = elem_light_at(p) * (max(dot(n, elem_frame.light.direction), 0.0) * sunny);
    if (elem_frame_lamps.words > 0)
        direct += elem_lamps_on(p, n);
    return direct * stone.albedo + sky_light(p, n, stone.albedo, stone.roughness);
}

// Pores, joints and soot swallow part of the gloss. The light is linear in the albedo, so dividing
// that first leaves the matte part as it is.
vec3 full_light(vec3 p, vec3 n, Stone stone, float sunny) {
    vec3 albedo = stone.albedo / stone.gloss;
    vec3 light = sky_light(p, n, albedo, stone.roughness) * stone.occlusion;
    if (sunny > 0.0)
        light += sunny * elem_main_reflected(p, n, albedo, stone.roughness, vec3(0.04));
    elem_add_lamps(light, p, n, albedo, stone.roughness, vec3(0.04));
    return stone.gloss * light;
}

void main() {
    elem_claim(gl_FragCoord.z, fwidth(gl_FragCoord.z), true);
    Spot spot = TURNED ? find_turned_spot() : find_level_spot();
    float sunny = sunny_at(spot.p); // first, while few values hold registers
    Stone stone = find_stone(spot);
    Scorch scorch = find_scorch(spot, stone.tinder);
    vec3 emission = vec3(0.0);
    if (scorch.soot > 0.0) {
        emission = scorch_emission(scorch, stone.tinder);
        stone.albedo *= soot_filter(scorch, stone.tinder);
        stone.roughness = mix(mix(stone.roughness, 0.95, scorch.soot), 0.55, scorch.heat.x);
        stone.gloss *= 1.0 - 0.7 * scorch.soot;
    }
    vec3 n = from_patch(normalize(vec3(stone.tilt.x, 1.0, stone.tilt.y)));
    if (!ELEM_GPU_IN_THE_OPEN && elem_frame.ground.settled != 0) {
        // Fresh soot, over the half that stays, marks ground that is still too warm to be wet.
        float warmth = saturate(max(4.0 * scorch.heat.y, 4.0 * scorch.soot - 2.0));
        float footprint = max(spot.extent.x, spot.extent.y) / paving.pattern_per_meter;
        float filled = elem_weather_surface(spot.p, saturate(stone.hollow), warmth, footprint, n,
                                            stone.albedo, stone.roughness);
        stone.occlusion = mix(stone.occlusion, 1.0, filled);
        stone.gloss = mix(stone.gloss, 1.0, max(filled, saturate(2.0 - 4.0 * stone.roughness)));
    }
    vec3 light = PLAIN ? plain_light(spot.p, n, stone, sunny) : full_light(spot.p, n, stone, sunny);
    color = vec4(elem_finish(light + emission, gl_FragCoord.xy), 1.0);
}
