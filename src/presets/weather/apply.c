/* Hands a weather to each effect, through the calls that a host would use. */
#include "presets/weather/weather.h"
#include "effects/clouds/clouds.h"
#include "world/internal.h"
#include "effects/fog/fog.h"
#include "effects/ground/ground.h"
#include "effects/lightning/lightning.h"
#include "effects/precipitation/precipitation.h"
#include "effects/sky/sky.h"

#ifndef ELEM__NO_SKY
static elem_result elem__weather_to_sky(void *effect, const elem_weather *weather) {
    static const double dust[3] = {1, 0.9, 0.74};
    elem_sky_params params = elem_sky_get_params((elem_sky *)effect);
    params.aerosol_depth = weather->aerosol_depth;
    for (int i = 0; i < 3; i++)
        params.aerosol_color[i] = (float)elem__mix(1, dust[i], weather->dust);
    return elem_sky_update((elem_sky *)effect, &params);
}
#endif

#ifndef ELEM__NO_FOG
static elem_result elem__weather_to_fog(void *effect, const elem_weather *weather) {
    static const double dust[3] = {0.86, 0.69, 0.46};
    elem_fog_params params = elem_fog_get_params((elem_fog *)effect), usual = elem_fog_defaults();
    params.visibility = weather->visibility;
    params.scale_height = weather->haze_height;
    params.wisps = weather->haze_wisps;
    params.cloud_base = weather->cloud_base;
    params.rain = weather->rain;
    params.snow = weather->snow;
    for (int i = 0; i < 3; i++)
        params.albedo[i] = (float)elem__mix(usual.albedo[i], dust[i], weather->dust);
    return elem_fog_update((elem_fog *)effect, &params);
}
#endif

#ifndef ELEM__NO_CLOUDS
static elem_result elem__weather_to_clouds(void *effect, const elem_weather *weather) {
    elem_clouds_params params = elem_clouds_get_params((elem_clouds *)effect);
    params.cover = weather->cloud_cover;
    params.precipitation = weather->rain + weather->snow;
    params.base_height = weather->cloud_base;
    params.thickness = weather->cloud_thickness;
    params.darkness = weather->cloud_darkness;
    return elem_clouds_update((elem_clouds *)effect, &params);
}
#endif

#ifndef ELEM__NO_PRECIPITATION
static elem_result elem__weather_to_precipitation(void *effect, const elem_weather *weather) {
    elem_precipitation_params params = elem_precipitation_get_params((elem_precipitation *)effect);
    params.rain = weather->rain;
    params.snow = weather->snow;
    params.dust = weather->dust;
    params.cloud_base = weather->cloud_base;
    return elem_precipitation_update((elem_precipitation *)effect, &params);
}
#endif

#ifndef ELEM__NO_GROUND
static elem_result elem__weather_to_ground(void *effect, const elem_weather *weather) {
    elem_ground_params params = elem_ground_get_params((elem_ground *)effect);
    params.wetness = weather->wetness;
    params.puddles = weather->puddles;
    params.rain = weather->rain;
    params.snow = weather->snow_cover;
    params.dust = weather->dust_cover;
    return elem_ground_update((elem_ground *)effect, &params);
}
#endif

#ifndef ELEM__NO_LIGHTNING
static elem_result elem__weather_to_lightning(void *effect, const elem_weather *weather) {
    elem_lightning_params params = elem_lightning_get_params((elem_lightning *)effect);
    params.rate = weather->lightning;
    params.base_height = weather->cloud_base;
    return elem_lightning_update((elem_lightning *)effect, &params);
}
#endif

/* A calm has no direction to keep: the wind then starts toward the east. */
static elem_result elem__weather_to_wind(elem_context *el, const elem_weather *weather) {
    elem_wind wind = elem_get_wind(el);
    double speed = elem__length(el->wind.velocity);
    elem__vec direction = speed > 0 ? elem__normalize(el->wind.velocity) : elem__v(1, 0, 0);
    /* The tolerance is for the rounding of the last call. */
    int same_speed = fabs(speed - weather->wind_speed) <= 1e-6 * speed;
    if (same_speed && wind.gustiness == weather->gustiness)
        return ELEM_OK;
    elem__store(wind.velocity,
                elem__vector_out(&el->axes, elem__scale(direction, weather->wind_speed)));
    wind.gustiness = weather->gustiness;
    return elem_set_wind(el, &wind);
}

static elem_result elem__weather_apply(elem_context *el, const elem_weather *weather) {
    static const elem__field fields[] = {ELEM__FIELD(elem_weather, visibility, 0.1, 1e9),
                                         ELEM__FIELD(elem_weather, rain, 0, 500),
                                         ELEM__FIELD(elem_weather, snow, 0, 500),
                                         ELEM__FIELD(elem_weather, wind_speed, 0, 199),
                                         ELEM__FIELD(elem_weather, cloud_cover, 0, 1),
                                         ELEM__FIELD(elem_weather, cloud_base, 1, 2e4),
                                         ELEM__FIELD(elem_weather, cloud_thickness, 100, 1e4),
                                         ELEM__FIELD(elem_weather, cloud_darkness, 0, 1),
                                         ELEM__FIELD(elem_weather, gustiness, 0, 1),
                                         ELEM__FIELD(elem_weather, haze_height, 0.1, 1e6),
                                         ELEM__FIELD(elem_weather, haze_wisps, 0, 1),
                                         ELEM__FIELD(elem_weather, aerosol_depth, 0, 10),
                                         ELEM__FIELD(elem_weather, dust, 0, 1),
                                         ELEM__FIELD(elem_weather, lightning, 0, 30),
                                         ELEM__FIELD(elem_weather, wetness, 0, 1),
                                         ELEM__FIELD(elem_weather, puddles, 0, 1),
                                         ELEM__FIELD(elem_weather, snow_cover, 0, 1),
                                         ELEM__FIELD(elem_weather, dust_cover, 0, 1)};
    static const struct {
        const char *name;
        elem_result (*give)(void *effect, const elem_weather *weather);
    } takers[] = {
#ifndef ELEM__NO_SKY
        {"sky", elem__weather_to_sky},
#endif
#ifndef ELEM__NO_FOG
        {"fog", elem__weather_to_fog},
#endif
#ifndef ELEM__NO_CLOUDS
        {"clouds", elem__weather_to_clouds},
#endif
#ifndef ELEM__NO_PRECIPITATION
        {"precipitation", elem__weather_to_precipitation},
#endif
#ifndef ELEM__NO_GROUND
        {"ground", elem__weather_to_ground},
#endif
#ifndef ELEM__NO_LIGHTNING
        {"lightning", elem__weather_to_lightning},
#endif
        {NULL, NULL}};
    ELEM__TRY(
        elem__check_fields(&el->env, "weather", ELEM__ALONE, weather, fields, ELEM__COUNT(fields)));
    for (elem__effect *effect = el->world->effects; effect; effect = effect->next)
        for (size_t i = 0; takers[i].name; i++)
            if (!strcmp(effect->type->name, takers[i].name))
                ELEM__TRY(takers[i].give(effect, weather));
    return elem__weather_to_wind(el, weather);
}

ELEM_API elem_result elem_weather_apply(elem_context *el, const elem_weather *weather) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__weather_apply(el, weather));
}
