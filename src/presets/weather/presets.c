#include "presets/weather/weather.h"
#include "base/maths.h"

typedef struct elem__weather_preset {
    const char *name;
    elem_weather weather;
} elem__weather_preset;

/* clang-format off */
static const elem__weather_preset elem__weather_presets[ELEM_WEATHER_KINDS] = {
    /*                  sight  rain  snow wind  cover  base thick   dark  gusts  haze wisps aerosol dust bolts    wet puddles  snow   dust */
    {"clear",         {40000,    0,    0,   3, 0.05f, 1200,  700,     0,  0.2f, 1200,    0,  0.05f,   0,    0,     0,      0,    0,     0}},
    {"partly cloudy", {30000,    0,    0,   4,  0.4f, 1200, 1200,     0, 0.25f, 1200,    0,  0.07f,   0,    0,     0,      0,    0,     0}},
    {"overcast",      {20000,    0,    0,   5, 0.95f, 1000,  750, 0.05f, 0.25f,  900,    0,   0.1f,   0,    0,     0,      0,    0,     0}},
    {"fog",           {  300,    0,    0,   1,  0.6f,  800,  500,     0,  0.1f,  200, 0.8f,  0.55f,   0,    0,  0.3f,      0,    0,     0}},
    {"drizzle",       { 5000, 0.5f,    0,   4, 0.95f,  600,  700, 0.05f,  0.2f,  900,    0,  0.15f,   0,    0, 0.85f,  0.03f,    0,     0}},
    {"rain",          { 3000,    4,    0,   7,     1,  500, 1200, 0.28f,  0.3f,  300,    0,  0.15f,   0,    0,     1,  0.25f,    0,     0}},
    {"thunderstorm",  { 1500,   25,    0,  14,     1,  350, 3000, 0.95f,  0.5f,  150,    0,  0.15f,   0,   12,     1,   0.4f,    0,     0}},
    {"snow",          { 1500,    0, 1.5f,   4,     1,  600,  450,     0,  0.3f,  700,    0,  0.15f,   0,    0,     0,      0, 0.9f,     0}},
    {"blizzard",      {  200,    0,    4,  18,     1,  300,  450,     0,  0.5f,  400, 0.8f,  0.15f,   0,    0,     0,      0,    1,     0}},
    {"dust storm",    {  800,    0,    0,  16,  0.3f, 1500,  700,     0,  0.5f,  700,    1,   1.5f,   1,    0,     0,      0,    0, 0.55f}}};
/* clang-format on */

ELEM_API elem_weather elem_weather_preset(elem_weather_kind kind) {
    return elem__weather_presets[elem_weather_name(kind) ? kind : ELEM_WEATHER_CLEAR].weather;
}

ELEM_API const char *elem_weather_name(elem_weather_kind kind) {
    return (unsigned)kind < ELEM_WEATHER_KINDS ? elem__weather_presets[kind].name : NULL;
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

ELEM_API elem_weather elem_weather_blend(const elem_weather *from, const elem_weather *to,
                                         float share) {
    const elem_weather *clear = &elem__weather_presets[ELEM_WEATHER_CLEAR].weather;
    const elem_weather *a = from ? from : clear, *b = to ? to : clear;
    double t = share < 0 ? 0 : share > 1 ? 1 : share; /* a NaN goes on, for apply to refuse */
    elem_weather mix = {elem__weather_geometric(a->visibility, b->visibility, t),
                        elem__weather_rate(a->rain, b->rain, t),
                        elem__weather_rate(a->snow, b->snow, t),
                        elem__weather_linear(a->wind_speed, b->wind_speed, t),
                        elem__weather_linear(a->cloud_cover, b->cloud_cover, t),
                        elem__weather_linear(a->cloud_base, b->cloud_base, t),
                        elem__weather_geometric(a->cloud_thickness, b->cloud_thickness, t),
                        elem__weather_linear(a->cloud_darkness, b->cloud_darkness, t),
                        elem__weather_linear(a->gustiness, b->gustiness, t),
                        elem__weather_geometric(a->haze_height, b->haze_height, t),
                        elem__weather_linear(a->haze_wisps, b->haze_wisps, t),
                        elem__weather_rate(a->aerosol_depth, b->aerosol_depth, t),
                        elem__weather_linear(a->dust, b->dust, t),
                        elem__weather_rate(a->lightning, b->lightning, t),
                        elem__weather_linear(a->wetness, b->wetness, t),
                        elem__weather_rate(a->puddles, b->puddles, t),
                        elem__weather_linear(a->snow_cover, b->snow_cover, t),
                        elem__weather_linear(a->dust_cover, b->dust_cover, t)};
    return mix;
}
