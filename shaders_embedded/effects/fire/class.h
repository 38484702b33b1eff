#pragma once

/* Each of the three programs replaces this file. */
#define ELEM_GPU_FIRE_CLASS ELEM_GPU_FIRE_MIXED
