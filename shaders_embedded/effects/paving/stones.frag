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
void add_sky(inout vec3 light, elem_gpu_light_level level, vec3 n, vec3 v, Stone stone, float open) {
    float dull = dullness(stone.roughness), mirror = (1.0 - dull) * elem_sky_fresnel(n, v, stone.roughness);
    vec3 matte = stone.albedo * (1.0 - 0.04 * dull - mirror) + (PLAIN ? 0.03 : 0.05 * stone.gloss) * dull;
    light += open * matte * elem_sky_ambient_in(level, n);
    if (dull < 1.0)
        light += (open * mirror * stone.gloss) * elem_sky_reflection_in(level, reflect(-v, n), stone.roughness);
}

// At low quality, with one lookup in the shadow map.
float sunny_at(vec3 p) {
    return PLAIN ? elem_shadow_at(p, vec4(from_patch(UP), 1.0), false) * elem_cloud_shadow(p)
                 : elem_sunny(p, from_patch(UP));
}

// Roughly how much of a lamp's light goes to the sheen: most of one that is ahead of the eye.
float forwardness(float cosine) {
    return (1.1 - cosine) * (1.1 - cosine);
}

// The sheen of dry stone is so broad that the lamps can share one, from their mean direction by
// those weights. It is exact for one lamp.
void add_lamps(inout vec3 light, vec3 p, vec3 n, vec3 v, Stone stone) {
    vec3 facing = vec3(0.0), toward = vec3(0.0);
    float glint = PLAIN ? 0.0 : stone.gloss * (1.0 - dullness(stone.roughness));
    float a = max(stone.roughness * stone.roughness, 0.03); // lamps have size
    ivec3 cluster = elem_lamp_cluster(elem_pixel_to_ndc(gl_FragCoord.xy), elem_view_depth(p));
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            int index = elem_lamp_index(word, bits);
            elem_gpu_lamp lamp = elem_lamp_item(index);
            vec3 d = lamp.position - p;
            float d2 = dot(d, d) + 1e-12;
            if (d2 * lamp.per_range_squared < 1.0) {
                float per_meter = inversesqrt(d2), share = elem_lamp_falloff(index, p, n, d, d2);
                if (!PLAIN && !ELEM_GPU_IN_THE_OPEN && glint > 0.0)
                    light += lamp.color * (share * glint * elem_sheen(n, v, d * per_meter, a));
                share *= max(dot(n, d), 0.0) * per_meter;
                facing += lamp.color * share;
                share *= forwardness(dot(d, v) * per_meter) * (lamp.color.r + lamp.color.g + lamp.color.b);
                toward += d * (share * per_meter);
            }
        }
    toward = toward / (facing.r + facing.g + facing.b + 1e-20) + 1e-9 * n;
    float weight = length(toward);
    toward /= weight;
    weight /= max(dot(n, toward), 1e-3) * forwardness(dot(toward, v));
    float sheen = PLAIN ? 0.0 : weight * elem_sheen(n, v, toward, a);
    light += facing * (stone.albedo + (stone.gloss - glint) * sheen);
}

// Pores, joints and soot swallow part of the gloss. At low quality there is none from sun or lamps.
void add_light(inout vec3 light, vec3 p, vec3 n, Stone stone) {
    float sunny = sunny_at(p), open = stone.occlusion * elem_open_sky(p, from_patch(UP)), sheen = 0.0;
    vec3 v = elem_toward_eye(p), sun = elem_frame.light.direction;
    if (elem_frame_lamps.words > 0)
        add_lamps(light, p, n, v, stone);
    elem_gpu_light_level level = elem_level_at(p);
    if (!PLAIN && sunny > 0.0)
        sheen = stone.gloss * elem_sheen(n, v, sun, max(stone.roughness * stone.roughness, 0.004));
    light += level.color * (sunny * (stone.albedo * max(dot(n, sun), 0.0) + sheen));
    add_sky(light, level, n, v, stone, open);
}

void main() {
    elem_claim_fragment();
    Spot spot = TURNED ? find_turned_spot() : find_level_spot();
    Stone stone = find_stone(spot);
    Scorch scorch = find_scorch(spot, stone.tinder);
    vec3 light = vec3(0.0);
    if (scorch.soot > 0.0) {
        light = scorch_emission(scorch, stone.tinder);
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
    if (PLAIN)
        stone.gloss = 1.0;
    add_light(light, spot.p, n, stone);
    color = vec4(elem_finish(light, gl_FragCoord.xy), 1.0);
}
