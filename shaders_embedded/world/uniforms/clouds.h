#pragma once

/* The optical depths whose distances each ray of elem_clouds_map notes. */
#define ELEM_GPU_CLOUD_KNOTS vec4(0.0, 0.3, 1.2, 4.2)
#define ELEM_GPU_CLOUD_SHADOW_ZOOM \
    6.0 /* the far shadow map is this many times the near one's width */

/* The clouds. All zero when there are none. */
struct elem_gpu_clouds_channel {
    elem_gpu_vec4 shadow_u; /* a point's place in the near shadow map is these times (p, 1) */
    elem_gpu_vec4 shadow_v;
    elem_gpu_vec2 far_shadow_shift; /* and in the far one, that over the zoom plus this */
    float nearest;                  /* no cloud is closer to the eye, in metres */
    int has_view;                   /* elem_clouds_map is there */
    elem_gpu_vec2 rays;             /* in that map */
    elem_gpu_vec2 rays_per_ndc;
    /* These two vectors have a part for each layer. */
    elem_gpu_vec3 layer_at_eye; /* the eye's height, from 0 at a layer's base to 1 at its top */
    float roughest_level;       /* of elem_clouds_around_map */
    elem_gpu_vec3 layer_per_meter;
    int has_around;           /* that map is there */
    elem_gpu_vec2 middle_ray; /* the one at the view's middle */
    int has_shadow;
    int drawn; /* the view's picture has them, or gets them in this draw */
    elem_gpu_vec3 unused;
    float eye_radius; /* from the planet's centre, in metres */
};
