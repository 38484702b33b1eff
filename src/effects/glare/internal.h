#pragma once
#include "frame/pass.h"
#include "effects/glare/glare.h"
#include "effects/glare/layout.h"

struct elem_glare {
    elem__effect effect;
    elem_glare_params params;
    elem__program gather, blur, spread, shimmer;
    elem__texture pyramid; /* it only grows, so that views of two sizes can share it */
};

/* Spreads the picture's bright light. The pass's area is set. */
ELEM__PRIVATE elem_result elem__glare_halo(elem_glare *glare, struct elem_gpu_glare *pass);
