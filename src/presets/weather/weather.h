#pragma once
#include "frame/api.h"

/* One setting for the wind and for whichever of sky, fog, clouds, precipitation, ground and
 * lightning the context has. It is plain data: take a preset, blend two, or change any field.
 *
 *   elem_weather fair = elem_weather_preset(ELEM_WEATHER_CLEAR);
 *   elem_weather storm = elem_weather_preset(ELEM_WEATHER_THUNDERSTORM);
 *   elem_weather now = elem_weather_blend(&fair, &storm, 0.8f);
 *   elem_weather_apply(el, &now);
 */
typedef enum elem_weather_kind {
    ELEM_WEATHER_CLEAR = 0,
    ELEM_WEATHER_PARTLY_CLOUDY,
    ELEM_WEATHER_OVERCAST,
    ELEM_WEATHER_FOG,
    ELEM_WEATHER_DRIZZLE,
    ELEM_WEATHER_RAIN,
    ELEM_WEATHER_THUNDERSTORM,
    ELEM_WEATHER_SNOW,
    ELEM_WEATHER_BLIZZARD,
    ELEM_WEATHER_DUST_STORM,
    ELEM_WEATHER_KINDS
} elem_weather_kind;

/* The defaults are a preset's. */
typedef struct elem_weather {
    float visibility;      /* metres, 0.1..1e9 */
    float rain, snow;      /* mm/h of water, 0..500 */
    float wind_speed;      /* m/s, 0..199 */
    float cloud_cover;     /* 0..1 */
    float cloud_base;      /* metres above the ground, 1..20000 */
    float cloud_thickness; /* metres, 100..10000 */
    float cloud_darkness;  /* 0..1 */
    float gustiness;       /* 0..1 */
    float haze_height;     /* the fog's scale height, in metres, 0.1..1e6 */
    float haze_wisps;      /* how far it is torn into wisps, 0..1 */
    float aerosol_depth;   /* the sky's, 0..10 */
    float dust;            /* in the air, 0..1: it blows along the ground and colours the haze */
    float lightning;       /* strikes a minute, 0..30 */
    float wetness, puddles, snow_cover, dust_cover; /* on the ground, each 0..1 */
    float cloud_stratus;  /* 0..1: the low clouds' form, from heaps to a level sheet */
    float cloud_towering; /* 0..1: how far storm towers rise out of them */
    float middle_cloud;   /* the cover of a thin layer at 4 km, 0..1 */
    float high_cloud;     /* the cover of cirrus at 9 km, 0..1 */
    float temperature;    /* of the air at the ground's height, in Celsius, -120..90 */
    float wind_toward[2]; /* eastward and southward, each -1..1; 0 leaves the direction alone */
    float snow_depth;     /* at the ground's height, in metres, 0..10 */
    float snow_line;      /* metres above the ground from which snow lies, 0..1e5; 0 for none */
    float melt;           /* of the snow above that line, in mm/h of water, 0..100 */
    float ice;            /* on still water, 0..1 */
    float drought;        /* of the soil, 0..1 */
    float withering;      /* of the grass, from cold or drought, 0..1 */
} elem_weather;

/* Clear, for a kind that is out of range. */
ELEM_API elem_weather elem_weather_preset(elem_weather_kind kind);

/* Such as "partly cloudy"; NULL for a kind that is out of range. */
ELEM_API const char *elem_weather_name(elem_weather_kind kind);

/* `from` at share 0 and below, `to` at 1 and above; NULL stands for clear. Equal steps look equal:
 * visibility changes by equal factors, and rain waits for its clouds. */
ELEM_API elem_weather elem_weather_blend(const elem_weather *from, const elem_weather *to,
                                         float share);

/* Updates the effects that exist now, or none if it fails. What the weather does not name stays as
 * the host set it: sun and moon, the ground's height, the storm's centre. So call it after your own
 * updates, or start those from the effect's _get_params. It is free when nothing changes.
 *
 * The water's ice and melt and the terrain's dryness stay the host's too: a weather only raises
 * them, and they come back when it no longer does. */
ELEM_API elem_result elem_weather_apply(elem_context *el, const elem_weather *weather);

/* What past weather has left on the ground. All zero is dry, bare and thawed. They are doubles
 * because a frame's change is too small for a float. */
typedef struct elem_weather_memory {
    double wetness, puddles, dust; /* each 0..1 */
    double snow;                   /* mm of water, 0..1e6 */
    double frost;                  /* degree-days, 0..120 */
    double thirst;                 /* mm of water that the soil lacks, 0..120 */
} elem_weather_memory;

/* Lets `seconds` (0..1e12) of this weather work on the memory, and then rewrites from it what the
 * weather says of the ground. One long step gives what many short ones do. It needs no context, and
 * reports to stderr. */
ELEM_API elem_result elem_weather_settle(elem_weather *weather, elem_weather_memory *memory,
                                         double seconds);
