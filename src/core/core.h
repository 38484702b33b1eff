#pragma once
#include "core/context.h"
#include "core/view.h"
#include "core/world.h"
#include "core/light.h"
#include "core/snippet.h"
#include "core/timing.h"
