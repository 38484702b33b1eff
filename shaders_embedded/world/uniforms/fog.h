#pragma once

/* Depth slices are even in 1 - (1 + depth / knee)^(-1/4): about a tenth of their distance thick
 * over the first hundred metres, and coarser out to the reach. Both are in metres. */
#define ELEM_GPU_FOG_KNEE 4.0
#define ELEM_GPU_FOG_REACH 100000.0

/* Fog, lit and integrated along the view. All zero when there is none. */
struct elem_gpu_fog_channel {
    elem_gpu_vec4 info;   /* x: 1 if present; yz: uv = ndc * yz + 1/2; w: 1 / slices */
    elem_gpu_vec4 slices; /* x, y: slices spent on depth and on the layer; z: the eye's level;
                             w: 3.912 / visibility */
    elem_gpu_vec4
        layer; /* relative y * x + y is 0 in the middle of the layer, and 1 near its top */
};
