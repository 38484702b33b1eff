#pragma once

#define ELEM_GPU_CLOUDS_OCTAVES 3
#define ELEM_GPU_CLOUDS_BILLOW_SIZE 64
#define ELEM_GPU_CLOUDS_COVERS 32      /* steps in the table of thresholds */
#define ELEM_GPU_CLOUDS_TILE 32768.0   /* the plan's width in metres */
#define ELEM_GPU_CLOUDS_DECK_FROM 0.7  /* the cover at which heaps begin to merge */
#define ELEM_GPU_CLOUDS_LOWEST_SUN 0.1 /* a lower one casts the shadows of this sine */

/* Lengths are in metres and colours in output units. */
struct elem_gpu_clouds {
    elem_gpu_vec4 layer; /* x: the eye's height above the base; y: thickness; z: extinction;
                            w: darkness */
    elem_gpu_vec4 plan;  /* xy: the eye's place in the plan; z: cover, or -1 to read the weather
                            map; w: the threshold for that cover */
    elem_gpu_vec4 sun;   /* the main light above the clouds; w: 0..1, how far they form a deck */
    elem_gpu_vec4 sky;   /* ambient light above them; w: the base's height above the ground */
    elem_gpu_vec4 deck; /* the mean radiance of a closed deck's underside; w: 1 to march the map for
                           reflections, 0 the view */
    elem_gpu_vec4 ground; /* the light that the ground throws back on a base */
    elem_gpu_vec4 flash;
    elem_gpu_vec4 flash_at;
    elem_gpu_vec4 grid;   /* xy: the texels to fill; z: a ray's width in radians; w: most steps */
    elem_gpu_vec4 shadow; /* xy: the shadow map's corner from the eye; z: its width; w: the share
                             of the main light that the shared light still holds */
    elem_gpu_vec4 beyond; /* x: the shadow's mean, for beyond its map */
    elem_gpu_mat4 octaves[ELEM_GPU_CLOUDS_OCTAVES]; /* relative space to the billow texture */
    elem_gpu_vec4 thresholds[ELEM_GPU_CLOUDS_COVERS / 4 + 1];
};
