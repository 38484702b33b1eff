#pragma once
#include "effects/fire/common.glsl"

// What each ray met: four half floats of colour times alpha, and alpha; the mean view depth of that;
// and, where there are pixels between the rays, that of the scene.
layout(std430, binding = 2) readonly buffer ray_list {
    uint rays[];
};
layout(std430, binding = 2) readonly buffer spaced_ray_list { // the same, to read four at once
    uvec4 spaced_rays[];
};

struct ray_met {
    vec4 color;
    float depth, scene;
};

ray_met ray_of(uvec4 bits) {
    return ray_met(vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y)), uintBitsToFloat(bits.z),
                   uintBitsToFloat(bits.w));
}

// Without its `scene`.
ray_met ray_at(int slot, ivec2 ray) {
    int index = ray_index(slot, ray);
    return ray_of(uvec4(rays[index], rays[index + 1], rays[index + 2], 0u));
}

// False only if none of its rays met anything.
bool slot_shows(int slot) {
    return rays[pass.first_mark + slot] == pass.mark;
}
