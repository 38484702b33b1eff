#pragma once
#include "effects/marks/decals/pass.glsl"

// The ring's slots, then the array's.
layout(std430, binding = 0) readonly buffer decal_block {
    elem_gpu_decal decals[];
};

// Where the nth decal to be drawn lies.
int slot_of(int n) {
    int turned = n - pass.counts.y + pass.counts.z;
    return n < pass.counts.y ? pass.counts.w + n
                             : turned - (turned < pass.counts.w ? 0 : pass.counts.w);
}
