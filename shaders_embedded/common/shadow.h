#pragma once

/* The main light's shadow map. All zero when there is none. */
struct elem_gpu_shadow {
    elem_gpu_vec4 info; /* x: 1 if present */
};
