#pragma once
#include "frame/normals.h"
#include "frame/pass.h"
#include "effects/relight/firelight.h"
#include "effects/relight/relight.h"
#include "effects/relight/uniforms.h"

struct elem_firelight {
    elem__effect effect;
    elem__program program, on_layer;
    elem_firelight_params params;
};

struct elem_relight {
    elem__effect effect;
    elem_relight_params params;
    elem__program occlude, blur, normals, light, mirror, stencil;
    elem__texture occlusion, blurred, surfaces; /* each starts at the corner of the target's area */
    elem__vec box_low[ELEM_MAX_SPARED_BOXES], box_high[ELEM_MAX_SPARED_BOXES]; /* whole world */
    int box_count;
};

ELEM__PRIVATE elem_result elem__relight_draw(elem__effect *effect);
