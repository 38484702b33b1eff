#pragma once
#include "effects/marks/decals/pass.glsl"

// The ring's slots, then the array's.
layout(std430, binding = 0) readonly buffer decal_block {
    elem_gpu_decal decals[];
};

// Where the nth decal to be drawn lies.
int slot_of(int n) {
    int turned = n - pass.array_count + pass.ring_oldest;
    return n < pass.array_count ? pass.ring_size + n
                                : turned - (turned < pass.ring_size ? 0 : pass.ring_size);
}
