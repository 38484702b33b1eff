#pragma once
#include "frame/pass.h"
#include "effects/relight/firelight.h"
#include "effects/relight/firelight_uniforms.h"

struct elem_firelight {
    elem__effect effect;
    elem__program program;
    elem_firelight_params params;
};
