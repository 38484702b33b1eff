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

// 1 for dry stone, and 0 where it is wet enough to mirror.
float dullness(float roughness) {
    return ELEM_GPU_IN_THE_OPEN ? 1.0 : saturate(10.0 * roughness - 4.0);
}

// Dry stone is so rough that it mirrors no more of the sky than its mean.
vec3 sky_light(elem_gpu_light_level level, vec3 p, vec3 n, vec3 albedo, float roughness, float gloss) {
    vec3 ambient = elem_sky_ambient_in(level, n);
    vec3 light = ambient * (0.96 * albedo + (PLAIN ? 0.03 : 0.05 * gloss));
    if (dullness(roughness) < 1.0) {
        vec3 v = elem_toward_eye(p);
        vec3 glossy = mix(ambient * albedo, gloss * elem_sky_reflection_in(level, reflect(-v, n), roughness),
                          elem_sky_fresnel(n, v, roughness));
        light = mix(glossy, light, dullness(roughness));
    }
    return light;
}

// At low quality, with one lookup in the shadow map.
float sunny_at(vec3 p) {
    return PLAIN ? elem_shadow_at(p, vec4(from_patch(UP), 1.0), false) * elem_cloud_shadow(p)
                 : elem_sunny(p, from_patch(UP));
}

// The sheen of dry stone is so broad that the lamps can share one, from their mean direction.
vec3 lamp_light(vec3 p, vec3 n, vec3 v, vec3 albedo, float roughness, float gloss) {
    vec3 facing = vec3(0.0), toward = 1e-9 * n, glints = vec3(0.0);
    float dull = PLAIN ? 1.0 : dullness(roughness), a = max(roughness * roughness, 0.03); // lamps have size
    ivec3 cluster = elem_lamp_cluster(elem_pixel_to_ndc(gl_FragCoord.xy), elem_view_depth(p));
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            int index = elem_lamp_index(word, bits);
            elem_gpu_lamp lamp = elem_lamp_item(index);
            vec3 d = lamp.position - p;
            float d2 = dot(d, d) + 1e-12;
            if (d2 < lamp.range * lamp.range) {
                float per_meter = inversesqrt(d2), share = elem_lamp_falloff(index, p, n, d, d2);
                if (dull < 1.0)
                    glints += lamp.color * (share * elem_sheen(n, v, d * per_meter, a));
                share *= max(dot(n, d), 0.0) * per_meter;
                facing += lamp.color * share;
                toward += d * (share * per_meter * (lamp.color.r + lamp.color.g + lamp.color.b));
            }
        }
    if (PLAIN)
        return facing * albedo;
    toward = normalize(toward);
    float sheen = elem_sheen(n, v, toward, a) / max(dot(n, toward), 1e-3);
    return facing * (albedo + gloss * dull * sheen) + glints * (gloss * (1.0 - dull));
}

// Pores, joints and soot swallow part of the gloss. At low quality there is none from sun or lamps.
vec3 light_on(vec3 p, vec3 n, Stone stone) {
    vec3 light = vec3(0.0), sun = elem_frame.light.direction;
    float sunny = sunny_at(p), gloss = PLAIN ? 1.0 : stone.gloss, open = stone.occlusion * elem_open_sky(p, from_patch(UP));
    vec3 v = elem_toward_eye(p);
    if (elem_frame_lamps.words > 0)
        light = lamp_light(p, n, v, stone.albedo, stone.roughness, gloss);
    elem_gpu_light_level level = elem_level_at(p);
    float sheen = 0.0;
    if (!PLAIN && sunny > 0.0)
        sheen = gloss * elem_sheen(n, v, sun, max(stone.roughness * stone.roughness, 0.004));
    light += level.color * (sunny * (stone.albedo * max(dot(n, sun), 0.0) + sheen));
    return light + open * sky_light(level, p, n, stone.albedo, stone.roughness, gloss);
}

void main() {
    elem_claim_fragment();
    Spot spot = TURNED ? find_turned_spot() : find_level_spot();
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
    color = vec4(elem_finish(light_on(spot.p, n, stone) + emission, gl_FragCoord.xy), 1.0);
}
