#pragma once
#include "effects/reactive/reactive.h"
#include "frame/pass.h"
#include "effects/reactive/uniforms.h"

struct elem_reactive {
    elem__effect effect;
    elem__program program;
    elem__texture before, mask;
};
