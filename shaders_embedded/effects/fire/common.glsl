#pragma once
#define HEARTH_PASS elem_gpu_fire_pass
#include "world/shared.glsl"
#include "effects/fire/layout.h"
#include "effects/fire/hearth/view.glsl"

layout(binding = 0) uniform sampler3D noise_map;

layout(std430, binding = 0) readonly buffer word_list {
    int words[];
};

vec4 noise_at(vec3 at) {
    return textureLod(noise_map, at, 0.0);
}

// A fire's colour at another temperature; 1 is its own. By Wien's law, cooling raises the ratios
// between a black body's channels to a power, and that serves for flames of any colour.
vec3 glow_at(vec3 color, float temperature) {
    float peak = max(max(color.r, color.g), max(color.b, 1e-6));
    return peak * pow(color / peak + 1e-6, vec3(1.0 / max(temperature, 0.2)));
}

struct jet_shape {
    float radius; // its greatest
    float reach_near, reach_far, drop;
};

// A jet's radius at a level distance from its mouth.
float jet_radius(jet_shape shape, float reach) {
    float along = max(reach, 0.0) / shape.reach_far;
    return shape.radius *
           (0.025 + along * mix(0.975 / ELEM_GPU_SWEEP_WIDENING, 0.975, min(along, 1.0)));
}

// The height of its axis above the ground there.
float jet_height(jet_shape shape, float reach) {
    float aloft = max(1.0 - reach / (ELEM_GPU_FIRE_LANDING * shape.reach_near + 1e-3), 0.0);
    return shape.drop * aloft * aloft;
}

// The height of its box there.
float jet_top(jet_shape shape, float reach) {
    return jet_height(shape, reach) + ELEM_GPU_FIRE_JET_TALL * jet_radius(shape, reach);
}

// The side of a tile in pixels. With pixels between rays, a tile's last rays are the next's first.
int tile_pixels() {
    return pass.scale == 1 ? ELEM_GPU_FIRE_TILE : (ELEM_GPU_FIRE_TILE - 1) * pass.scale;
}

// The first pixel of a slot's tile, in the window.
ivec2 slot_corner(int slot) {
    int tile = words[pass.first_slot + 3 * slot];
    return ivec2(elem_frame.target.corner) +
           ivec2(tile % pass.columns, tile / pass.columns) * tile_pixels();
}

// Pixels between a slot's rays.
int ray_spacing(int slot) {
    return slot < pass.coarse_slots ? 3 * pass.scale : pass.scale;
}

// In words; see rays.glsl.
int ray_index(int slot, ivec2 ray) {
    const int coarse = ELEM_GPU_FIRE_COARSE_TILE, fine = ELEM_GPU_FIRE_TILE;
    int before = min(slot, pass.coarse_slots), side = slot < pass.coarse_slots ? coarse : fine;
    return 4 * before * coarse * coarse +
           (ray_spacing(slot) > 1 ? 4 : 3) * ((slot - before) * fine * fine + ray.y * side + ray.x);
}
