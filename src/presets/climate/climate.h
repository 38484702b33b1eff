#pragma once
#include "presets/weather/weather.h"

/* Weather that comes by itself, from twelve months of means. It is a function of the climate and
 * the time alone, and needs no context: a save holds nothing, and a forecast is a call with a later
 * time.
 *
 *   elem_climate climate = elem_climate_preset(ELEM_CLIMATE_CONTINENTAL);
 *   elem_weather now = elem_climate_at(&climate, unix_seconds);
 *   elem_weather_apply(el, &now);
 */
typedef enum elem_climate_kind {
    ELEM_CLIMATE_OCEANIC = 0,
    ELEM_CLIMATE_CONTINENTAL,
    ELEM_CLIMATE_MEDITERRANEAN,
    ELEM_CLIMATE_ALPINE,
    ELEM_CLIMATE_DESERT,
    ELEM_CLIMATE_TROPICAL,
    ELEM_CLIMATE_POLAR,
    ELEM_CLIMATE_KINDS
} elem_climate_kind;

/* January first, in either hemisphere, and as measured at the height of the world's ground. */
typedef struct elem_climate {
    float max_c[12], min_c[12]; /* each month's mean daily extremes, -90..60 */
    float precipitation_mm[12]; /* its total, as water, 0..10000 */
    float wet_days[12];         /* with 1 mm or more, 0..31 */
    float latitude_deg;         /* north is positive, -90..90 */
    float longitude_deg;        /* east is positive, -360..360 */
    uint32_t seed;
} elem_climate;

/* All are northern, at longitude 0. Oceanic, for a kind that is out of range. */
ELEM_API elem_climate elem_climate_preset(elem_climate_kind kind);

/* Such as "oceanic"; NULL for a kind that is out of range. */
ELEM_API const char *elem_climate_name(elem_climate_kind kind);

/* The same place in the other hemisphere: its latitude turned, and its months moved by six. */
ELEM_API elem_climate elem_climate_mirror(const elem_climate *climate);

/* Names a bad field on stderr. */
ELEM_API elem_result elem_climate_check(const elem_climate *climate);

/* The time is UTC, within +-1e12 s. For a bad climate or time it reports to stderr, and returns a
 * weather that elem_weather_apply refuses. */
ELEM_API elem_weather elem_climate_at(const elem_climate *climate, double unix_seconds);
