#include "presets/weather/weather.h"
#include "world/context.h"

static const char *const elem__weather_names[ELEM_WEATHER_KINDS] = {
    "clear", "partly cloudy", "overcast", "fog",      "drizzle",
    "rain",  "thunderstorm",  "snow",     "blizzard", "dust storm"};

/* A field of elem_weather, and its value in each preset. */
typedef struct elem__weather_row {
    size_t offset;
    float values[ELEM_WEATHER_KINDS];
} elem__weather_row;

/* clang-format off */
#define ELEM__ROW(field, ...) {offsetof(elem_weather, field), {__VA_ARGS__}}
static const elem__weather_row elem__weather_rows[] = {
    /*                          clear  partly  overcast    fog  drizzle   rain  thunder   snow  blizzard   dust */
    ELEM__ROW(visibility,       40000,  30000,    20000,   300,    5000,  3000,    1500,  1500,      200,   800),
    ELEM__ROW(rain,                 0,      0,        0,     0,    0.5f,     4,      25,     0,        0,     0),
    ELEM__ROW(snow,                 0,      0,        0,     0,       0,     0,       0,  1.5f,        4,     0),
    ELEM__ROW(wind_speed,           3,      4,        5,     1,       4,     7,      14,     4,       18,    16),
    ELEM__ROW(cloud_cover,      0.05f,   0.4f,    0.95f,  0.6f,   0.95f,     1,       1,     1,        1,  0.3f),
    ELEM__ROW(cloud_base,        1200,   1200,     1000,   800,     600,   500,     350,   600,      300,  1500),
    ELEM__ROW(cloud_thickness,    700,   1200,      750,   500,     700,  1200,    3000,   450,      450,   700),
    ELEM__ROW(cloud_darkness,       0,      0,    0.05f,     0,   0.05f, 0.28f,   0.95f,     0,        0,     0),
    ELEM__ROW(gustiness,         0.2f,  0.25f,    0.25f,  0.1f,    0.2f,  0.3f,    0.5f,  0.3f,     0.5f,  0.5f),
    ELEM__ROW(haze_height,       1200,   1200,      900,   200,     900,   300,     150,   700,      400,   700),
    ELEM__ROW(haze_wisps,           0,      0,        0,  0.8f,       0,     0,       0,     0,     0.8f,     1),
    ELEM__ROW(aerosol_depth,    0.05f,  0.07f,     0.1f, 0.55f,   0.15f, 0.15f,   0.15f, 0.15f,    0.15f,  1.5f),
    ELEM__ROW(dust,                 0,      0,        0,     0,       0,     0,       0,     0,        0,     1),
    ELEM__ROW(lightning,            0,      0,        0,     0,       0,     0,      12,     0,        0,     0),
    ELEM__ROW(wetness,              0,      0,        0,  0.3f,   0.85f,     1,       1,     0,        0,     0),
    ELEM__ROW(puddles,              0,      0,        0,     0,   0.03f, 0.25f,    0.4f,     0,        0,     0),
    ELEM__ROW(snow_cover,           0,      0,        0,     0,       0,     0,       0,  0.9f,        1,     0),
    ELEM__ROW(dust_cover,           0,      0,        0,     0,       0,     0,       0,     0,        0, 0.55f),
    ELEM__ROW(cloud_stratus,        0,      0,     0.6f,  0.8f,       1,  0.5f,       0,  0.8f,     0.6f,     0),
    ELEM__ROW(cloud_towering,       0,      0,        0,     0,       0,     0,       1,     0,        0,     0),
    ELEM__ROW(middle_cloud,         0,      0,     0.3f,     0,    0.3f,  0.5f,       0,  0.3f,     0.5f,     0),
    ELEM__ROW(high_cloud,       0.12f,  0.25f,     0.3f,     0,    0.3f,  0.4f,    0.3f,  0.3f,     0.3f,     0),
    ELEM__ROW(temperature,         20,     18,       14,     8,      11,    12,      21,    -3,      -12,    32),
    ELEM__ROW(snow_depth,           0,      0,        0,     0,       0,     0,       0, 0.08f,     0.3f,     0),
    ELEM__ROW(drought,              0,      0,        0,     0,       0,     0,       0,     0,        0,     1),
};
#undef ELEM__ROW
/* clang-format on */

ELEM_API elem_weather elem_weather_preset(elem_weather_kind kind) {
    int column = elem_weather_name(kind) ? (int)kind : (int)ELEM_WEATHER_CLEAR;
    elem_weather weather;
    memset(&weather, 0, sizeof weather);
    for (size_t i = 0; i < ELEM__COUNT(elem__weather_rows); i++)
        memcpy((char *)&weather + elem__weather_rows[i].offset,
               &elem__weather_rows[i].values[column], sizeof(float));
    return weather;
}

ELEM_API const char *elem_weather_name(elem_weather_kind kind) {
    return (unsigned)kind < ELEM_WEATHER_KINDS ? elem__weather_names[kind] : NULL;
}

static float elem__weather_linear(double a, double b, double t) {
    return (float)(a * (1 - t) + b * t);
}

static float elem__weather_geometric(double a, double b, double t) {
    return (float)(pow(a, 1 - t) * pow(b, t));
}

/* A little rain already shows a lot, so rates are mixed as their cube roots. */
static float elem__weather_rate(double a, double b, double t) {
    return (float)pow(cbrt(a) * (1 - t) + cbrt(b) * t, 3);
}

/* No line is one above every mountain. */
static float elem__weather_snow_line(double a, double b, double t) {
    if (a * (1 - t) + b * t == 0)
        return 0;
    return elem__weather_linear(a > 0 ? a : 9000, b > 0 ? b : 9000, t);
}

ELEM_API elem_weather elem_weather_blend(const elem_weather *from, const elem_weather *to,
                                         float share) {
    const elem_weather clear = elem_weather_preset(ELEM_WEATHER_CLEAR);
    const elem_weather *a = from ? from : &clear, *b = to ? to : &clear;
    double t = share < 0 ? 0 : share > 1 ? 1 : share; /* a NaN goes on, for apply to refuse */
    elem_weather mix;
    mix.visibility = elem__weather_geometric(a->visibility, b->visibility, t);
    mix.rain = elem__weather_rate(a->rain, b->rain, t);
    mix.snow = elem__weather_rate(a->snow, b->snow, t);
    mix.wind_speed = elem__weather_linear(a->wind_speed, b->wind_speed, t);
    mix.cloud_cover = elem__weather_linear(a->cloud_cover, b->cloud_cover, t);
    mix.cloud_base = elem__weather_linear(a->cloud_base, b->cloud_base, t);
    mix.cloud_thickness = elem__weather_geometric(a->cloud_thickness, b->cloud_thickness, t);
    mix.cloud_darkness = elem__weather_linear(a->cloud_darkness, b->cloud_darkness, t);
    mix.gustiness = elem__weather_linear(a->gustiness, b->gustiness, t);
    mix.haze_height = elem__weather_geometric(a->haze_height, b->haze_height, t);
    mix.haze_wisps = elem__weather_linear(a->haze_wisps, b->haze_wisps, t);
    mix.aerosol_depth = elem__weather_rate(a->aerosol_depth, b->aerosol_depth, t);
    mix.dust = elem__weather_linear(a->dust, b->dust, t);
    mix.lightning = elem__weather_rate(a->lightning, b->lightning, t);
    mix.wetness = elem__weather_linear(a->wetness, b->wetness, t);
    mix.puddles = elem__weather_rate(a->puddles, b->puddles, t);
    mix.snow_cover = elem__weather_linear(a->snow_cover, b->snow_cover, t);
    mix.dust_cover = elem__weather_linear(a->dust_cover, b->dust_cover, t);
    mix.cloud_stratus = elem__weather_linear(a->cloud_stratus, b->cloud_stratus, t);
    mix.cloud_towering = elem__weather_linear(a->cloud_towering, b->cloud_towering, t);
    mix.middle_cloud = elem__weather_linear(a->middle_cloud, b->middle_cloud, t);
    mix.high_cloud = elem__weather_linear(a->high_cloud, b->high_cloud, t);
    mix.temperature = elem__weather_linear(a->temperature, b->temperature, t);
    for (int i = 0; i < 2; i++)
        mix.wind_toward[i] = elem__weather_linear(a->wind_toward[i], b->wind_toward[i], t);
    mix.snow_depth = elem__weather_linear(a->snow_depth, b->snow_depth, t);
    mix.snow_line = elem__weather_snow_line(a->snow_line, b->snow_line, t);
    mix.melt = elem__weather_linear(a->melt, b->melt, t);
    mix.ice = elem__weather_linear(a->ice, b->ice, t);
    mix.drought = elem__weather_linear(a->drought, b->drought, t);
    mix.withering = elem__weather_linear(a->withering, b->withering, t);
    return mix;
}
