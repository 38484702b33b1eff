#pragma once
#include "common/frame.glsl"

ELEM_GPU_SAMPLER(ELEM_GPU_SHADOW) sampler2DShadow elem_shadow_map;
ELEM_GPU_SAMPLER(ELEM_GPU_SHADOW_LAYERS) sampler2DArrayShadow elem_shadow_layers;

// 0..1: how much of the main light reaches a surface at p with unit normal n.
float elem_surface_shadow(vec3 p, vec3 n) {
    return 1.0;
}
