/* One answer for a point, from the laws by which the effects draw it. */
#include "presets/weather/conditions.h"
#include "effects/casters/casters.h"
#include "effects/ground/ground.h"
#include "effects/precipitation/precipitation.h"
#include "effects/sky/sky.h"
#include "effects/water/water.h"
#include "world/clouds.h"
#include "world/indoors.h"
#include "world/land.h"
#include "world/water.h"

#ifndef ELEM__NO_PRECIPITATION
/* As weather_share in effects/precipitation/place.comp. */
static void elem__conditions_fall(elem_context *el, elem__vec p, elem_conditions *conditions) {
    const double pivot = 60; /* metres up, where a shaft is under its cloud */
    const elem_precipitation *precipitation = elem_get_precipitation(el);
    if (!precipitation || !((const elem__effect *)precipitation)->enabled ||
        p.y < elem__water_at(el, p))
        return;
    elem_precipitation_params params = elem_precipitation_get_params(precipitation);
    double own_ground = el->axes.origin.y + params.ground_height * el->axes.meters;
    double height = p.y - elem__ground_level(el, own_ground);
    double frozen = params.rain * elem__frozen_share(params.snow_height, height);
    double rain = params.rain - frozen, snow = params.snow + frozen;
    double base = params.cloud_base > 0 ? params.cloud_base : el->cloud_base;
    double share = (1 - conditions->shelter) * elem__clamp((base - height) / 100, 0, 1);
    if (elem__weather_map_now(el)) {
        double back = elem__precipitation_slant(rain, snow) * (height - pivot);
        double green = elem__weather_at(el, elem__add(p, elem__scale(el->wind.velocity, back)), 1);
        share *= fmin(green / elem__clamp((rain + snow) / 25, 1e-4, 1), 1);
    }
    conditions->rain = (float)(rain * share);
    conditions->snow = (float)(snow * share);
}
#endif

/* What the land and the casters leave of the sun. The main light is the moon's by night. */
static double elem__conditions_sun(elem_context *el, elem__vec p) {
    elem__light light = elem__light_at(el, p);
#ifndef ELEM__NO_SKY
    if (elem_get_sky(el) && !el->host_light_set) {
        elem_sky_params sky = elem_sky_get_params(elem_get_sky(el));
        if (elem__normalize(elem__load(sky.sun_direction)).y < fmin(light.horizon, 0) - 0.01)
            return 0;
    }
#endif
    if (elem__luminance(light.color) <= 0)
        return 0;
    elem__vec from = elem__v(p.x, fmax(p.y, elem__ground_at(el, p, p.y)) + 0.1, p.z);
    if (el->land && el->land->effect->enabled &&
        elem__land_ray(el->land, from, light.direction, 1e6) >= 0)
        return 0;
    return elem__open_sun(el, p);
}

/* The air under a canopy is nearly open, yet dry. The casters say 1 only where nothing is above. */
static int elem__conditions_roofed(elem_context *el, elem__vec p) {
#ifndef ELEM__NO_CASTERS
    elem__effect *casters = (elem__effect *)elem_get_casters(el);
    if (casters && casters->enabled)
        return casters->openness(casters, p, 0) < 1;
#endif
    (void)el;
    (void)p;
    return 0;
}

/* The share of the beam that passes clouds and fog. */
static double elem__conditions_clear(elem_context *el, elem__vec p) {
    double clear = elem__luminance(elem__clear_light_at(el, p.y).color);
    double left = clear > 0 ? elem__luminance(elem__light_at(el, p).color) / clear : 1;
    return fmin(left, 1) * elem__cloud_shadow_at(el, p);
}

static elem_result elem__conditions(elem_context *el, const float *position,
                                    elem_conditions *conditions) {
    ELEM__TRY(elem__check_array(&el->env, "position", position, 3, 3));
    ELEM__TRY(elem__check_array(&el->env, "conditions", conditions, 1, 1));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(&el->env, "position", position[i], -ELEM__FAR, ELEM__FAR));
    elem__vec p = elem__point_in(&el->axes, elem__load(position));
    double height = p.y - elem__ground_level(el, el->axes.origin.y);
    double air = elem__open_air(el, p);
    double open = elem__smoothstep(0.35, 0.95, air); /* as elem_open_to_wind */
    double clear = elem__conditions_clear(el, p);
    elem_conditions found;
    memset(&found, 0, sizeof found);
    /* The air stops cooling at the tropopause. */
    found.temperature =
        (float)(15 + el->season.warmer - ELEM__LAPSE_RATE * elem__clamp(height, -5e3, 11e3));
    elem__store(found.wind,
                elem__vector_out(&el->axes, elem__scale(el->wind.velocity, elem__gust(el) * open)));
    found.shelter = elem__conditions_roofed(el, p) ? 1 : (float)(1 - air);
    found.cloud_shadow = (float)(1 - clear);
    found.sun = (float)(clear * elem__conditions_sun(el, p));
#ifndef ELEM__NO_GROUND
    if (elem_get_ground_effect(el)) {
        elem_ground_cover cover;
        ELEM__TRY(elem_ground_cover_at(elem_get_ground_effect(el), position, &cover));
        found.shelter = cover.roofed ? 1 : found.shelter;
        found.snow_depth = cover.snow_depth * (1 - found.shelter);
    }
#endif
#ifndef ELEM__NO_WATER
    if (el->water && el->water->effect->enabled) {
        elem_water_sample water;
        ELEM__TRY(elem_water_at(elem_get_water(el), position, &water));
        found.water_depth = water.wet ? water.depth : 0;
        found.snow_depth = found.water_depth * el->axes.meters > 0.05 ? 0 : found.snow_depth;
    }
#endif
#ifndef ELEM__NO_PRECIPITATION
    elem__conditions_fall(el, p, &found);
#endif
    *conditions = found;
    return ELEM_OK;
}

ELEM_API elem_result elem_conditions_at(elem_context *el, const float position[3],
                                        elem_conditions *conditions) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__conditions(el, position, conditions));
}
