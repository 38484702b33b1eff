/* Hands a weather to each effect, through the calls that a host would use. */
#include "presets/weather/weather.h"
#include "effects/clouds/clouds.h"
#include "effects/fog/fog.h"
#include "effects/ground/ground.h"
#include "effects/lightning/lightning.h"
#include "effects/precipitation/precipitation.h"
#include "effects/sky/sky.h"
#include "effects/terrain/terrain.h"
#include "effects/water/water.h"
#include "world/context.h"

typedef struct elem__weather_before {
    double cloud_base;
    elem_sky_params sky;
    elem_fog_params fog;
    elem_clouds_params clouds;
    elem_precipitation_params precipitation;
    elem_ground_params ground;
    elem_lightning_params lightning;
    elem_water_params water;
    elem_terrain_params terrain;
    elem__season season;
} elem__weather_before;

/* Saves what it changes in `before`. With no weather, it puts that back. */
typedef elem_result (*elem__weather_step)(elem_context *el, const elem_weather *weather,
                                          elem__weather_before *before);

static elem_result elem__weather_to_world(elem_context *el, const elem_weather *weather,
                                          elem__weather_before *before) {
    if (weather)
        before->cloud_base = el->cloud_base;
    double cloud_base = weather ? weather->cloud_base : before->cloud_base;
    if (cloud_base != el->cloud_base)
        elem__changed(el);
    el->cloud_base = cloud_base;
    if (weather) {
        before->season = el->season;
        el->season.warmer = weather->temperature - 15.0;
    } else {
        el->season = before->season;
    }
    return ELEM_OK;
}

#ifndef ELEM__NO_SKY
static elem_result elem__weather_to_sky(elem_context *el, const elem_weather *weather,
                                        elem__weather_before *before) {
    static const double dust[3] = {1, 0.9, 0.74};
    elem_sky *sky = elem_get_sky(el);
    if (!sky || !weather)
        return sky ? elem_sky_update(sky, &before->sky) : ELEM_OK;
    elem_sky_params params = before->sky = elem_sky_get_params(sky);
    params.aerosol_depth = weather->aerosol_depth;
    for (int i = 0; i < 3; i++)
        params.aerosol_color[i] = (float)elem__mix(1, dust[i], weather->dust);
    return elem_sky_update(sky, &params);
}
#endif

#ifndef ELEM__NO_FOG
static elem_result elem__weather_to_fog(elem_context *el, const elem_weather *weather,
                                        elem__weather_before *before) {
    static const double dust[3] = {0.95, 0.89, 0.77};
    elem_fog *fog = elem_get_fog(el);
    if (!fog || !weather)
        return fog ? elem_fog_update(fog, &before->fog) : ELEM_OK;
    elem_fog_params params = before->fog = elem_fog_get_params(fog);
    elem_fog_params usual = elem_fog_defaults();
    params.visibility = weather->visibility;
    params.scale_height = weather->haze_height;
    params.wisps = weather->haze_wisps;
    params.cloud_base = 0; /* the world's */
    params.rain = weather->rain;
    params.snow = weather->snow;
    for (int i = 0; i < 3; i++)
        params.albedo[i] = (float)elem__mix(usual.albedo[i], dust[i], weather->dust);
    return elem_fog_update(fog, &params);
}
#endif

#ifndef ELEM__NO_CLOUDS
static elem_result elem__weather_to_clouds(elem_context *el, const elem_weather *weather,
                                           elem__weather_before *before) {
    elem_clouds *clouds = elem_get_clouds(el);
    if (!clouds || !weather)
        return clouds ? elem_clouds_update(clouds, &before->clouds) : ELEM_OK;
    elem_clouds_params params = before->clouds = elem_clouds_get_params(clouds);
    params.cover = weather->cloud_cover;
    params.precipitation = weather->rain + weather->snow;
    params.base_height = weather->cloud_base;
    params.thickness = weather->cloud_thickness;
    params.darkness = weather->cloud_darkness;
    params.stratus = weather->cloud_stratus;
    params.towering = weather->cloud_towering;
    params.layers[0].cover = weather->middle_cloud;
    params.layers[1].cover = weather->high_cloud;
    return elem_clouds_update(clouds, &params);
}
#endif

#ifndef ELEM__NO_PRECIPITATION
static elem_result elem__weather_to_precipitation(elem_context *el, const elem_weather *weather,
                                                  elem__weather_before *before) {
    elem_precipitation *precipitation = elem_get_precipitation(el);
    if (!precipitation || !weather)
        return precipitation ? elem_precipitation_update(precipitation, &before->precipitation)
                             : ELEM_OK;
    elem_precipitation_params params = before->precipitation =
        elem_precipitation_get_params(precipitation);
    params.rain = weather->rain;
    params.snow = weather->snow;
    params.dust = weather->dust;
    params.snow_height = (float)fmax((weather->temperature + 1) / ELEM__LAPSE_RATE, 0);
    params.cloud_base = 0; /* the world's */
    return elem_precipitation_update(precipitation, &params);
}
#endif

#ifndef ELEM__NO_GROUND
/* The sky's pole stands as high as the latitude. The sun favours no slope at the equator. */
static float elem__weather_shade(elem_context *el, float otherwise) {
#ifndef ELEM__NO_SKY
    if (elem_get_sky(el)) {
        elem_sky_params sky = elem_sky_get_params(elem_get_sky(el));
        return (float)elem__clamp(2 * elem__normalize(elem__load(sky.star_pole)).y, -1, 1);
    }
#endif
    (void)el;
    return otherwise;
}

static elem_result elem__weather_to_ground(elem_context *el, const elem_weather *weather,
                                           elem__weather_before *before) {
    elem_ground *ground = elem_get_ground_effect(el);
    if (!ground || !weather)
        return ground ? elem_ground_update(ground, &before->ground) : ELEM_OK;
    elem_ground_params params = before->ground = elem_ground_get_params(ground);
    params.wetness = weather->wetness;
    params.puddles = weather->puddles;
    params.rain = weather->rain;
    params.snow = weather->snow_cover;
    params.dust = weather->dust_cover;
    params.snow_depth = weather->snow_depth;
    params.snow_line = weather->snow_line;
    params.snowfall = weather->snow;
    params.shady_side = elem__weather_shade(el, params.shady_side);
    return elem_ground_update(ground, &params);
}
#endif

#ifndef ELEM__NO_LIGHTNING
static elem_result elem__weather_to_lightning(elem_context *el, const elem_weather *weather,
                                              elem__weather_before *before) {
    elem_lightning *lightning = elem_get_lightning(el);
    if (!lightning || !weather)
        return lightning ? elem_lightning_update(lightning, &before->lightning) : ELEM_OK;
    elem_lightning_params params = before->lightning = elem_lightning_get_params(lightning);
    params.rate = weather->lightning;
    params.base_height = 0; /* the world's */
    return elem_lightning_update(lightning, &params);
}
#endif

/* The host's own value of a parameter that now reads `value`. */
ELEM__PRIVATE float elem__overlaid_own(elem__overlaid *overlaid, float value) {
    if (value != overlaid->written)
        overlaid->own = value;
    return overlaid->own;
}

#ifndef ELEM__NO_TERRAIN
static elem_result elem__weather_to_terrain(elem_context *el, const elem_weather *weather,
                                            elem__weather_before *before) {
    elem_terrain *terrain = elem_get_terrain(el);
    if (!terrain || !weather)
        return terrain ? elem_terrain_update(terrain, &before->terrain) : ELEM_OK;
    elem_terrain_params params = before->terrain = elem_terrain_get_params(terrain);
    float own = elem__overlaid_own(&el->season.dryness, params.dryness);
    params.dryness = el->season.dryness.written = (float)elem__mix(own, 1, weather->withering);
    return elem_terrain_update(terrain, &params);
}
#endif

#ifndef ELEM__NO_WATER
static elem_result elem__weather_to_water(elem_context *el, const elem_weather *weather,
                                          elem__weather_before *before) {
    elem_water *water = elem_get_water(el);
    if (!water || !weather)
        return water ? elem_water_update(water, &before->water) : ELEM_OK;
    elem_water_params params = before->water = elem_water_get_params(water);
    elem__season *season = &el->season;
    float ice = elem__overlaid_own(&season->ice, params.ice);
    float melt = elem__overlaid_own(&season->melt, params.melt);
    float height = elem__overlaid_own(&season->melt_height, params.melt_height);
    if (weather->melt > melt) { /* with no line, snow lies at every height */
        double line = elem_get_ground(el) + weather->snow_line / el->axes.meters;
        height =
            (float)elem__clamp(weather->snow_line > 0 ? line : -ELEM__FAR, -ELEM__FAR, ELEM__FAR);
    }
    params.rain = weather->rain;
    params.ice = season->ice.written = (float)fmax(ice, weather->ice);
    params.melt = season->melt.written = (float)fmax(melt, weather->melt);
    params.melt_height = season->melt_height.written = height;
    return elem_water_update(water, &params);
}
#endif

/* A calm has no direction to keep: the wind then starts toward the east. */
static elem_result elem__weather_to_wind(elem_context *el, const elem_weather *weather) {
    elem_wind wind = elem_get_wind(el);
    double speed = elem__length(el->wind.velocity);
    elem__vec direction = speed > 0 ? elem__normalize(el->wind.velocity) : elem__v(1, 0, 0);
    elem__vec toward = elem__v(weather->wind_toward[0], 0, weather->wind_toward[1]);
    if (elem__length(toward) > 0)
        direction = elem__normalize(toward);
    /* The tolerance is for the rounding of the last call. */
    elem__vec change = elem__sub(elem__scale(direction, weather->wind_speed), el->wind.velocity);
    if (elem__length(change) <= 1e-6 * speed && wind.gustiness == weather->gustiness)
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
                                         ELEM__FIELD(elem_weather, dust_cover, 0, 1),
                                         ELEM__FIELD(elem_weather, cloud_stratus, 0, 1),
                                         ELEM__FIELD(elem_weather, cloud_towering, 0, 1),
                                         ELEM__FIELD(elem_weather, middle_cloud, 0, 1),
                                         ELEM__FIELD(elem_weather, high_cloud, 0, 1),
                                         ELEM__FIELD(elem_weather, temperature, -120, 90),
                                         ELEM__FIELD(elem_weather, wind_toward, -1, 1),
                                         ELEM__FIELD(elem_weather, snow_depth, 0, 10),
                                         ELEM__FIELD(elem_weather, snow_line, 0, 1e5),
                                         ELEM__FIELD(elem_weather, melt, 0, 100),
                                         ELEM__FIELD(elem_weather, ice, 0, 1),
                                         ELEM__FIELD(elem_weather, drought, 0, 1),
                                         ELEM__FIELD(elem_weather, withering, 0, 1)};
    static const elem__weather_step steps[] = {
        elem__weather_to_world,
#ifndef ELEM__NO_SKY
        elem__weather_to_sky,
#endif
#ifndef ELEM__NO_FOG
        elem__weather_to_fog,
#endif
#ifndef ELEM__NO_CLOUDS
        elem__weather_to_clouds,
#endif
#ifndef ELEM__NO_PRECIPITATION
        elem__weather_to_precipitation,
#endif
#ifndef ELEM__NO_GROUND
        elem__weather_to_ground,
#endif
#ifndef ELEM__NO_LIGHTNING
        elem__weather_to_lightning,
#endif
#ifndef ELEM__NO_TERRAIN
        elem__weather_to_terrain,
#endif
#ifndef ELEM__NO_WATER
        elem__weather_to_water,
#endif
    };
    ELEM__TRY(elem__check_fields(&el->env, "weather", ELEM__ALONE, weather, ELEM__TABLE(fields)));
    elem__weather_before before;
    memset(&before, 0, sizeof before);
    elem_result result = ELEM_OK;
    size_t done = 0;
    while (done < ELEM__COUNT(steps) && (result = steps[done](el, weather, &before)) == ELEM_OK)
        done++;
    if (result == ELEM_OK)
        result = elem__weather_to_wind(el, weather);
    while (result != ELEM_OK && done > 0)
        steps[--done](el, NULL, &before);
    return result;
}

ELEM_API elem_result elem_weather_apply(elem_context *el, const elem_weather *weather) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__weather_apply(el, weather));
}
