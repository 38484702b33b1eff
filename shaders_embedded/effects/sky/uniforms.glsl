#pragma once
#include "base/types.glsl"
#include "effects/sky/uniforms.h"

ELEM_GPU_BLOCK(ELEM_GPU_BLOCK_PASS) elem_pass_block {
#ifdef ELEM_GPU_SKY_DRAWS
    elem_gpu_sky_draw elem_draw;
#define elem_sky_data elem_draw.sky
#elif defined ELEM_GPU_SKY_FILLS_AIR
    elem_gpu_air_fill elem_fill;
#define elem_sky_data elem_fill.sky
#else
    elem_gpu_sky elem_sky_data;
#endif
};
#define elem_planet elem_sky_data.air

// A count that the compiler cannot know, so that it spends no time on unrolling the loop.
int elem_rolled(int count) {
    return count + elem_sky_data.zero;
}
