#pragma once
#include "effects/marks/decals/pass.glsl"
#include "effects/marks/decals/program.h"

// What the vertex shader hands on, packed for speed; the includer defines DIRECTION. The names are
// those of layout.h.
flat DIRECTION vec4 box_x, box_y, box_z, packed_quad, packed_edges, packed_color;
#define MARK_REACH packed_quad.xy
#define MARK_HALF_DEPTH packed_quad.z
#define MARK_OPACITY packed_quad.w
#define MARK_SOFTNESS packed_edges.x
#define MARK_FACING_COS packed_edges.y
#define MARK_FACING_RATE packed_edges.z
#define MARK_DEPTH_RATE packed_edges.w
#define MARK_COLOR packed_color.rgb
#define MARK_STYLE packed_color.w

#if ELEM_GPU_DECAL_PROGRAM != ELEM_GPU_DECAL_PLAIN
flat DIRECTION vec4 packed_embers, packed_atlas;
flat DIRECTION vec2 packed_material;
#define MARK_EMISSION packed_embers.rgb
#define MARK_HEAT packed_embers.w
#define MARK_ATLAS_LOW packed_atlas.xy
#define MARK_ATLAS_HIGH packed_atlas.zw
#define MARK_ROUGHNESS packed_material.x
#define MARK_BUMP packed_material.y
#endif

// The parts of the style. Unsigned, they divide by shifts.
#define MARK_PART(unit, next) int(uint(int(MARK_STYLE)) % uint(next) / uint(unit))
#define MARK_BLEND MARK_PART(1, ELEM_GPU_DECAL_STYLE_SHAPE)
#define MARK_SHAPE MARK_PART(ELEM_GPU_DECAL_STYLE_SHAPE, ELEM_GPU_DECAL_STYLE_MIRRORED)
#define MARK_MIRRORED MARK_PART(ELEM_GPU_DECAL_STYLE_MIRRORED, ELEM_GPU_DECAL_STYLE_LAYER)
#define MARK_LAYER floor(MARK_STYLE / float(ELEM_GPU_DECAL_STYLE_LAYER))
