#pragma once

/* Aerial perspective. All zero when there is none. */
struct elem_gpu_air {
    elem_gpu_vec4 info; /* x: 1 if present */
};
