#pragma once

#define ELEM_GPU_REFLECTION_LEVELS 5

/* Light from all around, beyond two ambient colours. All zero when there is none. */
struct elem_gpu_sky_channel {
    float ambient_gain;    /* from the sky's own units to output units */
    float reflection_gain; /* the same; each is 0 until what it scales has been made */
    elem_gpu_vec2 unused;
};
