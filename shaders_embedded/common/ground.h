#pragma once

/* What the weather leaves on surfaces. All zero when there is none. */
struct elem_gpu_ground {
    elem_gpu_vec4 info; /* x: 1 if present */
};
