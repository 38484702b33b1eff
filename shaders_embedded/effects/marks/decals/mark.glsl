#pragma once
#include "effects/marks/decals/pass.glsl"
#include "effects/marks/decals/program.h"

// What the vertex shader hands on; the includer defines DIRECTION. See layout.h.
flat DIRECTION vec4 box_x, box_y, box_z, reach, edges;
flat DIRECTION vec4 tint; // w: shape * 4 + blend
#if ELEM_GPU_DECAL_PROGRAM != ELEM_GPU_DECAL_PLAIN
flat DIRECTION vec4 emission; // w: heat
flat DIRECTION vec4 picture;
flat DIRECTION vec2 material;
#endif
