#include "world/water.h"

ELEM__PRIVATE double elem__water_at(const elem_context *el, elem__vec p) {
    const elem__water_hook *water = el->water;
    return water && water->effect->enabled ? water->level_at(water->effect, p)
                                           : ELEM__NO_WATER_HERE;
}

ELEM__PRIVATE double elem__rain_ringing(const elem_context *el, double rain) {
    if (elem__weather_map_now(el))
        rain = fmin(rain, 25 * elem__weather_at(el, el->camera.eye, 1) * fmax(rain / 25, 1));
    return 1.125 * sqrt(rain / (rain + 3));
}
