#pragma once
#include "core/resources.h"
#include "beds/layout.h"

/* The glow of a coal in output units, for a field and a heat from 0 to 1. */
typedef struct elem__bed_colors {
    elem__texture table;
    elem__vec hottest[ELEM_GPU_BED_HEATS]; /* its last column */
} elem__bed_colors;

ELEM__PRIVATE elem_result elem__bed_colors_make(elem__owner *owner, elem__bed_colors *colors);
ELEM__PRIVATE elem__vec elem__bed_hottest(const elem__bed_colors *colors, double heat);
