#pragma once

#define ELEM_GPU_CLOUDS_OCTAVES 3
#define ELEM_GPU_CLOUDS_BILLOW_SIZE 64
#define ELEM_GPU_CLOUDS_COVERS 32      /* steps in the table of thresholds */
#define ELEM_GPU_CLOUDS_TILE 32768.0   /* the plan's width in metres */
#define ELEM_GPU_CLOUDS_DECK_FROM 0.7  /* the cover at which heaps begin to merge */
#define ELEM_GPU_CLOUDS_LOWEST_SUN 0.1 /* a lower one casts the shadows of this sine */

/* The plan's threshold at both ends of one step of cover. */
struct elem_gpu_cover_step {
    float from;
    float to;
    elem_gpu_vec2 unused;
};

/* Lengths are in metres and colours in output units. */
struct elem_gpu_clouds {
    elem_gpu_vec3 sun; /* the main light above the clouds */
    float thickness;
    elem_gpu_vec3 sky;        /* ambient light above them */
    float extinction;         /* 1/m */
    elem_gpu_vec3 deck_color; /* the mean radiance of a closed deck's underside */
    float deck;               /* 0..1: how far the heaps have merged */
    elem_gpu_vec3 ground;     /* the light that the ground throws back on a base */
    float darkness;
    elem_gpu_vec3 flash;
    float eye_height; /* above the base */
    elem_gpu_vec3 flash_at;
    float base_height; /* above the ground */
    elem_gpu_vec2 plan_at_eye;
    float threshold; /* of the plan, for the cover */
    int reads_map;   /* the cover is the weather map's instead */

    /* The march. */
    elem_gpu_vec2 texels; /* to fill */
    float ray_width;      /* radians */
    float steps;          /* at most */
    int around;           /* 1 for the map for reflections, 0 for the view */
    float lens;           /* 0..1: how far an orthographic view's rays fan out like the sky's */

    /* The shadow map. */
    elem_gpu_vec2 shadow_corner; /* from the eye */
    float shadow_width;
    float shadow_mean; /* for beyond the map */
    float direct;      /* the share of the main light that the shared light still holds */
    float unused;

    elem_gpu_mat4 octaves[ELEM_GPU_CLOUDS_OCTAVES]; /* relative space to the billow texture */
    ELEM_GPU_STRUCT elem_gpu_cover_step covers[ELEM_GPU_CLOUDS_COVERS];
};
