#pragma once
#include "effects/terrain/terrain.h"
#include "frame/pass.h"
#include "world/land.h"

struct elem_terrain {
    elem__effect effect;
    elem__land land;
};
