#pragma once

/* A cloud layer. All zero when there is none. */
struct elem_gpu_canopy {
    elem_gpu_vec4 info; /* x: 1 if present */
};
