#pragma once

/* The air's table holds every direction and, twice over, every distance: first the light that is
 * scattered in, then the optical depth for each SPAN km. Rows crowd toward the horizon. A ray
 * starts where it enters the air. Its near part ends on the planet, or as far off as the horizon,
 * and has slices that crowd toward both ends. Those of its far part grow from there to the reach.
 */
#define ELEM_GPU_AIR_COLUMNS 64
#define ELEM_GPU_AIR_ROWS 33
#define ELEM_GPU_AIR_SLICES 32
#define ELEM_GPU_AIR_REACH 200.0 /* km, at least */
#define ELEM_GPU_AIR_SPAN 100.0
#define ELEM_GPU_AIR_GROUP_RAYS 8

/* Aerial perspective. All zero when there is none. Lengths are in km. */
struct elem_gpu_air {
    float km_per_meter; /* with the distance scale */
    float gain;         /* from the table's light to output units */
    float extinction;   /* at the ground, in 1/m */
    int present;
    float radius;     /* from the planet's centre to the eye */
    float horizon;    /* the sine of its elevation */
    float to_horizon; /* its distance */
    float to_rim;     /* and that of the air's own horizon; 0 for an eye in the air */
    elem_gpu_vec2 unused;
    float reach;       /* the length of a ray's far part */
    float near_slices; /* how many its near part has */
};
