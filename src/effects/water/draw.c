#include "effects/water/internal.h"

ELEM__PRIVATE elem_result elem__water_look_init(elem_water *water) {
    (void)water;
    return ELEM_OK;
}
