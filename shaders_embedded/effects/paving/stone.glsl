#pragma once
#include "effects/paving/joints.glsl"
#include "effects/paving/scorch.glsl"

layout(binding = ELEM_GPU_PAVING_SLABS) uniform sampler2D slab_map;
layout(binding = ELEM_GPU_PAVING_CUTS) uniform sampler2D cut_map;

const vec2 TABLE = vec2(ELEM_GPU_PAVING_COLUMNS, ELEM_GPU_PAVING_ROWS);
const float RIM = 0.14; // metres from a joint within which it changes the slab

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
    float jitter = textureLod(cut_map, (vec2(joint.x * 2.0, row) + 0.5) / TABLE, 0.0).w;
    slab.off = (cell - joint) * PITCH - vec2(0.125 * jitter, 0.0);
    vec2 middle = vec2(joint.x + (slab.off.x < 0.0 ? -0.5 : 0.5), row + 0.5);
    slab.local = (cell - middle) * PITCH;
    slab.cut = textureLod(cut_map, vec2(middle.x * 2.0 + 0.5, middle.y) / TABLE, 0.0);

    // One bilinear lookup mixes the slabs in a pixel by their shares of it. With more than two each
    // way, it gives way to the mean. The least width blends the traits within the mortar.
    vec2 per = 1.0 / max(spot.extent, 0.01), across = clamp(slab.off * per, -0.5, 0.5);
    vec2 few = saturate(1.5 * PITCH * per - 0.25);
    slab.traits = textureLod(slab_map, (joint * vec2(2.0, 1.0) + across) / TABLE, 0.0);
    slab.traits *= few.x * few.y;
    few *= 0.25 + 1.5 * abs(across);
    slab.own = few.x * few.y;
    return slab;
}

vec2 turn(vec2 v, vec2 by) {
    return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

// The share of a pixel that lies within `half_width` of a line.
float line_share(float off, float half_width, float extent) {
    return saturate((half_width - off) / extent + 0.5) -
           saturate((-half_width - off) / extent + 0.5);
}

struct Stone {
    vec3 albedo;
    vec2 tilt;
    float roughness, gloss, occlusion, hollow;
    Tinder tinder;
};

// Each slab has its own grey and its own green tint, and iron stains it.
vec3 slab_color(Slab slab, Rock rock, vec4 stains) {
    vec3 color = vec3(0.4966, 0.4827, 0.4416) + slab.traits.x * vec3(0.0955, 0.0887, 0.0768) -
                 slab.traits.y * vec3(0.0234, 0.0074, 0.0184);
    if (!PLAIN)
        color.rb += (rock.veins.z + 0.5 * stains.y - 0.7 * rock.face.z) * vec2(0.0348, -0.0486);
    return color * (0.86 + 0.6 * rock.face.z + 0.2 * stains.x);
}

// Each slab is cut from the rock at its own place, angle and scale.
Rock quarry(Spot spot, Slab slab, out vec2 at, out vec2 major) {
    at = (turn(slab.local, slab.cut.xy) + slab.cut.z * vec2(9.1, 47.3)) * (1.0 / FACE_TILE);
    major = turn(spot.major, slab.cut.xy);
    Rock rock;
    rock.face = look_along(face_map, 1.0, at, major, spot, -0.8) * slab.own;
    rock.veins = look_up(vein_map, 1.0, at, spot, 0.4);
    rock.veins.zw *= slab.own;
    rock.grain = vec4(0.0);
    return rock;
}

// A hairline that wanders across three slabs in ten.
void add_crack(inout Stone stone, Spot spot, Slab slab, Rock rock) {
    float off = turn(slab.local, slab.cut.xy).x + 0.5 * slab.cut.z + 0.2 * rock.veins.w;
    if (!PLAIN && slab.traits.w > 0.4 && abs(off) <= 0.1) {
        off += 0.035 * rock.face.w + 0.003 * rock.grain.w;
        float half_width = 0.003 * saturate((slab.traits.w - 0.4) * 3.0) * saturate(0.7 + rock.veins.z);
        float crack = line_share(off, half_width, length(slab.cut.xy * spot.extent) + 0.001);
        stone.albedo *= 1.0 - 0.75 * crack;
        stone.gloss -= crack;
        stone.hollow += crack;
        stone.tinder.vein = max(stone.tinder.vein, crack);
    }
}

// Cuts the joints, and soils the slab's edges.
void add_joints(inout Stone stone, Spot spot, Slab slab, Rock rock, vec4 stains) {
    // Edges are chipped, and corners worn round.
    vec2 corner = saturate(1.0 - abs(slab.off.yx) * (1.0 / 0.11));
    float chip = rock.face.w + 0.06 * rock.grain.w;
    vec2 lip = 0.026 + 0.009 * chip + 0.025 * max(chip - 0.25, 0.0) +
               0.045 * slab.own * corner * corner * corner;
    Joint joint = Joint(0.0, 0.0, 0.0, 0.0, vec2(0.0));
    if (any(lessThan(abs(slab.off), lip + SHOULDER + 1.5 * spot.extent)))
        joint = trace_joint(spot, slab.off, lip, 0.7 * min(lip.x, lip.y) + 0.004 * rock.grain.w);

    // Grime gathers along the edges, and moss where the ground is damp.
    vec2 sharp = RIM / (RIM + spot.extent);
    vec2 rim = saturate(1.0 - abs(slab.off) * sharp * (1.0 / RIM));
    rim *= rim * sharp;
    float edge = max(rim.x, rim.y), damp = saturate(0.3 + 1.6 * stains.z + 0.8 * rock.face.w);
    vec3 mortar = mix(vec3(0.10, 0.088, 0.072), vec3(0.045, 0.06, 0.02), damp * damp);
    stone.albedo *= 1.0 - edge * (0.14 - 0.5 * rock.face.z + damp * vec3(0.33, 0.31, 0.42));
    stone.albedo *= 1.0 - 0.58 * joint.groove - 0.36 * joint.deep - 0.06 * joint.bed;
    stone.albedo += mortar * joint.bed * (1.0 - joint.shade) * (1.0 + 0.9 * rock.grain.w);
    stone.tilt = stone.tilt * (1.0 + 0.5 * edge + 0.5 * joint.bed) + joint.tilt;
    stone.roughness += 0.15 * joint.groove;
    stone.gloss *= 1.0 - 0.8 * joint.groove;
    stone.occlusion = 1.0 - 0.5 * joint.deep * joint.groove;
    stone.hollow = mix(stone.hollow + 0.35 * edge, 1.0, joint.groove);
    stone.tinder.holds.x += 0.25 * edge * edge;
    stone.tinder.holds.z *= 1.0 - 0.6 * spot.close_by * (joint.groove - joint.deep);
    stone.tinder.joint = 0.3 * joint.groove + 0.7 * joint.deep;
}

// The same as dark lines, as wide as the grooves look.
void paint_joints(inout Stone stone, Spot spot, Slab slab, Rock rock) {
    vec2 per = 1.0 / min(spot.extent, PITCH);
    vec2 middle = 0.5 - min(abs(slab.off), 0.5 * PITCH - 0.06) * per;
    float lip = 0.025 + 0.012 * rock.face.w;
    float groove = either(saturate(middle + lip * per) - saturate(middle - lip * per));
    stone.albedo *= 0.98 - 0.85 * groove; // with the mean of the grime
    stone.hollow = mix(stone.hollow, 1.0, groove);
    stone.tinder.joint = 0.6 * groove;
}

Stone find_stone(Spot spot) {
    Slab slab = find_slab(spot);
    vec2 at, major;
    Rock rock = quarry(spot, slab, at, major);
    vec4 stains = PLAIN ? vec4(0.0) : look_up_noise(STAIN_TILE, spot);
    Stone stone;
    stone.albedo = slab_color(slab, rock, stains);
    stone.tilt = 0.33 * rock.face.xy;
    stone.roughness = 0.74 - 0.12 * rock.face.z;
    stone.gloss = 0.6 + rock.face.z;
    stone.occlusion = 1.0;
    stone.hollow = 0.3 - 0.3 * rock.veins.w;
    stone.tinder = make_tinder(rock, slab.traits.z);
    if (spot.close_by > 0.0) {
        rock.grain = look_up_grain(at, major, spot);
        stone.albedo *= 1.0 + 0.55 * rock.grain.z;
        stone.tilt += 0.27 * spot.close_by * rock.face.xy + 0.34 * rock.grain.xy;
        stone.gloss += 0.5 * rock.grain.z;
        add_grit(stone.tinder, rock, spot.close_by, rock.grain.w);
    }
    add_crack(stone, spot, slab, rock);
    stone.gloss = clamp(stone.gloss, 0.1, 1.0);
    // No slab lies quite level.
    stone.tilt = turn(stone.tilt, slab.cut.xy * vec2(1.0, -1.0)) + 0.015 * slab.traits.zw;
    if (PLAIN)
        paint_joints(stone, spot, slab, rock);
    else if (any(lessThan(abs(slab.off), RIM + spot.extent)))
        add_joints(stone, spot, slab, rock, stains);
    stone.albedo = saturate(stone.albedo * patch_tint);
    return stone;
}
