/* The weather of a moment, from the falls around it and from slow noise. */
#include "presets/climate/internal.h"

enum {
    ELEM__NOISE_CLOUD = 16,
    ELEM__NOISE_CIRRUS,
    ELEM__NOISE_WIND,
    ELEM__NOISE_GUSTS,
    ELEM__NOISE_HEADING,
    ELEM__NOISE_FOG
};

/* What the falls near a moment add up to. All but the first are 0..1, and the last is -1..1. */
typedef struct elem__front {
    double rate; /* mm/h */
    double overcast, cirrus, storm, towers;
    double veer; /* the wind backs before a fall and veers behind it */
} elem__front;

/* 1 from `rise` to `fall` hours after a time, and 0 by `lead` hours before and `lag` after that. */
static double elem__hours_about(double hours, double rise, double fall, double lead, double lag) {
    return elem__smoothstep(rise - lead, rise, hours) *
           (1 - elem__smoothstep(fall, fall + lag, hours));
}

static double elem__either(double a, double b) {
    return a + b - a * b;
}

static elem__front elem__front_at(const elem__almanac *almanac, double day) {
    elem__front front;
    memset(&front, 0, sizeof front);
    for (int i = -2; i <= 2; i++) {
        elem__fall fall = elem__fall_of(almanac, floor(day / ELEM__SPELL) + i);
        if (fall.amount == 0)
            continue;
        double hours = 24 * (day - fall.middle), half = 24 * fall.half;
        double bell = fabs(hours) < half ? 0.5 + 0.5 * cos(ELEM__PI * hours / half) : 0;
        double slow = fall.thunder > 0 ? 0.3 : 1; /* a thunderstorm comes out of a fair day */
        double around = elem__hours_about(hours, -half, half, 7 * slow, 5 * slow);
        front.rate += fall.amount * bell / half;
        front.overcast = elem__either(front.overcast, around);
        front.cirrus =
            elem__either(front.cirrus, slow * elem__hours_about(hours, -half - 10, 0, 14, half));
        front.storm = elem__either(front.storm, fall.thunder * bell);
        front.towers =
            elem__either(front.towers, fall.thunder * elem__hours_about(hours, -half, half, 4, 2));
        front.veer += elem__hours_about(hours, -half, half, 12, 12) * hours / (fabs(hours) + 3);
    }
    return front;
}

/* In local solar hours, kept to what serves as a dawn in a polar night or day. */
static double elem__sunrise(double latitude_deg, double day) {
    double declination = -0.409 * cos(2 * ELEM__PI * (day + 10) / ELEM__YEAR);
    double cosine = -tan(latitude_deg * (ELEM__PI / 180.2)) * tan(declination);
    return 12 - acos(elem__clamp(cosine, -0.77, 0.87)) * 12 / ELEM__PI;
}

/* -1 at sunrise and 1 at 15:00. */
static double elem__daily_wave(double hour, double sunrise) {
    double since = elem__wrap(hour - sunrise, 24), rising = 15 - sunrise;
    return since < rising ? -cos(ELEM__PI * since / rising)
                          : cos(ELEM__PI * (since - rising) / (24 - rising));
}

static void elem__climate_clouds(const elem__almanac *almanac, double day, double wave,
                                 const elem__front *front, elem_weather *weather) {
    double damp = elem__seasonal(almanac->share, day);
    double mood = damp * 1.1 + 0.22 * elem__climate_noise(almanac, ELEM__NOISE_CLOUD, day, 0.7);
    double sheet = elem__smoothstep(0.55, 0.95, mood);
    double heaps = elem__clamp(mood * (0.85 + 0.3 * wave), 0, 0.75);
    double heavy = front->rate / (front->rate + 5);
    double cirrus = 0.12 + 0.15 * elem__climate_noise(almanac, ELEM__NOISE_CIRRUS, day, 1.1);
    weather->cloud_cover = (float)elem__either(elem__either(heaps, 0.8 * sheet), front->overcast);
    weather->cloud_base =
        (float)elem__mix(1700 - 1000 * damp + 200 * wave, 650 - 300 * heavy, front->overcast);
    weather->cloud_thickness =
        (float)(700 + 500 * heaps * (1 - front->overcast) + 900 * heavy + 1600 * front->towers);
    weather->cloud_darkness = (float)elem__either(0.5 * heavy, 0.85 * front->storm);
    weather->cloud_stratus =
        (float)(0.7 * elem__either(sheet, front->overcast) * (1 - front->towers));
    weather->cloud_towering = (float)front->towers;
    weather->middle_cloud = (float)(0.5 * front->cirrus * front->cirrus * front->cirrus);
    weather->high_cloud = (float)elem__either(elem__clamp(cirrus, 0, 1), 0.7 * front->cirrus);
    weather->lightning = (float)(12 * front->storm);
}

/* It blows from the west, but for the trades and the polar easterlies. */
static void elem__climate_wind(const elem__almanac *almanac, double day, double wave,
                               const elem__front *front, elem_weather *weather) {
    double latitude = almanac->climate->latitude_deg;
    double strength = 0.5 * elem__climate_noise(almanac, ELEM__NOISE_WIND, day, 1.3) +
                      0.2 * elem__climate_noise(almanac, ELEM__NOISE_GUSTS, day, 0.13);
    double heading = (fabs(latitude) < 25 || fabs(latitude) > 70 ? ELEM__PI : 0) +
                     0.8 * elem__climate_noise(almanac, ELEM__NOISE_HEADING, day, 2.3) +
                     (latitude < 0 ? -0.9 : 0.9) * front->veer;
    weather->wind_speed =
        (float)(exp(strength) * (2.8 + 0.6 * wave + 2 * front->overcast) + 7 * front->storm);
    weather->gustiness = (float)(0.2 + 0.05 * wave + 0.25 * front->storm);
    weather->wind_toward[0] = (float)cos(heading);
    weather->wind_toward[1] = (float)sin(heading);
}

/* Fog needs calm, damp air and the cold of dawn; dust needs drought and wind. */
static void elem__climate_air(const elem__almanac *almanac, double day, double hours_after_sunrise,
                              const elem__front *front, elem_weather *weather) {
    double damp = fmin(1.6 * elem__seasonal(almanac->share, day) + 0.6 * weather->wetness, 1);
    double luck = damp + 0.3 * elem__climate_noise(almanac, ELEM__NOISE_FOG, day, 1.7);
    double fog = elem__smoothstep(0.45, 1, luck) * elem__smoothstep(0, 0.3, damp) *
                 (1 - elem__smoothstep(1.3, 2.6, weather->wind_speed)) * (1 - front->overcast) *
                 elem__hours_about(hours_after_sunrise, -1, 0.7, 5, 2.8);
    double dry =
        weather->drought * (1 - elem__smoothstep(0, 0.35, damp)) * (1 - weather->snow_cover);
    double dust = dry * elem__smoothstep(6, 11, weather->wind_speed);
    double blown = elem__smoothstep(6, 16, weather->wind_speed);
    /* Extinction in 1/m: of haze, of what falls, and of dust. */
    double falling = 4.5e-4 * pow(weather->rain, 0.6) + 1.8e-3 * weather->snow * (1 + 1.5 * blown);
    double extinction = 3.912 / (45000 - 20000 * damp) + falling + 5e-3 * dust * dust;
    weather->visibility = (float)(3.912 / extinction * pow(fmin(extinction / 0.02, 1), fog));
    weather->haze_height = (float)(1200 * pow(0.05, fog) / (1 + 0.25 * front->rate));
    weather->haze_wisps = (float)elem__either(0.8 * fog, dust);
    weather->aerosol_depth = (float)(0.05 + 0.1 * front->overcast + 0.05 * dry + 1.3 * dust * dust);
    weather->dust = (float)dust;
    weather->dust_cover = (float)(dry * (0.15 + 0.4 * dust));
    double thaw = weather->snow_cover * elem__smoothstep(0, 3, weather->temperature);
    weather->wetness = (float)elem__either(weather->wetness, elem__either(0.3 * fog, thaw));
}

ELEM__PRIVATE elem_result elem__climate_check(elem__env *env, const elem_climate *climate) {
    static const elem__field fields[] = {ELEM__FIELD(elem_climate, max_c, -90, 60),
                                         ELEM__FIELD(elem_climate, min_c, -90, 60),
                                         ELEM__FIELD(elem_climate, precipitation_mm, 0, 1e4),
                                         ELEM__FIELD(elem_climate, wet_days, 0, 31),
                                         ELEM__FIELD(elem_climate, latitude_deg, -90, 90),
                                         ELEM__FIELD(elem_climate, longitude_deg, -360, 360)};
    ELEM__TRY(elem__check_fields(env, "climate", ELEM__ALONE, climate, ELEM__TABLE(fields)));
    for (int i = 0; i < 12; i++)
        if (climate->min_c[i] > climate->max_c[i])
            return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "climate.min_c[%d] is above max_c[%d]", i,
                              i);
    return ELEM_OK;
}

ELEM_API elem_result elem_climate_check(const elem_climate *climate) {
    elem__env env;
    elem__env_init(&env, NULL, __func__);
    return elem__climate_check(&env, climate);
}

ELEM_API elem_weather elem_climate_at(const elem_climate *climate, double unix_seconds) {
    elem_weather weather;
    elem__env env;
    memset(&weather, 0, sizeof weather);
    elem__env_init(&env, NULL, __func__);
    if (elem__climate_check(&env, climate) != ELEM_OK ||
        elem__check_number(&env, "unix_seconds", unix_seconds, -1e12, 1e12) != ELEM_OK)
        return weather;
    elem__almanac almanac;
    elem__almanac_make(&almanac, climate);
    double day = unix_seconds / 86400 + climate->longitude_deg / 360.0;
    double hour = 24 * (day - floor(day)), sunrise = elem__sunrise(climate->latitude_deg, day);
    double wave = elem__daily_wave(hour, sunrise);
    elem__front front = elem__front_at(&almanac, day);
    elem__climate_clouds(&almanac, day, wave, &front, &weather);
    elem__climate_wind(&almanac, day, wave, &front, &weather);

    /* Cloud flattens the day, against the cover that is usual in this season. */
    double usual = fmin(0.06 + 1.35 * elem__seasonal(almanac.share, day), 0.95);
    double swing =
        elem__seasonal(almanac.range, day) / 2 * (1 + 0.6 * (usual - weather.cloud_cover));
    swing = fmax(swing - 0.03 * almanac.spread, 0); /* the days' own drift widens their extremes */
    weather.temperature = (float)(elem__day_temperature(&almanac, day) + swing * wave);
    double rate = fmin(front.rate, 500), snow = elem__snow_share(weather.temperature);
    weather.rain = (float)(rate * (1 - snow));
    weather.snow = (float)(rate * snow);
    elem__climate_ground(&almanac, day, &weather);
    elem__climate_air(&almanac, day, elem__wrap(hour - sunrise + 12, 24) - 12, &front, &weather);
    return weather;
}
