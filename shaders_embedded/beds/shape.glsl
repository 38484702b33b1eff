#pragma once
#include "hearth/view.glsl"
#include "beds/layout.h"

// The farthest that a bright lump reaches, as a share of the radius.
const float REACH = 0.92;

// From a bed's own space, in metres with y along its normal, to relative space. Duff et al.,
// "Building an Orthonormal Basis, Revisited", 2017.
mat3 bed_axes(vec3 n) {
    float side = n.y >= 0.0 ? 1.0 : -1.0, a = -1.0 / (side + n.y);
    vec3 across = vec3(1.0 + side * n.x * n.x * a, -side * n.x, side * n.x * n.z * a);
    return mat3(across, n, cross(across, n));
}
