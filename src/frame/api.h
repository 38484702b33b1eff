#pragma once
#include "world/api.h"
#include "frame/context.h"
#include "frame/draw.h"
#include "frame/snippet.h"
#include "frame/timing.h"
