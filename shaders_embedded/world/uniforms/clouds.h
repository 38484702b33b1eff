#pragma once

/* A cloud layer. All zero when there is none. */
struct elem_gpu_clouds_channel {
    elem_gpu_vec4 shadow_u; /* a point's place in the shadow map is these times (p, 1) */
    elem_gpu_vec4 shadow_v;
    elem_gpu_vec2 map_per_ndc; /* of the view's own clouds, elem_clouds_map */
    elem_gpu_vec2 map_at_middle;
    float layer_at_eye;    /* the eye's height, from 0 at the layer's base to 1 at its top */
    float layer_per_meter; /* 1 / thickness */
    float roughest_level;  /* of elem_clouds_around_map */
    int has_around;        /* that map is there */
    elem_gpu_vec3 unused;
    int has_shadow;
};
