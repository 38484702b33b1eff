#pragma once
#include "effects/ground/ground.h"
#include "frame/pass.h"
#include "world/roofs.h"

struct elem_ground {
    elem__effect effect;
    elem_ground_params params;
    elem__texture noise;
    elem__roofs roofs;
};
