/* The effects of an open sky together, through the calls that a host would use. */
#include "presets/outdoors/outdoors.h"
#include "effects/casters/casters.h"
#include "presets/climate/internal.h"
#include "world/effect.h"

enum { ELEM__OUTDOORS_PARTS = 8 };

struct elem_outdoors {
    elem__effect effect;
    void *made[ELEM__OUTDOORS_PARTS + 1]; /* what is its to destroy; the last is the casters */
    int made_count;
};

static const elem__effect_class elem__outdoors_class = ELEM__CLASS("outdoors", SINGLE);

ELEM_API elem_sky *elem_outdoors_sky(const elem_outdoors *outdoors) {
#ifndef ELEM__NO_SKY
    if (outdoors)
        return elem_get_sky(outdoors->effect.el);
#endif
    (void)outdoors;
    return NULL;
}

ELEM_API elem_air *elem_outdoors_air(const elem_outdoors *outdoors) {
#ifndef ELEM__NO_SKY
    if (outdoors)
        return elem_get_air(outdoors->effect.el);
#endif
    (void)outdoors;
    return NULL;
}

ELEM_API elem_fog *elem_outdoors_fog(const elem_outdoors *outdoors) {
#ifndef ELEM__NO_FOG
    if (outdoors)
        return elem_get_fog(outdoors->effect.el);
#endif
    (void)outdoors;
    return NULL;
}

ELEM_API elem_clouds *elem_outdoors_clouds(const elem_outdoors *outdoors) {
#ifndef ELEM__NO_CLOUDS
    if (outdoors)
        return elem_get_clouds(outdoors->effect.el);
#endif
    (void)outdoors;
    return NULL;
}

ELEM_API elem_precipitation *elem_outdoors_precipitation(const elem_outdoors *outdoors) {
#ifndef ELEM__NO_PRECIPITATION
    if (outdoors)
        return elem_get_precipitation(outdoors->effect.el);
#endif
    (void)outdoors;
    return NULL;
}

ELEM_API elem_ground *elem_outdoors_ground(const elem_outdoors *outdoors) {
#ifndef ELEM__NO_GROUND
    if (outdoors)
        return elem_get_ground_effect(outdoors->effect.el);
#endif
    (void)outdoors;
    return NULL;
}

ELEM_API elem_lightning *elem_outdoors_lightning(const elem_outdoors *outdoors) {
#ifndef ELEM__NO_LIGHTNING
    if (outdoors)
        return elem_get_lightning(outdoors->effect.el);
#endif
    (void)outdoors;
    return NULL;
}

ELEM_API elem_relight *elem_outdoors_relight(const elem_outdoors *outdoors) {
#ifndef ELEM__NO_RELIGHT
    if (outdoors)
        return elem_get_relight(outdoors->effect.el);
#endif
    (void)outdoors;
    return NULL;
}

/* Notes an effect that was just made. Returns 0 if that failed, which it has logged. */
ELEM__PRIVATE int elem__outdoors_keep(elem_outdoors *outdoors, void *effect) {
    if (effect)
        outdoors->made[outdoors->made_count++] = effect;
    return effect != NULL;
}

/* The host may have destroyed some already. */
static void elem__outdoors_release(elem_outdoors *outdoors) {
    for (elem__effect *effect = outdoors->effect.next, *next; effect; effect = next) {
        next = effect->next;
        for (int i = 0; i <= ELEM__OUTDOORS_PARTS && effect; i++)
            if (outdoors->made[i] == effect) {
                elem__effect_destroy(effect);
                effect = NULL;
            }
    }
}

#define ELEM__OUTDOORS_MAKE(name, desc) \
    (elem_outdoors_##name(outdoors) ||  \
     elem__outdoors_keep(outdoors, elem_##name##_create(el, desc)))

/* Returns 0 if one of them fails. */
static int elem__outdoors_make(elem_outdoors *outdoors, elem_quality quality) {
    elem_context *el = outdoors->effect.el;
    elem_fog_desc fog;
    elem_clouds_desc clouds;
    elem_precipitation_desc precipitation;
    elem_relight_desc relight;
    int ok = 1;
    memset(&fog, 0, sizeof fog);
    memset(&clouds, 0, sizeof clouds);
    memset(&precipitation, 0, sizeof precipitation);
    memset(&relight, 0, sizeof relight);
    fog.quality = clouds.quality = precipitation.quality = relight.quality = quality;
    (void)el;
#ifndef ELEM__NO_SKY
    ok = ELEM__OUTDOORS_MAKE(sky, NULL) && ELEM__OUTDOORS_MAKE(air, NULL);
#endif
#ifndef ELEM__NO_FOG
    ok = ok && ELEM__OUTDOORS_MAKE(fog, &fog);
#endif
#ifndef ELEM__NO_CLOUDS
    ok = ok && ELEM__OUTDOORS_MAKE(clouds, &clouds);
#endif
#ifndef ELEM__NO_PRECIPITATION
    ok = ok && ELEM__OUTDOORS_MAKE(precipitation, &precipitation);
#endif
#ifndef ELEM__NO_GROUND
    ok = ok && ELEM__OUTDOORS_MAKE(ground, NULL);
#endif
#ifndef ELEM__NO_LIGHTNING
    ok = ok && ELEM__OUTDOORS_MAKE(lightning, NULL);
#endif
#ifndef ELEM__NO_RELIGHT
    ok = ok && ELEM__OUTDOORS_MAKE(relight, &relight);
#endif
    return ok;
}
#undef ELEM__OUTDOORS_MAKE

static elem_result elem__outdoors_weather(elem_context *el, const elem_weather *weather) {
    if (weather)
        return elem_weather_apply(el, weather);
    elem_weather cloudy = elem_weather_preset(ELEM_WEATHER_PARTLY_CLOUDY);
    elem_weather fair = elem_weather_blend(NULL, &cloudy, 0.6f);
    return elem_weather_apply(el, &fair);
}

static elem_result elem__outdoors_init(elem__effect *effect, const void *given) {
    const elem_outdoors_desc *desc = (const elem_outdoors_desc *)given;
    elem_outdoors *outdoors = (elem_outdoors *)effect;
    elem_quality quality = desc ? desc->quality : ELEM_QUALITY_MEDIUM;
    ELEM__TRY(elem__effect_quality(effect, quality));
    elem_result result = elem__outdoors_make(outdoors, quality)
                             ? elem__outdoors_weather(effect->el, NULL)
                             : ELEM_ERROR_MEMORY;
    if (result != ELEM_OK)
        elem__outdoors_release(outdoors);
    return result;
}

ELEM_API elem_outdoors *elem_outdoors_create(elem_context *el, const elem_outdoors_desc *desc) {
    return (elem_outdoors *)elem__effect_create(el, __func__, &elem__outdoors_class,
                                                sizeof(elem_outdoors), elem__outdoors_init, desc);
}

static elem_result elem__outdoors_update(elem_outdoors *outdoors, double hour,
                                         const elem_weather *weather) {
    elem_context *el = outdoors->effect.el;
    ELEM__TRY(elem__check_number(&el->env, "hour", hour, -1e12, 1e12));
    ELEM__TRY(elem__outdoors_weather(el, weather));
#ifndef ELEM__NO_SKY
    if (elem_get_sky(el)) {
        elem_sky_params params = elem_sky_get_params(elem_get_sky(el));
        ELEM__TRY(elem_sky_at_hour(&params, hour));
        return elem_sky_update(elem_get_sky(el), &params);
    }
#endif
    return ELEM_OK;
}

ELEM_API elem_result elem_outdoors_update(elem_outdoors *outdoors, double hour,
                                          const elem_weather *weather) {
    ELEM__REQUIRE(outdoors);
    elem__enter(outdoors->effect.el, __func__);
    return elem__leave(outdoors->effect.el, elem__outdoors_update(outdoors, hour, weather));
}

#ifndef ELEM__NO_CLIMATE
/* The sky comes first, since the weather takes the shady side of hills from it. */
static elem_result elem__outdoors_climate(elem_context *el, const elem_climate *climate,
                                          double seconds) {
    ELEM__TRY(elem__climate_check(&el->env, climate));
    ELEM__TRY(elem__check_number(&el->env, "unix_seconds", seconds, -1e12, 1e12));
#ifndef ELEM__NO_SKY
    if (elem_get_sky(el)) {
        elem_sky_params params = elem_sky_get_params(elem_get_sky(el));
        ELEM__TRY(elem_sky_at(&params, seconds, climate->latitude_deg, climate->longitude_deg));
        ELEM__TRY(elem_sky_update(elem_get_sky(el), &params));
    }
#endif
    elem_weather weather = elem_climate_at(climate, seconds);
    return elem_weather_apply(el, &weather);
}
#else
static elem_result elem__outdoors_climate(elem_context *el, const elem_climate *climate,
                                          double seconds) {
    (void)climate;
    (void)seconds;
    return ELEM__FAIL(&el->env, ELEM_ERROR_UNSUPPORTED, "an ELEMENTS_ switch left the climate out");
}
#endif

ELEM_API elem_result elem_outdoors_update_climate(elem_outdoors *outdoors,
                                                  const elem_climate *climate,
                                                  double unix_seconds) {
    ELEM__REQUIRE(outdoors);
    elem_context *el = outdoors->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__outdoors_climate(el, climate, unix_seconds));
}

ELEM_API int elem_outdoors_next(elem_outdoors *outdoors, const float *view, const float *projection,
                                elem_view *pass) {
    if (!outdoors || !view || !projection || !pass) {
        elem__log_null(__func__, !outdoors ? "outdoors" : !pass ? "pass" : "a matrix");
        return 0;
    }
    elem_context *el = outdoors->effect.el;
    elem_view camera = elem_view_make(view, projection);
#ifndef ELEM__NO_CASTERS
    if (!elem_get_casters(el)) {
        elem_casters_desc desc;
        memset(&desc, 0, sizeof desc);
        desc.quality = outdoors->effect.quality;
        outdoors->made[ELEM__OUTDOORS_PARTS] = elem_casters_create(el, &desc);
    }
    if (elem_get_casters(el) && elem_casters_next(elem_get_casters(el), &camera, pass))
        return 1;
#endif
    elem_draw(el, &camera);
    return 0;
}

ELEM_API void elem_outdoors_destroy(elem_outdoors *outdoors) {
    if (outdoors)
        elem__outdoors_release(outdoors);
    elem__effect_destroy(outdoors);
}
