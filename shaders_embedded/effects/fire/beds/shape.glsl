#pragma once
#define HEARTH_PASS elem_gpu_beds_pass
#include "world/sky.glsl"
#include "effects/fire/beds/layout.h"
#include "effects/fire/hearth/view.glsl"

layout(std430, binding = 0) readonly buffer bed_list {
    elem_gpu_bed beds[];
};

// Light is gathered at the corners of a square, this share of the radius out along each axis.
const float LIGHT_CORNER = 0.45;

// The farthest that a tall lump reaches, as a share of the radius.
const float REACH = 0.92;

// Metres: a bed's lift off the ground, the mound on that, and the lumps on that.
const int LIFT = 0, MOUND = 1, LUMPS = 2;
vec3 bed_rise(float radius) {
    return vec3(min(0.012, 0.1 * radius), 0.1 * radius, min(ELEM_GPU_BED_LUMPS, 0.4 * radius));
}

// From a bed's own space, in metres with y along its normal, to relative space. Duff et al.,
// "Building an Orthonormal Basis, Revisited", 2017.
mat3 bed_axes(vec3 n) {
    float side = n.y >= 0.0 ? 1.0 : -1.0, a = -1.0 / (side + n.y);
    vec3 across = vec3(1.0 + side * n.x * n.x * a, -side * n.x, side * n.x * n.z * a);
    return mat3(across, n, cross(across, n));
}

// What a white surface with this unit normal shows. `direct` is a corner's lamps and main share.
vec3 bed_light(vec3 p, vec3 n, vec4 direct, vec3 toward_lamps, float open) {
    float facing = max(dot(n, toward_lamps), 0.0) + 0.25 * (1.0 - dot(toward_lamps, toward_lamps));
    elem_gpu_light_level level = elem_level_at(p);
    return open * elem_sky_ambient_in(level, n) + direct.rgb * facing +
           level.color * (direct.w * max(dot(n, elem_frame.light.direction), 0.0));
}
