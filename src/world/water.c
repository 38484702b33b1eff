#include "world/water.h"

ELEM__PRIVATE double elem__water_at(const elem_context *el, elem__vec p) {
    const elem__water_hook *water = el->water;
    return water && water->effect->enabled ? water->level_at(water->effect, p)
                                           : ELEM__NO_WATER_HERE;
}
