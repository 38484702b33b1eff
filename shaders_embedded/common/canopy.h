#pragma once

/* A cloud layer. All zero when there is none. */
struct elem_gpu_canopy {
    elem_gpu_vec4 info; /* x: 1 if its map is there; y: that map's level for roughness 1; z: 1 if
                           its shadow is there */
    elem_gpu_vec4 shadow_u; /* a point's place in the shadow map is these times (p, 1) */
    elem_gpu_vec4 shadow_v;
    elem_gpu_vec4 above; /* x * p.y + y runs from 0 at the layer's base to 1 at its top */
};
