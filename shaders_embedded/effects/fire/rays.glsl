#pragma once
#include "effects/fire/common.glsl"

// What each ray met: four half floats of colour times alpha, and alpha; the mean view depth of that;
// and the view depth at which it stopped.
layout(std430, binding = 2) readonly buffer ray_list {
    uvec4 rays[];
};

struct ray_met {
    vec4 color;
    float depth, scene;
};

ray_met ray_at(int slot, ivec2 ray) {
    uvec4 bits = rays[ray_index(slot, ray)];
    return ray_met(vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y)), uintBitsToFloat(bits.z),
                   uintBitsToFloat(bits.w));
}

// False only if none of its rays met anything.
bool slot_shows(int slot) {
    return rays[pass.first_mark + slot].x == pass.mark;
}
