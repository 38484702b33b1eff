#pragma once
#include "effects/paving/joints.glsl"
#include "effects/paving/scorch.glsl"

layout(binding = ELEM_GPU_PAVING_SLABS) uniform sampler2D slab_map;
layout(binding = ELEM_GPU_PAVING_CUTS) uniform sampler2D cut_map;

const vec2 TABLE = vec2(ELEM_GPU_PAVING_COLUMNS, ELEM_GPU_PAVING_ROWS);
const float RIM = 0.14; // metres from a joint within which it changes the slab

struct Slab {
    vec2 off;   // from the nearest joint of each direction
    vec2 local; // from the slab's middle, along its cut
    vec3 cut;   // of cut_map, -1..1
    float own;  // 1 if the pixel lies within the slab, 0 if across its edge
    vec3 table; // where its traits are in slab_map, and how far they show
};

vec2 turn(vec2 v, vec2 by) {
    return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

Slab find_slab(Spot spot) {
    Slab slab;
    vec2 cell = spot.at / PITCH;
    float row = floor(cell.y), stagger = fract(row * 0.5);
    vec2 joint = vec2(floor(cell.x - stagger + 0.5) + stagger, floor(cell.y + 0.5));
    float jitter = textureLod(cut_map, (vec2(joint.x * 2.0, row) + 0.5) / TABLE, 0.0).w;
    slab.off = (cell - joint) * PITCH - vec2(0.125 * jitter, 0.0);
    vec2 middle = vec2(joint.x + (slab.off.x < 0.0 ? -0.5 : 0.5), row + 0.5);
    slab.cut = textureLod(cut_map, vec2(middle.x * 2.0 + 0.5, middle.y) / TABLE, 0.0).xyz;
    slab.local = turn((cell - middle) * PITCH, slab.cut.xy);

    // One bilinear lookup mixes the slabs in a pixel by their shares of it. With more than two each
    // way, it gives way to the mean. The least width blends the traits within the mortar.
    vec2 per = 1.0 / max(spot.extent, 0.01), across = clamp(slab.off * per, -0.5, 0.5);
    vec2 few = saturate(1.5 * PITCH * per - 0.25);
    slab.table = vec3((joint * vec2(2.0, 1.0) + across) / TABLE, few.x * few.y);
    few *= 0.25 + 1.5 * abs(across);
    slab.own = few.x * few.y;
    return slab;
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
vec3 slab_color(vec4 traits, Rock rock, vec4 stains) {
    vec3 color = vec3(0.4966, 0.4827, 0.4416) + traits.x * vec3(0.0955, 0.0887, 0.0768) -
                 traits.y * vec3(0.0234, 0.0074, 0.0184);
    if (!PLAIN)
        color.rb += (rock.veins.z + 0.5 * stains.y - 0.7 * rock.face.z) * vec2(0.0348, -0.0486);
    return color * ((0.86 + 0.6 * rock.face.z + 0.2 * stains.x) * (1.0 + 0.55 * rock.grain.z));
}

// Each slab is cut from the rock at its own place, angle and scale.
vec2 place_in_rock(Slab slab) {
    return (slab.local + slab.cut.z * vec2(9.1, 47.3)) * (1.0 / FACE_TILE);
}

// A hairline that wanders across three slabs in ten.
void add_crack(inout Stone stone, Spot spot, Slab slab, Rock rock, float cracked) {
    float off = slab.local.x + 0.5 * slab.cut.z + 0.2 * rock.veins.w;
    if (!PLAIN && cracked > 0.4 && abs(off) <= 0.1) {
        off += 0.035 * rock.face.w + 0.003 * rock.grain.w;
        float half_width = 0.003 * saturate((cracked - 0.4) * 3.0) * saturate(0.7 + rock.veins.z);
        float crack = line_share(off, half_width, length(slab.cut.xy * spot.extent) + 0.001);
        stone.albedo *= 1.0 - 0.75 * crack;
        stone.gloss -= crack;
        stone.hollow += crack;
        stone.tinder.vein = max(stone.tinder.vein, crack);
    }
}

// 1 at a joint, falling to 0 over the rim.
float nearness_to_joint(Spot spot, Slab slab) {
    vec2 per = 1.0 / (RIM + spot.extent), rim = saturate(1.0 - abs(slab.off) * per);
    rim *= rim * per;
    return RIM * max(rim.x, rim.y);
}

// Edges are chipped, and corners worn round.
Joint cut_joint(Spot spot, Slab slab, Rock rock) {
    vec2 corner = saturate(1.0 - abs(slab.off.yx) * (1.0 / 0.11));
    float chip = rock.face.w + 0.06 * rock.grain.w;
    vec2 lip = (0.026 + 0.009 * chip + 0.025 * max(chip - 0.25, 0.0)) + (0.045 * slab.own) * corner * corner * corner;
    return trace_joint(spot, slab.off, lip, 0.7 * min(lip.x, lip.y) + 0.004 * rock.grain.w);
}

// Grime gathers along the edges, and moss where the ground is damp.
void add_joint(inout Stone stone, Joint joint, float edge, float close_by, Rock rock, vec4 stains) {
    float damp = saturate(0.3 + 1.6 * stains.z + 0.8 * rock.face.w);
    vec3 mortar = mix(vec3(0.10, 0.088, 0.072), vec3(0.045, 0.06, 0.02), damp * damp);
    float left = 1.0 - 0.58 * joint.groove - 0.36 * joint.deep - 0.06 * joint.bed, soiled = left * edge;
    stone.albedo *= (left - soiled * (0.14 - 0.5 * rock.face.z)) - (soiled * damp) * vec3(0.33, 0.31, 0.42);
    stone.albedo += mortar * (joint.bed * (1.0 - joint.shade) * (1.0 + 0.9 * rock.grain.w));
    stone.tilt = stone.tilt * (1.0 + 0.5 * (edge + joint.bed)) + joint.tilt;
    stone.roughness += 0.15 * joint.groove;
    stone.gloss *= 1.0 - 0.8 * joint.groove;
    stone.occlusion = 1.0 - 0.5 * joint.deep * joint.groove;
    stone.hollow = mix(stone.hollow + 0.35 * edge, 1.0, joint.groove);
    stone.tinder.holds.x += 0.25 * edge * edge;
    stone.tinder.holds.z *= 1.0 - 0.6 * close_by * (joint.groove - joint.deep);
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

// The joint is traced before all that it does not need, which would hold registers meanwhile.
Stone find_stone(Spot spot) {
    Slab slab = find_slab(spot);
    vec2 at = place_in_rock(slab), major = turn(spot.major, slab.cut.xy);
    Rock rock = Rock(look_along(face_map, 1.0, at, major, spot, -0.8) * slab.own, vec4(0.0), vec4(0.0));
    if (spot.close_by > 0.0)
        rock.grain = look_up_grain(at, major, spot);
    Joint joint = NO_JOINT;
    float edge = 0.0;
    if (!PLAIN && any(lessThan(abs(slab.off) - RIM, spot.extent))) {
        edge = nearness_to_joint(spot, slab);
        joint = cut_joint(spot, slab, rock);
    }

    rock.veins = look_up(vein_map, 1.0, at, spot, 0.4);
    rock.veins.zw *= slab.own;
    vec4 traits = textureLod(slab_map, slab.table.xy, 0.0) * slab.table.z;
    vec4 stains = PLAIN ? vec4(0.0) : look_up_noise(STAIN_TILE, spot);
    Stone stone;
    stone.albedo = slab_color(traits, rock, stains);
    vec2 tilt = (0.33 + 0.27 * spot.close_by) * rock.face.xy + 0.34 * rock.grain.xy;
    stone.tilt = turn(tilt, slab.cut.xy * vec2(1.0, -1.0)) + 0.015 * traits.zw; // no slab lies quite level
    stone.roughness = 0.74 - 0.12 * rock.face.z;
    stone.gloss = 0.6 + rock.face.z + 0.5 * rock.grain.z;
    stone.occlusion = 1.0;
    stone.hollow = 0.3 - 0.3 * rock.veins.w;
    stone.tinder = make_tinder(rock, traits.z);
    if (!PLAIN)
        add_grit(stone.tinder, rock, spot.close_by, rock.grain.w);
    add_crack(stone, spot, slab, rock, traits.w);
    stone.gloss = clamp(stone.gloss, 0.1, 1.0);
    if (PLAIN)
        paint_joints(stone, spot, slab, rock);
    else if (edge > 0.0)
        add_joint(stone, joint, edge, spot.close_by, rock, stains);
    stone.albedo = saturate(stone.albedo * patch_tint);
    return stone;
}
