#pragma once
#include "presets/fires/fire_presets.h"
#include "world/context.h"

/* A seed from a place in the whole world. */
ELEM__PRIVATE uint32_t elem__preset_fire_seed(elem__vec p);
