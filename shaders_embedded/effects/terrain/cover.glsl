#pragma once
// What covers the ground: rock, scree, soil, grass and sand.
#include "effects/terrain/pass.glsl"

layout(binding = 0) uniform sampler2D cover_map; // see maps.comp
layout(binding = 1) uniform sampler2DArray patterns;

const int FAR = 0, MIDDLE = 1, NEAR = 2, CLOSE = 3; // the scales

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

vec2 turned(vec2 v, vec2 turn) {
    return vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

// A place on a plane, and about log2 of the metres that a pixel covers there.
struct Plane {
    vec2 at;
    float level;
};

// About 0, with the slope in the plane's axes. The scales are turned by quarters and a little, and
// the little does not show in a slope.
vec4 centered(vec4 texel, int scale) {
    texel -= 0.5;
    return (scale & 1) == 0 ? texel : vec4(texel.y, -texel.x, texel.zw);
}

vec3 pattern_place(vec2 at, int layer, int scale) {
    return vec3(turned(at, terrain.scales[scale].turn) + terrain.scales[scale].at_eye, layer);
}

// One level serves every lookup. The anisotropic filter would cost more, and stalls llvmpipe 22.
vec4 pattern(Plane plane, int layer, int scale) {
    float level = plane.level + terrain.scales[scale].level_of_meter;
    return centered(textureLod(patterns, pattern_place(plane.at, layer, scale), level), scale);
}

vec4 noise(Plane plane, int scale) {
    float level = plane.level + terrain.scales[scale].level_of_meter;
    return textureLod(patterns, pattern_place(plane.at, ELEM_GPU_TERRAIN_NOISE, scale), level) - 0.5;
}

struct Spot {
    vec3 p;
    float level;            // as in Plane
    float footprint;        // metres across a pixel
    vec4 far, middle, near; // the noise
    vec3 normal;
    float steepness, damp, depth; // see maps.comp
    float closeness;              // 1 where blades and pebbles show, to 0
};

struct Ground {
    vec3 albedo;
    vec3 tilt; // added to the normal
    float hollow;
};

Spot find_spot(vec3 p) {
    Spot spot;
    spot.p = p;
    vec3 dx = dFdx(p), dy = dFdy(p);
    vec2 levels = 0.5 * log2(vec2(dot(dx, dx), dot(dy, dy)) + 1e-12);
    float level = max(levels.x, levels.y) - min(0.5 * abs(levels.x - levels.y), 1.5);
    spot.footprint = exp2(level);
    // It rests on a whole number half of the time, and a lookup then reads one mipmap and not two.
    level += ELEM_GPU_TERRAIN_LEVEL_SHIFT;
    spot.level = floor(level) + saturate(2.0 * fract(level) - 0.5);
    spot.far = noise(Plane(p.xz, spot.level), FAR);
    spot.middle = noise(Plane(p.xz, spot.level), MIDDLE);
    spot.near = vec4(0.0);
    if (spot.footprint < 0.5)
        spot.near = pattern(Plane(p.xz, spot.level), ELEM_GPU_TERRAIN_NOISE, NEAR) *
                    saturate(2.0 - 4.0 * spot.footprint);
    vec4 cover = textureLod(cover_map, elem_land_uv(p.xz), spot.level + terrain.level_of_meter);
    spot.normal = normalize(vec3(-cover.x, 1.0, -cover.y));
    spot.steepness = length(cover.xy);
    spot.damp = cover.z;
    spot.depth = cover.w;
    spot.closeness = saturate(1.5 - spot.footprint * 25.0);
    return spot;
}

Plane from_above(Spot spot) {
    return Plane(spot.p.xz, spot.level);
}

vec3 level_tilt(vec2 slope) {
    return vec3(-slope.x, 0.0, -slope.y);
}

Ground blend(Ground a, Ground b, float share) {
    return Ground(mix(a.albedo, b.albedo, share), mix(a.tilt, b.tilt, share),
                  mix(a.hollow, b.hollow, share));
}

vec4 rock_pattern(Spot spot, Plane plane) {
    vec4 sum = pattern(plane, ELEM_GPU_TERRAIN_ROCK, FAR) * vec4(0.9, 0.9, 1.0, 0.6);
    if (spot.footprint < 3.0)
        sum += pattern(plane, ELEM_GPU_TERRAIN_ROCK, MIDDLE) * saturate(2.0 - spot.footprint / 1.5);
    if (spot.footprint < 0.3)
        sum += pattern(plane, ELEM_GPU_TERRAIN_ROCK, NEAR) * 0.9 *
               saturate(2.0 - spot.footprint / 0.15);
    if (spot.closeness > 0.0)
        sum += (0.6 * pattern(plane, ELEM_GPU_TERRAIN_ROCK, CLOSE) +
                0.7 * pattern(plane, ELEM_GPU_TERRAIN_NOISE, CLOSE).xyzx) *
               spot.closeness;
    return sum;
}

// A cliff takes the pattern from the side, where one from above would stretch. Its place is counted
// from the terrain's corner, since the offsets at the eye hold for level planes alone.
vec4 cliff_pattern(Spot spot, out vec3 tilt) {
    vec2 from_corner = (terrain.eye_cell + terrain.eye_fraction + 0.5) * terrain.cell;
    float up = spot.p.y - elem_frame.land.datum - from_corner.y;
    float eastward = saturate(0.5 + 4.0 * (abs(spot.normal.x) - abs(spot.normal.z)));
    vec4 sum = vec4(0.0);
    tilt = vec3(0.0);
    for (int side = eastward < 1.0 ? 0 : 1; side < (eastward > 0.0 ? 2 : 1); side++) {
        vec3 along = side == 0 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
        float shift = side == 0 ? 0.0 : from_corner.y - from_corner.x;
        Plane plane = Plane(vec2(dot(spot.p, along) + shift, up), spot.level);
        vec4 value = rock_pattern(spot, plane) * (side == 0 ? 1.0 - eastward : eastward);
        sum += value;
        tilt -= value.x * along + vec3(0.0, value.y, 0.0);
    }
    return sum;
}

// `height` is that of its blocks, about 0.
Ground rock(Spot spot, out float height) {
    float cliff = saturate(3.0 * spot.steepness - 3.9);
    vec4 value = cliff < 1.0 ? rock_pattern(spot, from_above(spot)) : vec4(0.0);
    vec3 tilt = level_tilt(value.xy);
    if (cliff > 0.0) {
        vec3 side_tilt;
        value = mix(value, cliff_pattern(spot, side_tilt), cliff);
        tilt = mix(tilt, side_tilt, cliff);
    }
    // Beds of paler and darker stone, which dip a little.
    float bed = (spot.p.y - elem_frame.land.datum + 22.0 * spot.far.z + 9.0 * value.z) / 900.0;
    float strata = textureLod(patterns, vec3(0.3, bed, ELEM_GPU_TERRAIN_NOISE),
                              log2(max(spot.footprint * 0.6, 1.0)))
                       .a -
                   0.5;
    float stain = (strata + spot.far.w + 0.7 * spot.middle.w) * (1.0 - 0.7 * cliff);
    vec3 albedo = terrain.rock_color *
                  max(0.85 + 1.3 * value.w + 0.9 * strata + 0.6 * spot.far.x, 0.25) *
                  (1.0 + stain * vec3(0.22, 0.06, -0.16));
    height = value.z;
    return Ground(albedo, 1.35 * tilt, 0.3 - value.z);
}

// Soil, which is all stones where `stony` is 1. `height` is that of the stones.
Ground earth(Spot spot, float stony, out float height) {
    vec3 soil = terrain.soil_color *
                (1.15 - 0.5 * saturate(spot.damp) + 0.7 * spot.near.z + 0.6 * spot.middle.z);
    vec3 scree =
        terrain.rock_color * vec3(1.22, 1.2, 1.15) * (1.0 + 0.5 * spot.middle.x + 0.4 * spot.far.w);
    Ground ground =
        Ground(mix(soil, scree, 0.2 + 0.8 * stony), level_tilt(0.5 * spot.near.xy), 0.4);
    height = 0.0;
    if (spot.footprint < 0.25) {
        float shown = saturate(2.0 - 8.0 * spot.footprint);
        vec4 stone = pattern(from_above(spot), ELEM_GPU_TERRAIN_STONES, NEAR);
        if (spot.closeness > 0.0) {
            vec4 pebble = pattern(from_above(spot), ELEM_GPU_TERRAIN_STONES, CLOSE);
            stone = mix(stone, pebble - vec4(0.0, 0.0, 0.05, 0.0),
                        spot.closeness * saturate(-20.0 * (stone.z + 0.17)));
        }
        float bare = saturate((stone.z + 0.1 + 0.5 * stony + 0.5 * spot.middle.y) * 9.0);
        Ground detailed =
            Ground(mix(soil * (1.1 + 0.7 * stone.w), scree * (1.05 + 1.6 * stone.w), bare),
                   ground.tilt + level_tilt(stone.xy * mix(0.7, 1.8, bare)), 0.25 - stone.z);
        ground = blend(ground, detailed, shown);
        height = (stone.z + 0.25) * shown;
    }
    return ground;
}

// `height` is that of the blades, about 0.
Ground grass(Spot spot, float thin, out float height) {
    float dry = terrain.dryness * 1.5 - 0.1 + 0.35 * thin + 0.75 * (0.25 - spot.damp) +
                0.65 * spot.far.w + 0.6 * spot.middle.w + 0.55 * spot.near.w;
    // Darker heath grows in patches, most of all on the flanks.
    float heath = saturate((0.6 * spot.far.z + 0.6 * spot.middle.z + 0.2 * spot.near.z - 0.27 +
                            0.35 * spot.damp - 0.25 * thin + 0.35 * min(spot.steepness, 0.5) +
                            0.25 * spot.depth * spot.steepness) *
                           7.0);
    float tone = 1.0 + 0.45 * spot.middle.x + 0.7 * spot.near.x + 0.3 * spot.far.y;
    vec2 slope = 0.55 * spot.near.xy + heath * 0.8 * spot.middle.xy;
    height = 0.0;
    if (spot.closeness > 0.0) {
        vec4 blade = pattern(from_above(spot), ELEM_GPU_TERRAIN_GRASS, CLOSE) * spot.closeness;
        tone *= 1.0 + 1.7 * blade.z + 0.1 * spot.closeness;
        dry += 0.7 * blade.w;
        slope += 1.2 * blade.xy;
        height = blade.z;
    }
    vec3 albedo = mix(terrain.grass_color, terrain.straw_color, saturate(dry - 0.15 * heath));
    return Ground(albedo * max(tone, 0.1) * mix(vec3(1.0), vec3(0.45, 0.55, 0.55), heath),
                  level_tilt(slope), 0.25 - 0.5 * height);
}

// Ripples 11 cm apart lie across a west wind.
Ground sand(Spot spot) {
    float phase =
        48.0 * pattern_place(spot.p.xz, 0, NEAR).x + 30.0 * spot.middle.z + 1.6 * spot.near.z;
    float ripple = sin(2.0 * ELEM_GPU_PI * fract(phase)) * saturate(1.3 - 45.0 * spot.footprint) *
                   saturate(0.7 + 3.0 * spot.middle.w - spot.steepness);
    float tone =
        1.0 + 0.15 * spot.far.w + 0.12 * spot.middle.w + 0.15 * spot.near.x + 0.04 * ripple;
    return Ground(terrain.sand_color * tone,
                  level_tilt(vec2(0.2 * ripple, 0.0) + 0.12 * spot.near.xy), 0.3 - 0.1 * ripple);
}

// Each kind has a field that is positive where it lies. Its own relief roughens the edge, which is
// as sharp as a pixel can show.
Ground find_ground(Spot spot) {
    float ragged = 0.8 * spot.far.z + 0.5 * spot.middle.z + 0.2 * spot.near.z;
    float patchy = 0.5 * spot.far.x + 0.6 * spot.middle.w + 0.35 * spot.near.w;
    float sharp = mix(14.0, 7.0, saturate(0.25 * spot.footprint));
    float high = saturate((spot.p.y - terrain.grass_line) / 500.0 + 0.6 + 0.5 * spot.far.w);
    float stream =
        saturate((spot.damp - 0.62 + 0.22 * min(spot.steepness, 1.0) + 0.12 * patchy) * 7.0);
    float rocky = min(spot.steepness, 2.0) - 0.93 + 0.42 * high - 0.45 * spot.depth - 0.55 * ragged;
    float grassy = 1.5 * terrain.grass - 0.72 - 0.52 * spot.steepness * spot.steepness -
                   0.85 * high - 0.8 * stream + 0.15 * spot.depth + 0.7 * patchy;
    float sandy = saturate((terrain.sand_line - spot.p.y) * 0.8 + 3.0 * patchy + 0.5);

    Ground ground = Ground(vec3(0.0), vec3(0.0), 0.3);
    float height = 0.0, blades;
    rocky -= 0.6 * sandy;
    if (rocky < 0.12 && sandy < 1.0) {
        if (grassy < 0.12)
            ground = earth(
                spot, saturate(1.6 * spot.steepness - 0.4 + high + 0.7 * stream + patchy), height);
        if (grassy > -0.12) {
            Ground turf = grass(spot, saturate(high + 0.5 * spot.steepness), blades);
            float relief = (blades - height) * (0.24 - 2.0 * min(abs(grassy), 0.12));
            ground = blend(ground, turf, saturate(0.5 + (grassy + relief) * sharp));
        }
    }
    if (sandy > 0.0)
        ground = blend(ground, sand(spot), sandy);
    if (rocky > -0.12) {
        Ground stone = rock(spot, height);
        float relief = height * (0.36 - 3.0 * min(abs(rocky), 0.12));
        ground = blend(ground, stone, saturate(0.5 + (rocky + relief) * sharp));
    }
    ground.tilt +=
        (1.0 - 0.9 * sandy) *
        level_tilt(0.3 * spot.middle.xy + (0.06 + 0.45 * min(spot.steepness, 1.0)) * spot.far.xy);
    return ground;
}
