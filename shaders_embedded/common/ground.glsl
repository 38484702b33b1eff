#pragma once
#include "common/lamps.glsl"

ELEM_GPU_SAMPLER(ELEM_GPU_ROOF) sampler2D elem_roof_map;

// Lays wetness, puddles, snow and dust on a surface at p. `hollow` is 0 on a high spot and 1 in a
// joint, `heat` 0..1 dries it, and `footprint` is a pixel's width there in metres.
void elem_weather_surface(vec3 p, float hollow, float heat, float footprint, inout vec3 n,
                          inout vec3 albedo, inout float roughness) {
}
