#pragma once

#define ELEM_GPU_REFLECTION_LEVELS 5

/* Light from all around, beyond two ambient colours. All zero when there is none. */
struct elem_gpu_sky_channel {
    elem_gpu_vec4 gain; /* to output units; x: from the harmonics; y: from the reflection map */
};
