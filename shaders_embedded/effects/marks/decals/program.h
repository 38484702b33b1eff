#pragma once

/* Each program is compiled with its own text in place of this file. */
#define ELEM_GPU_DECAL_PROGRAM ELEM_GPU_DECAL_LIT
#define ELEM_GPU_DECAL_SHAPE ELEM_GPU_DECAL_BULLET_HOLE
