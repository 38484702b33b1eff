/* What the clouds do to the shared light. */
#include "effects/clouds/internal.h"

/* A host's map is judged by a grid of its pixels. */
static double elem__clouds_mean_cover(const elem_clouds *clouds) {
    const int grid = 16;
    const elem__weather_map *map = &clouds->effect.el->host_map;
    if (!map->pixels)
        return clouds->params.cover;
    size_t width = (size_t)map->texture.desc.width, height = (size_t)map->texture.desc.height;
    size_t sum = 0;
    for (size_t row = 1; row < 2 * (size_t)grid; row += 2)
        for (size_t column = 1; column < 2 * (size_t)grid; column += 2)
            sum += map->pixels[(row * height / grid / 2 * width + column * width / grid / 2) * 4];
    return (double)sum / (255.0 * grid * grid);
}

ELEM__PRIVATE elem__clouds_gloom elem__clouds_gloom_now(const elem_clouds *clouds) {
    const elem_clouds_params *params = &clouds->params;
    double tau = (double)params->density * params->thickness, opacity = 1 - exp(-0.5 * tau);
    elem__clouds_gloom gloom;
    gloom.cover = elem__clouds_mean_cover(clouds) * opacity;
    gloom.deck = elem__smoothstep(ELEM_GPU_CLOUDS_DECK_FROM, 1, gloom.cover);
    gloom.direct = 1 - gloom.deck;
    /* Two-stream transmittance, 1 / (1 + 3/4 (1 - g) tau), for droplets with g = 0.85, and a deck
     * that is on average half as thick as its tops are high. */
    gloom.diffuse = (1 - 0.75 * params->darkness) / (1 + 0.75 * 0.15 * 0.5 * tau);
    return gloom;
}

/* Sun and sky come through mixed, and mostly grey. Water absorbs red, so a dark deck is bluer. */
ELEM__PRIVATE elem__vec elem__clouds_deck_color(const elem__light *light, double diffuse) {
    elem__vec all =
        elem__add(light->clear_up, elem__scale(light->aloft, fmax(light->direction.y, 0)));
    elem__vec grey = elem__lerp(elem__v(0.76, 1.03, 1.41), elem__v(0.92, 1.012, 1.12),
                                elem__smoothstep(0, 0.25, diffuse));
    return elem__scale(elem__lerp(all, elem__scale(grey, elem__luminance(all)), 0.75), diffuse);
}

static double elem__clouds_on_ground(const elem__light *light) {
    return elem__luminance(light->up) + elem__luminance(light->color) * fmax(light->direction.y, 0);
}

/* The eye makes up for part of the loss, and the more so the darker it has become. But a deck
 * spreads the moon's light over the whole sky, which at night must not outshine the clear one. */
static double elem__clouds_adaptation(const elem__light *light, double before, double left) {
    double shown = before * left * light->exposure + 1e-12;
    double gain = fmin(pow(left, -0.9), pow(0.42 / shown, 0.53));
    double most = elem__luminance(light->clear_up) / (elem__luminance(light->up) + 1e-12);
    return fmax(elem__mix(fmin(gain, most), gain, elem__smoothstep(0, 0.3, light->daylight)), 1);
}

ELEM__PRIVATE void elem__clouds_light(elem__effect *effect, elem__light *light) {
    elem__clouds_gloom gloom = elem__clouds_gloom_now((const elem_clouds *)effect);
    double before = elem__clouds_on_ground(light);
    /* Scattered heaps are brighter than the blue that they hide, so they count for less. */
    double flatness = elem__mix(0.5 * gloom.cover * gloom.cover, 1, gloom.deck);
    light->color = elem__scale(light->color, gloom.direct);
    light->up = elem__lerp(light->up, elem__clouds_deck_color(light, gloom.diffuse), flatness);
    light->flatness = elem__mix(light->flatness, 1, flatness);
    double left = (elem__clouds_on_ground(light) + 1e-12) / (before + 1e-12);
    elem__vec bounce = elem__scale(light->up, elem__luminance(light->down) / (before + 1e-12));
    light->down = elem__lerp(elem__scale(light->down, left), bounce, gloom.deck);
    if (light->from_sky)
        light->exposure *= elem__clouds_adaptation(light, before, left);
    light->daylight *= pow(fmin(left, 1), 0.1);
}

ELEM__PRIVATE void elem__clouds_tell(const elem__effect *effect, elem__cloud_layer *layers) {
    const elem_clouds *clouds = (const elem_clouds *)effect;
    elem__clouds_gloom gloom = elem__clouds_gloom_now(clouds);
    double own = clouds->axes.origin.y + clouds->params.ground_height * clouds->axes.meters;
    layers->base = elem__ground_level(effect->el, own) + clouds->params.base_height;
    layers->thickness = clouds->params.thickness;
    layers->stopped = effect->el->host_light_set ? 0 : 1 - gloom.direct;
    layers->gloom = 1;
    layers->albedo = 0.8 * gloom.cover;
}
