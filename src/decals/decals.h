#pragma once
#include "decals/decal.h"
