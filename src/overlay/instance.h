#pragma once
#include "core/internal.h"
#include "overlay/canvas.h"

struct elem_overlay {
    elem__effect effect;
    elem__overlay_region region;
    elem_overlay_params params;
    elem__program programs[2]; /* to multiply, and to paint once that is asked for */
    elem__record *records;     /* the log, by tick */
    size_t count, capacity;
    uint32_t shown_tick;
    elem__canvas canvas;
};

/* Brings the texture up to date, and returns how many marks it shows. */
ELEM__PRIVATE size_t elem__overlay_catch_up(elem_overlay *overlay);
