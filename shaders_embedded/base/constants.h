#pragma once

/* A pass has this many texture units to itself. The channels' come after them. */
#define ELEM_GPU_OWN_UNITS 8

/* Opaque passes leave this image unit to frame/claim.glsl. */
#define ELEM_GPU_CLAIMS_IMAGE 3

/* Uniform buffer bindings. */
#define ELEM_GPU_BLOCK_SHARED 0
#define ELEM_GPU_BLOCK_PASS 1

/* A far position is a whole number of cells of this many metres, plus a small offset. */
#define ELEM_GPU_CELL 16.0

/* The tone curve is the identity up to the knee and reaches 1 at the white point. */
#define ELEM_GPU_TONE_KNEE 0.6
#define ELEM_GPU_TONE_WHITE 4.0
