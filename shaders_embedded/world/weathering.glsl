#pragma once
#include "world/lamps.glsl"
#include "world/rings.glsl"
#include "world/indoors.glsl"
#include "world/land.glsl"

// 1 within a lamp's warmth, falling to 0 at one and a half times that radius.
float elem_ground_warmth(vec3 p) {
    float warmth = 0.0;
    ivec3 cluster = elem_lamp_cluster(p);
    for (int word = 0; word < elem_frame_lamps.words; word++)
        for (uint bits = elem_lamp_bits(cluster, word); bits != 0u; bits &= bits - 1u) {
            int index = elem_lamp_index(word, bits);
            float radius = elem_lamp_item(index).warmth;
            float away = distance(p, elem_lamp_item(index).position);
            warmth = max(warmth, 3.0 - 2.0 * (away + 1e-3) / (radius + 1e-6));
        }
    return min(warmth, 1.0);
}

vec2 elem_ground_rings(vec2 at, uint grid) {
    return elem_rain_rings(at, grid, elem_frame.ground.ripple_turns, elem_frame.ground.ripple_share);
}

vec2 elem_ground_ripples(vec2 xz, float footprint) {
    float resolved = clamp(1.3 - footprint * 45.0, 0.0, 1.0);
    if (resolved * elem_frame.ground.ripple_share == 0.0)
        return vec2(0.0);
    vec2 at = xz / ELEM_GPU_RIPPLE_CELL + elem_frame.ground.ripples_at_eye;
    return (elem_ground_rings(at, 0u) + elem_ground_rings(at + vec2(0.5, 0.37), 1u)) *
           (0.9 * resolved);
}

// The share of a pixel in which a field lies below `amount`: none at 0 and all at 1.
float elem_ground_below(float field, float amount, float softness) {
    return clamp((amount * (1.0 + softness) - clamp(field, 0.0, 1.0)) / softness, 0.0, 1.0);
}

// What each layer knows of a point.
struct elem_ground_spot {
    vec4 coarse, fine; // the noise
    float grain;       // the fine field, about 0
    float blur;        // softens edges by what the mipmaps have averaged away
    float sunk;        // 0 on a face, 0.7 in a joint
    float facing;      // 0 on a wall, 1 where things settle
};

const mat2 ELEM_GPU_GROUND_TURN =
    mat2(ELEM_GPU_GROUND_COS, ELEM_GPU_GROUND_SIN, -ELEM_GPU_GROUND_SIN, ELEM_GPU_GROUND_COS);

elem_ground_spot elem_ground_spot_at(vec2 xz, float up, float hollow, float footprint) {
    const vec2 tiles = 1.0 / vec2(ELEM_GPU_GROUND_COARSE, ELEM_GPU_GROUND_FINE);
    vec2 levels = max(log2(footprint + 1e-6) + log2(tiles * float(ELEM_GPU_GROUND_NOISE)), 0.0);
    levels += elem_frame.ground.noise_level;
    vec2 coarse = xz * tiles.x + elem_frame.ground.coarse_at_eye;
    vec2 fine = ELEM_GPU_GROUND_TURN * xz * tiles.y + elem_frame.ground.fine_at_eye;
    elem_ground_spot at;
    at.coarse = textureLod(elem_ground_noise_map, coarse, levels.x);
    at.fine = textureLod(elem_ground_noise_map, fine, levels.y);
    at.grain = at.fine.r - 0.5;
    at.blur = min(footprint * 0.6, 1.0);
    at.sunk = hollow - 0.3;
    at.facing = clamp((up + max(at.sunk, 0.0) - 0.3) * 2.0, 0.0, 1.0);
    return at;
}

void elem_ground_dust(elem_ground_spot at, float amount, inout vec3 n, inout vec3 albedo,
                      inout float roughness) {
    float field = 0.6 * at.coarse.a + 0.4 * at.coarse.r + 0.3 * at.grain - 0.5 * at.sunk;
    float dust = elem_ground_below(field, amount * at.facing, 0.5);
    albedo = mix(albedo, elem_frame.ground.dust_albedo * (0.85 + 0.3 * at.fine.a), dust);
    roughness = mix(roughness, 1.0, dust);
    n = normalize(n - dust * 0.25 * vec3(at.coarse.g - 0.5, 0.0, at.coarse.b - 0.5));
}

// The noise has no height, so on a wall the wet comes in runs. Returns how wet it is.
float elem_ground_wet(elem_ground_spot at, float amount, float holds, inout vec3 albedo,
                      inout float roughness) {
    float field = at.coarse.r + at.grain * (1.0 - 0.7 * at.facing) - at.sunk;
    float wet = elem_ground_below(field, amount, 1.0), r = roughness;
    float film = 0.12 + r * r * r * (0.7 - 0.2 * at.facing + 0.35 * at.coarse.r);
    albedo *= mix(vec3(1.0), 0.22 + 0.3 * min(albedo, 1.0), wet * min(2.0 * r, 1.0));
    roughness = mix(r, min(r, film), wet * (0.4 + 0.6 * holds));
    return wet;
}

// Soaks the stone in and around puddles, and returns the share that is under water.
float elem_ground_puddle(elem_ground_spot at, float amount, float wet, inout vec3 albedo) {
    float bed = at.coarse.r + 0.12 * at.grain - 0.9 * at.sunk;
    float soaked = elem_ground_below(bed, min(1.6 * amount, 1.0), 0.3 + at.blur);
    albedo *= 1.0 - (0.6 - 0.45 * wet) * soaked;
    return elem_ground_below(bed, amount, 0.03 + at.blur);
}

// Returns the share that is under snow.
float elem_ground_snow(elem_ground_spot at, float amount, inout vec3 n, inout vec3 albedo,
                       inout float roughness) {
    float field = 0.6 * at.coarse.a + 0.4 * at.fine.a + 0.35 * at.grain - 0.4 * at.sunk;
    float snow = elem_ground_below(field, amount * at.facing, 0.25 + at.blur);
    vec2 slope = 0.5 * (at.coarse.gb - 0.5) + 0.35 * (at.fine.gb - 0.5) * ELEM_GPU_GROUND_TURN;
    vec3 drift = mix(n, vec3(0.0, 1.0, 0.0), at.facing * 0.8) - vec3(slope.x, 0.0, slope.y);
    vec3 white = vec3(0.86, 0.88, 0.92) * (0.9 + 0.07 * at.coarse.r + 0.06 * at.fine.r);
    albedo = mix(albedo, white, snow);
    roughness = mix(roughness, 0.75, snow);
    n = normalize(mix(n, drift, snow));
    return snow;
}

// How much snow the place has, 0..1. effects/ground/cover.c does the same without the noise.
float elem_ground_snow_amount(vec3 p, vec3 n, float ragged) {
    float amount = elem_frame.ground.snow, favour = -n.z * elem_frame.ground.shady_side, slid = 0.0;
    if (elem_frame.land.light_range != 0.0) {
        vec3 upwind = p + vec3(elem_frame.ground.upwind, 0.0).xzy;
        float lee = (elem_land_light(upwind).z - elem_land_light(p).z) / ELEM_GPU_SNOW_FETCH;
        favour += 0.7 * clamp(lee, -0.6, 0.6);
        slid = clamp((0.71 - n.y) * 3.5, 0.0, 1.0);
        amount += 1.6 * favour * amount * (1.0 - amount);
    }
    if (elem_frame.ground.snow_per_meter > 0.0)
        amount = max(amount, (p.y - elem_frame.ground.snow_line) * elem_frame.ground.snow_per_meter +
                                 0.5 + 0.7 * favour + 0.2 * ragged);
    return clamp(amount, 0.0, 1.0) * (1.0 - slid);
}

struct elem_ground_track {
    float sunk; // in metres; below 0 on the rim
    vec2 slope;
    float soft; // 1 if the ground itself gave way
};

elem_ground_track elem_ground_track_at(vec3 p, float up, float footprint) {
    const float side = float(ELEM_GPU_TRACKS_SIDE) * ELEM_GPU_TRACKS_TEXEL;
    float shown = clamp((ELEM_GPU_TRACKS_REACH - length(p.xz)) * 0.3, 0.0, 1.0);
    if (elem_frame.ground.noise_level * shown == 0.0)
        return elem_ground_track(0.0, vec2(0.0), 0.0);
    p -= elem_frame.ground.tracks_center;
    vec4 texel = textureLod(elem_ground_noise_map, p.xz / side + 0.5, 0.0) - 32768.0 / 65535.0;
    float height = (2.0 * abs(texel.a) - 0.5) * ELEM_GPU_TRACKS_HEIGHTS;
    shown *= clamp(2.0 - 5.0 * abs(height - p.y), 0.0, 1.0) * clamp(4.0 * up - 1.5, 0.0, 1.0) *
             clamp(1.5 - 3.0 * footprint, 0.0, 1.0);
    return elem_ground_track(-texel.r * shown, texel.gb * (8.0 * shown), step(0.0, texel.a));
}

// A pit sees less of the sky, and one in snow is lit through its blue walls.
void elem_ground_press(elem_ground_track track, float share, vec3 tint, inout vec3 n,
                       inout vec3 albedo) {
    n = normalize(n - share * vec3(track.slope.x, 0.0, track.slope.y));
    albedo *= mix(vec3(1.0), tint, share * clamp(track.sunk * 22.0, -0.12, 1.0));
}

// Whether nothing can lie at p: in dry weather, far enough under the snow line, and past all tracks.
// The snow's bound is that of elem_ground_snow_amount.
bool elem_ground_is_bare(vec3 p, vec3 n) {
    float lying = elem_frame.ground.wetness + elem_frame.ground.puddles + elem_frame.ground.dust +
                  elem_frame.ground.snow;
    float snow = (p.y - elem_frame.ground.snow_line) * elem_frame.ground.snow_per_meter + 1.0 -
                 0.7 * n.z * elem_frame.ground.shady_side;
    return lying < 1e-3 && (snow <= 0.0 || elem_frame.ground.snow_per_meter == 0.0) &&
           dot(p.xz, p.xz) > ELEM_GPU_TRACKS_REACH * ELEM_GPU_TRACKS_REACH;
}

// Lays wetness, puddles, snow and dust on a surface at p. `hollow` is 0 on a high spot and 1 in a
// joint, `heat` 0..1 dries it, and `footprint` is a pixel's width there in metres. Returns how
// far, 0..1, water or snow has filled the surface's own relief.
float elem_weather_surface(vec3 p, float hollow, float heat, float footprint, inout vec3 n,
                           inout vec3 albedo, inout float roughness) {
    elem_gpu_ground ground = elem_frame.ground;
    if (ground.settled == 0 || elem_ground_is_bare(p, n))
        return 0.0;
    elem_ground_spot at = elem_ground_spot_at(p.xz, n.y, hollow, footprint);
    float warmth = ground.lamps_warm != 0 ? max(elem_ground_warmth(p), heat) : heat;
    float open = elem_frame.roofs.present != 0 ? 1.0 - elem_roof_cover(p, n) : 1.0;
    open *= elem_unsheltered(p);
    float ragged = 0.84 * at.grain + 1.12 * (at.coarse.a - 0.5);
    open += ragged * open * (1.0 - open);
    warmth += ragged * warmth * (1.0 - warmth);
    float snow = 0.0;
    if (ground.snow + ground.snow_per_meter > 0.0)
        snow = elem_ground_snow_amount(p, n, ragged);
    elem_ground_track track = elem_ground_track_at(p, n.y, footprint);
    float pit = clamp(track.sunk * 30.0, 0.0, 1.0);
    at.sunk += 0.5 * pit * track.soft; // water gathers in it
    if (ground.dust > 0.0)
        elem_ground_dust(at, ground.dust * mix(0.4, 1.0, open), n, albedo, roughness);

    // Snow lies on wet ground, which shows where it has melted. Grass and cloth hold no water.
    float damp = max(ground.wetness, min(2.0 * snow, 1.0) * at.facing * 0.8) * open *
                 min(4.0 - 4.0 * warmth, 1.0) * clamp(0.75 + n.y, 0.0, 1.0);
    float holds = clamp((1.0 + at.sunk - roughness) * 25.0, 0.0, 1.0);
    float wet = elem_ground_wet(at, damp, holds, albedo, roughness), filled = 0.0;
    if (ground.puddles > 0.0) {
        float level = clamp((n.y + 0.5 * max(at.sunk, 0.0) - 0.93) * 20.0, 0.0, 1.0) * holds;
        filled =
            elem_ground_puddle(at, ground.puddles * open * (1.0 - warmth) * level, wet, albedo);
    }
    if (filled > 0.0) {
        vec2 slope = elem_ground_ripples(p.xz, footprint);
        albedo *= 1.0 + filled * min(2.5 * dot(slope, slope), 0.9); // rings focus light on the bed
        roughness = mix(roughness, 0.03, filled);
        n = normalize(mix(n, vec3(slope.x, 1.0, slope.y), filled));
    }
    float white = 0.0;
    if (snow > 0.0) { // a thin cover is trodden through
        float trodden = pit * clamp(1.0 - 25.0 * ground.snow_depth, 0.0, 1.0) *
                        min(6.0 - 6.0 * snow, 1.0);
        float amount = snow * open * max(1.0 - 1.5 * warmth, 0.0) * (1.0 - trodden);
        white = elem_ground_snow(at, amount, n, albedo, roughness);
    }
    if (track.sunk != 0.0)
        elem_ground_press(track, max(white, max(track.soft, 0.6 * ground.dust) * (1.0 - filled)),
                          mix(vec3(0.6), vec3(0.62, 0.7, 0.82), white), n, albedo);
    return max(filled, snow * white);
}
