#pragma once

/* Light from all around, beyond two ambient colours. All zero when there is none. */
struct elem_gpu_environment {
    elem_gpu_vec4 info; /* x: 1 if present */
};
