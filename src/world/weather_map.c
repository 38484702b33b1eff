/* What fog, clouds and precipitation share: the weather map and the laws of rain and snow. */
#include "world/internal.h"

ELEM__PRIVATE double elem__precipitation_extinction(double rain, double snow) {
    return 2.12e-4 * pow(rain, 0.68) + 4.917e-3 * snow;
}

ELEM__PRIVATE double elem__rain_fall_speed(double rain) {
    return 3.62 * pow(fmax(rain, 1e-4), 0.137); /* the floor keeps the slant finite */
}

/* It is all snow at -1 C and all rain at 2 C. */
ELEM__PRIVATE double elem__frozen_share(double snow_height, double height) {
    double sleet = fmin(3 / ELEM__LAPSE_RATE, snow_height);
    return snow_height > 0 ? elem__clamp(1 - (snow_height - height) / sleet, 0, 1) : 0;
}

ELEM__PRIVATE double elem__precipitation_slant(double rain, double snow) {
    double of_rain = elem__precipitation_extinction(rain, 0);
    double of_snow = elem__precipitation_extinction(0, snow);
    if (of_rain + of_snow <= 0)
        return 0;
    return (of_rain / elem__rain_fall_speed(rain) + of_snow / ELEM__SNOW_FALL_SPEED) /
           (of_rain + of_snow);
}

ELEM__PRIVATE const elem__weather_map *elem__weather_map_now(const elem_context *el) {
    if (el->host_map.pixels)
        return &el->host_map;
    return el->generated_by && el->generated_by->enabled ? el->generated_map : NULL;
}

static void elem__weather_uv(const elem_context *el, const elem__weather_map *map, elem__vec p,
                             double uv[2]) {
    p = elem__sub(p, map->drifts ? elem__add(map->origin, elem__drift(el)) : map->origin);
    uv[0] = p.x / map->extent[0];
    uv[1] = p.z / map->extent[1];
    for (int i = 0; i < 2 && map->texture.desc.wrap == ELEM__GL_REPEAT; i++)
        uv[i] = elem__wrap(uv[i], 1);
}

static size_t elem__weather_texel(const elem__weather_map *map, double at, int size) {
    return (size_t)elem__clamp(
        map->texture.desc.wrap == ELEM__GL_REPEAT ? elem__wrap(at, size) : at, 0, size - 1);
}

ELEM__PRIVATE double elem__weather_at(const elem_context *el, elem__vec p, int channel) {
    const elem__weather_map *map = elem__weather_map_now(el);
    int width = map->texture.desc.width, height = map->texture.desc.height;
    double uv[2], sum = 0;
    elem__weather_uv(el, map, p, uv);
    double x = uv[0] * width - 0.5, y = uv[1] * height - 0.5;
    for (int corner = 0; corner < 4; corner++) {
        double column = floor(x) + (corner & 1), row = floor(y) + (corner >> 1);
        size_t texel = elem__weather_texel(map, row, height) * (size_t)width +
                       elem__weather_texel(map, column, width);
        const unsigned char *color =
            map->palette ? map->palette + (size_t)map->pixels[texel] * 4 : map->pixels + texel * 4;
        sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) * color[channel];
    }
    return sum / 255;
}

ELEM__PRIVATE void elem__weather_publish(elem_context *el) {
    struct elem_gpu_weather *gpu = &el->frame.weather;
    const elem__weather_map *map = elem__weather_map_now(el);
    elem__store(gpu->wind, el->wind.velocity);
    gpu->gust = (float)elem__gust(el);
    if (!map)
        return;
    double uv[2];
    elem__weather_uv(el, map, el->camera.eye, uv);
    for (int i = 0; i < 2; i++) {
        gpu->map_per_meter[i] = (float)(1 / map->extent[i]);
        gpu->map_at_eye[i] = (float)uv[i];
    }
    gpu->has_map = 1;
    elem__publish(el, ELEM__CHANNEL_WEATHER, map->texture.name, 0);
}

static elem_result elem__weather_map_check(elem__env *env, const elem_weather_map *map) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_weather_map, origin, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_weather_map, extent, ELEM__TINY, ELEM__FAR)};
    if (!map->pixels)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "map.pixels is NULL");
    ELEM__TRY(elem__check_size(env, "map.width", map->width, ELEM_MAX_WEATHER_MAP_SIZE));
    ELEM__TRY(elem__check_size(env, "map.height", map->height, ELEM_MAX_WEATHER_MAP_SIZE));
    if (map->channels != 0)
        ELEM__TRY(elem__check_number(env, "map.channels", map->channels, 2, 4));
    return elem__check_fields(env, "map", ELEM__ALONE, map, fields, ELEM__COUNT(fields));
}

/* Gives the host's map this size and wrap, or leaves it as it was. */
static elem_result elem__weather_map_reserve(elem_context *el, const elem_weather_map *map) {
    elem__weather_map *held = &el->host_map;
    elem__texture_desc desc = elem__texture_defaults("weather map", ELEM__GL_TEXTURE_2D,
                                                     ELEM__GL_RGBA8, map->width, map->height, 1);
    desc.wrap = map->repeats ? ELEM__GL_REPEAT : ELEM__GL_CLAMP_TO_EDGE;
    if (held->pixels && held->texture.desc.width == desc.width &&
        held->texture.desc.height == desc.height && held->texture.desc.wrap == desc.wrap)
        return ELEM_OK;
    void *pixels = elem__alloc(&el->gpu->owner, (size_t)map->width * (size_t)map->height, 4);
    if (!pixels)
        return ELEM_ERROR_MEMORY;
    elem_result result = elem__texture_make(&el->gpu->owner, &held->texture, desc);
    elem__free(&el->gpu->owner, result == ELEM_OK ? held->pixels : pixels);
    if (result == ELEM_OK)
        held->pixels = (unsigned char *)pixels;
    return result;
}

static elem_result elem__set_weather_map(elem_context *el, const elem_weather_map *map) {
    elem__weather_map *held = &el->host_map;
    elem__changed(el);
    if (!map) {
        elem__delete(&el->gpu->owner, ELEM__GL_TEXTURE, &held->texture.name);
        elem__free(&el->gpu->owner, held->pixels);
        held->pixels = NULL;
        return ELEM_OK;
    }
    ELEM__TRY(elem__weather_map_check(&el->env, map));
    ELEM__TRY(elem__weather_map_reserve(el, map));
    size_t stride = map->channels ? (size_t)map->channels : 4;
    for (size_t i = 0; i < (size_t)map->width * (size_t)map->height; i++)
        memcpy(held->pixels + i * 4, map->pixels + i * stride, 2);
    elem__texture_upload(el->gpu, &held->texture, 0, ELEM__GL_RGBA, ELEM__GL_UNSIGNED_BYTE,
                         held->pixels);
    held->origin = elem__point_in(&el->axes, elem__load(map->origin));
    held->extent[0] = map->extent[0] * el->axes.meters;
    held->extent[1] = map->extent[1] * el->axes.meters;
    held->drifts = map->drifts;
    return ELEM_OK;
}

ELEM_API elem_result elem_set_weather_map(elem_context *el, const elem_weather_map *map) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_weather_map(el, map));
}
