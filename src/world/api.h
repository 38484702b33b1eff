#pragma once
#include "world/world.h"
#include "world/view.h"
#include "world/light.h"
#include "world/lamps.h"
#include "world/shadow.h"
#include "world/sweep.h"
