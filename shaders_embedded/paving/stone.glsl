#pragma once
#include "paving/joints.glsl"
#include "paving/scorch.glsl"

layout(binding = ELEM_GPU_PAVING_SLABS) uniform sampler2D slab_map;
layout(binding = ELEM_GPU_PAVING_CUTS) uniform sampler2D cut_map;

const vec2 TABLE = vec2(ELEM_GPU_PAVING_COLUMNS, ELEM_GPU_PAVING_ROWS);

struct Slab {
    vec2 off;    // from the nearest joint of each direction
    vec2 local;  // from the slab's middle
    vec4 traits; // of slab_map, -1..1, filtered over the pixel
    vec4 cut;    // of cut_map, -1..1
    float own;   // 1 if the pixel lies within the slab, 0 if across its edge
};

Slab find_slab(Spot spot) {
    Slab slab;
    vec2 cell = spot.at / PITCH;
    float row = floor(cell.y), stagger = fract(row * 0.5);
    vec2 joint = vec2(floor(cell.x - stagger + 0.5) + stagger, floor(cell.y + 0.5));
    float jitter = textureLod(cut_map, (vec2(joint.x * 2.0, row) + 0.5) / TABLE, 0.0).w - 0.5;
    slab.off = (cell - joint) * PITCH - vec2(0.25 * jitter, 0.0);
    vec2 middle = vec2(joint.x + (slab.off.x < 0.0 ? -0.5 : 0.5), row + 0.5);
    slab.local = (cell - middle) * PITCH;
    slab.cut = textureLod(cut_map, vec2(middle.x * 2.0 + 0.5, middle.y) / TABLE, 0.0) * 2.0 - 1.0;

    // One bilinear lookup mixes the slabs in a pixel by their shares of it. With more than two each
    // way, it gives way to the mean. The least width blends the traits within the mortar.
    vec2 across = clamp(slab.off / max(spot.extent, 0.01), -0.5, 0.5);
    vec2 few = saturate(1.5 - 0.5 * spot.extent / PITCH);
    slab.traits = textureLod(slab_map, (joint * vec2(2.0, 1.0) + across) / TABLE, 0.0) * 2.0 - 1.0;
    slab.traits *= few.x * few.y;
    slab.own = 4.0 * abs(across.x * across.y) * few.x * few.y;
    return slab;
}

vec2 turn(vec2 v, vec2 by) {
    return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

// The share of a pixel that lies within `half_width` of a line.
float line_share(float off, float half_width, float extent) {
    return saturate((half_width - off) / extent + 0.5) - saturate((-half_width - off) / extent + 0.5);
}

struct Stone {
    vec3 albedo;
    vec2 tilt;
    float roughness, occlusion, hollow;
    Tinder tinder;
};

vec3 slab_color(Slab slab, vec4 face, vec4 veins, vec4 stains) {
    vec3 color = mix(vec3(0.42, 0.40, 0.38), vec3(0.62, 0.58, 0.54), slab.traits.x * 0.5 + 0.5);
    color *= 1.0 + (slab.traits.y * 0.5 + 0.5) * vec3(-0.11, -0.03, -0.07);
    color *= 1.0 + (veins.z + 0.5 * stains.y) * vec3(0.10, 0.0, -0.14); // iron in the stone
    return color * (0.92 + 0.5 * face.z + 0.17 * stains.x);
}

Stone find_stone(Spot spot) {
    Slab slab = find_slab(spot);
    // Each slab is cut from the rock at its own place, angle and scale.
    vec2 rock = turn(slab.local, slab.cut.xy), quarry = rock + slab.cut.z * vec2(9.1, 47.3);
    vec4 face = slab.own *
                look_along(face_map, FACE_TILE, quarry, turn(spot.major, slab.cut.xy), spot.detail);
    vec4 veins = look_up(vein_map, FACE_TILE, quarry, spot.detail + 0.5);
    veins.zw *= slab.own;
    vec4 stains = look_up_stains(spot);
    vec4 grain = look_up(grain_map, GRAIN_TILE, spot.at + 0.03 * veins.zw, spot.detail + 0.3);

    // Edges are chipped, and corners worn round.
    vec2 corner = saturate(1.0 - abs(slab.off.yx) / 0.11);
    float chip = face.w + 0.1 * grain.w;
    vec2 lip = 0.024 + 0.006 * chip + 0.05 * max(chip - 0.2, 0.0) +
               0.05 * slab.own * corner * corner * corner;
    Joint joint = trace_joint(spot, slab.off, lip);

    float wander = rock.x + 0.5 * slab.cut.z + 0.2 * veins.w + 0.035 * face.w + 0.004 * grain.w;
    float crack = line_share(wander, 0.003 * saturate(3.0 * slab.traits.w - 1.2 + veins.z),
                             length(slab.cut.xy * spot.extent) + 0.001);

    // Grime gathers along the edges, and moss in the joints where the ground is damp.
    vec2 rim = saturate(1.0 - abs(slab.off) / (0.22 + spot.extent));
    rim *= rim * 0.22 / (0.22 + spot.extent);
    float edge = max(rim.x, rim.y), damp = saturate(0.3 + 1.6 * stains.z + 0.6 * face.w);
    vec3 color = slab_color(slab, face, veins, stains) * (1.0 + 0.45 * grain.z);
    color *= (1.0 - edge * (0.12 + damp * vec3(0.36, 0.33, 0.44))) * (1.0 - 0.75 * crack);
    vec3 mortar = mix(vec3(0.115, 0.10, 0.085), vec3(0.06, 0.075, 0.03), damp * damp);

    Stone stone;
    stone.albedo = patch_stone.rgb * (color * (1.0 - 0.8 * joint.groove - 0.2 * joint.deep) +
                                      mortar * joint.deep * (0.8 + 0.9 * grain.w));
    stone.tilt = turn(face.xy, slab.cut.xy * vec2(0.6, -0.6)) * (1.0 + 1.5 * edge) * (1.0 - joint.bed) +
                 grain.xy * (0.4 + 0.7 * joint.groove) + joint.tilt + 0.012 * slab.own * slab.cut.xy;
    stone.roughness = 0.74 - 0.15 * face.z + 0.2 * joint.groove;
    stone.occlusion = 1.0 - 0.5 * joint.deep;
    stone.hollow = mix(saturate(0.3 - 0.3 * veins.w + 0.35 * edge + crack), 1.0, joint.groove);
    stone.tinder = make_tinder(face, veins, grain, slab.traits.z);
    stone.tinder.vein = max(stone.tinder.vein, crack);
    stone.tinder.face += 0.3 * edge * edge;
    stone.tinder.joint = 0.45 * joint.groove + 0.55 * joint.deep;
    return stone;
}
