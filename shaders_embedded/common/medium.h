#pragma once

/* Fog, lit and integrated along the view. All zero when there is none. */
struct elem_gpu_medium {
    elem_gpu_vec4 info; /* x: 1 if present */
};
