#pragma once
#include "base/types.glsl"
#include "world/uniforms/air.h"

// Where the near part of a ray whose elevation has this sine starts, and its length. The distance to
// a sphere is tangent^2 / (b + sqrt(b^2 - tangent^2)), which keeps its precision.
vec2 elem_air_near_part(elem_gpu_air air, float sine) {
    vec2 tangents = vec2(air.to_rim, air.to_horizon), b = max(vec2(-air.radius * sine), tangents);
    vec2 ends = tangents * tangents / (b + sqrt((b - tangents) * (b + tangents)) + 1e-9);
    return vec2(ends.x, max(ends.y - ends.x, 1e-7));
}
