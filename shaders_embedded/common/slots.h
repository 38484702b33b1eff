#pragma once

/* Texture units in the library's own shaders. Those below the depth's are each effect's own. */
#define ELEM_GPU_UNIT_DEPTH 7
#define ELEM_GPU_UNIT_DEPTH_SAMPLES 8
#define ELEM_GPU_UNIT_SHARED 9

/* The textures that effects share, counted from ELEM_GPU_UNIT_SHARED. */
#define ELEM_GPU_REFLECTION 0
#define ELEM_GPU_AIR 1
#define ELEM_GPU_MEDIUM 2
#define ELEM_GPU_SHADOW 3
#define ELEM_GPU_SHADOW_LAYERS 4
#define ELEM_GPU_WEATHER 5
#define ELEM_GPU_CANOPY 6
#define ELEM_GPU_CANOPY_SHADOW 7
#define ELEM_GPU_ROOF 8

/* Uniform buffer bindings. */
#define ELEM_GPU_BLOCK_SHARED 0
#define ELEM_GPU_BLOCK_PASS 1

/* A far position is a whole number of cells of this many metres, plus a small offset. */
#define ELEM_GPU_CELL 16.0

/* The tone curve is the identity up to the knee and reaches 1 at the white point. */
#define ELEM_GPU_TONE_KNEE 0.6
#define ELEM_GPU_TONE_WHITE 4.0
