#pragma once

/* The air's table holds every direction and, twice over, every distance: first the light that is
 * scattered in, then the optical depth. Slice n lies at REACH * (n / (SLICES - 1))^2 metres. */
#define ELEM_GPU_AIR_COLUMNS 64
#define ELEM_GPU_AIR_ROWS 33
#define ELEM_GPU_AIR_SLICES 32
#define ELEM_GPU_AIR_REACH 200000.0
#define ELEM_GPU_AIR_GROUP_RAYS 8

/* Aerial perspective. All zero when there is none. */
struct elem_gpu_air {
    float reach_per_meter; /* a metre's share of the table's reach */
    float gain;            /* from the table's light to output units */
    float extinction;      /* at the eye, in 1/m */
    int present;
};
