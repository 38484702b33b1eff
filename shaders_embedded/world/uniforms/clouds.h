#pragma once

/* A cloud layer. All zero when there is none. */
struct elem_gpu_clouds_channel {
    elem_gpu_vec4 shadow_u; /* a point's place in the shadow map is these times (p, 1) */
    elem_gpu_vec4 shadow_v;
    elem_gpu_vec2 map_per_ndc; /* of the view's own clouds, elem_clouds_map */
    elem_gpu_vec2 map_at_middle;
    /* Each vector has a part for each layer; see elem__cloud_layer. */
    elem_gpu_vec3 layer_at_eye; /* the eye's height, from 0 at a layer's base to 1 at its top */
    float roughest_level;       /* of elem_clouds_around_map */
    elem_gpu_vec3 layer_per_meter;
    int has_around; /* that map is there */
    elem_gpu_vec3 stopped;
    int has_shadow;
    elem_gpu_vec3 gloom;
    int has_layers;
    elem_gpu_vec3 albedo;
    float unused;
};
