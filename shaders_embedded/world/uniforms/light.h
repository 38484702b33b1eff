#pragma once

/* In output units; see elem_light. */
struct elem_gpu_light {
    elem_gpu_vec3 direction;
    float exposure; /* output units per cd/m2 */
    elem_gpu_vec3 color;
    float daylight; /* 0 at night to 1 by day */
    elem_gpu_vec3 up;
    float flatness; /* 0..1: how far up and down replace the sky's ambient table */
    elem_gpu_vec3 down;
    float fogged; /* 0..1: the share of the sky that fog hides; flatness includes it */
};

#define ELEM_GPU_LIGHT_LEVELS 40

/* The light at one height. It changes evenly from each level to the next. */
struct elem_gpu_light_level {
    elem_gpu_vec3 color;
    float height; /* over the lowest level */
    elem_gpu_vec3 up;
    float detail; /* the weight of the sky's ambient table */
    elem_gpu_vec3 down;
    float mirror; /* and of its reflection */
};

struct elem_gpu_light_levels {
    elem_gpu_vec4 heights[ELEM_GPU_LIGHT_LEVELS / 4]; /* again, to be searched four at a time */
    elem_gpu_vec4 rows[ELEM_GPU_LIGHT_LEVELS * 3];    /* as with lamps, in place of the structs */
};

/* The levels in this view. All zero when the light is the same at every height. */
struct elem_gpu_light_column {
    float lowest; /* in relative space */
    float span;   /* from there to the highest */
    float gain;   /* from their exposure to the view's */
    int last;     /* the level under the highest */
};
