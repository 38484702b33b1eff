#pragma once
#include "base/api.h"

/* Zero is the default for every field. */
typedef struct elem_desc {
    elem_get_proc get_proc;   /* default: from the GL library that the process has loaded */
    elem_callbacks callbacks; /* default: see above */
    float up[3];              /* a coordinate axis, either sign; default +Y */
    float north[3];           /* another; default: the one that puts east at +X */
    int left_handed;          /* nonzero if the world's axes are left-handed; default 0 */
    float meters_per_unit;    /* 1e-6..1e6; default 1 */
    int no_debug_groups;      /* nonzero keeps our passes out of GL's debug output; default 0 */
} elem_desc;

/* The clock, in seconds, within +-1e12. It may pause or run backward. Default 0. */
ELEM_API elem_result elem_set_time(elem_context *el, double seconds);
ELEM_API double elem_get_time(const elem_context *el);

/* Where the host's (0, 0, 0) now lies in its whole world, in units, within 1e10 m. Patterns, and
 * everything already placed, stay where they are in that world. Default 0. */
ELEM_API elem_result elem_set_origin(elem_context *el, double x, double y, double z);

/* The height of the world's ground along the up axis, in units. Haze lies on it, clouds hang above
 * it, and rain and lightning come down to it. Until it is set, each effect goes by its own
 * ground_height. */
ELEM_API elem_result elem_set_ground(elem_context *el, float height);
ELEM_API float elem_get_ground(const elem_context *el);

typedef struct elem_wind {
    float velocity[3]; /* mean, in units a second, up to 200 m/s; default 1 m/s toward the east */
    float gustiness;   /* 0..1, the share by which gusts vary the speed; default 0 */
} elem_wind;

ELEM_API elem_result elem_set_wind(elem_context *el, const elem_wind *wind);
ELEM_API elem_wind elem_get_wind(const elem_context *el);

/* How far the wind has carried the air by now, in units. A change of wind never makes it jump, so
 * it is state: save it with a game and set it, after the clock and the wind, on loading. */
ELEM_API elem_result elem_get_drift(elem_context *el, double drift[3]);
ELEM_API elem_result elem_set_drift(elem_context *el, const double drift[3]);

#define ELEM_MAX_WEATHER_MAP_SIZE 4096

/* The weather from above. Red is cloud cover; green is precipitation, with 255 for 25 mm/h. */
typedef struct elem_weather_map {
    const unsigned char *pixels; /* copied; a row runs west to east, and rows north to south */
    int width, height;           /* 1..ELEM_MAX_WEATHER_MAP_SIZE */
    int channels;                /* bytes a pixel, 2..4; default (0) 4 */
    float origin[3];             /* the north-west corner, in units; its height is ignored */
    float extent[2];             /* eastward and southward, in units, above 0 */
    int repeats;                 /* nonzero tiles the map; default 0: its edge goes on */
    int drifts;                  /* nonzero moves it with the wind's drift; default 0 */
} elem_weather_map;

/* NULL removes the host's map. */
ELEM_API elem_result elem_set_weather_map(elem_context *el, const elem_weather_map *map);
