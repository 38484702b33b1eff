#pragma once
#include "effects/paving/varyings.glsl"

// From a patch's own space, which has y along its normal and the eye at 0, to relative space.
mat3 patch_axes() {
    return mat3(packed_5.xyz, packed_6.xyz, cross(packed_5.xyz, packed_6.xyz));
}

vec3 from_patch(vec3 v) {
    return TURNED ? patch_axes() * v : v;
}

vec3 to_patch(vec3 v) {
    return TURNED ? v * patch_axes() : v;
}
