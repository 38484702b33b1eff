#pragma once

/* A cloud layer. All zero when there is none. */
struct elem_gpu_clouds_channel {
    elem_gpu_vec4 info; /* x: 1 if its map is there; y: that map's level for roughness 1; z: 1 if
                           its shadow is there */
    elem_gpu_vec4 shadow_u; /* a point's place in the shadow map is these times (p, 1) */
    elem_gpu_vec4 shadow_v;
    elem_gpu_vec4 above;       /* x * p.y + y runs from 0 at the layer's base to 1 at its top */
    elem_gpu_vec2 map_per_ndc; /* of the view's own clouds, elem_clouds_map */
    elem_gpu_vec2 map_at_middle;
};
