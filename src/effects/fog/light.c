/* How the layer shades itself and the surfaces in it. source_at in effects/fog/light.comp lights
 * the fog by the same law, so a white wall deep in fog is about as bright as the fog around it. */
#include "effects/fog/internal.h"

/* Light that is scattered forward stays with the beam (the similarity relation). */
ELEM__PRIVATE double elem__fog_shading(const elem_fog *fog) {
    const elem_fog_params *params = &fog->params;
    double albedo = elem__luminance(elem__load(params->albedo));
    return params->self_shadow * (1 - albedo * params->anisotropy);
}

ELEM__PRIVATE double elem__fog_shade_over(const elem_fog *fog, double height, double shafts) {
    double scale = fog->params.scale_height, haze = fog->haze * (1 - 0.2 * fog->params.patchiness);
    return elem__fog_shading(fog) * (haze * scale * exp(-height / scale) +
                                     shafts * fmax(elem__fog_cloud_base(fog) - height, 0));
}

ELEM__PRIVATE double elem__fog_light_path(const elem__light *light) {
    return 1 / hypot(fmax(light->direction.y, 0), 0.05);
}

/* The eye takes the diffuse light of a high sun for white, and that of a low one for warm. */
ELEM__PRIVATE elem__vec elem__fog_spill(const elem__light *light) {
    double sine = fmax(light->direction.y, 0), grey = elem__luminance(light->color);
    double bleach = 0.75 * elem__smoothstep(0, 0.4, sine);
    return elem__scale(elem__lerp(light->color, elem__v(grey, grey, grey), bleach), 0.55 * sine);
}

static elem__vec elem__fog_tint(elem__vec color, elem__vec tint) {
    return elem__v(color.x * tint.x, color.y * tint.y, color.z * tint.z);
}

static elem__vec elem__fog_on_ground(const elem__light *light) {
    elem__vec sun = elem__scale(light->color, fmax(light->direction.y, 0));
    return elem__add(elem__add(light->up, sun), elem__v(1e-30, 1e-30, 1e-30));
}

/* Turns the light over the layer into that at a height, 0 or more, above the ground. Shafts under a
 * weather map are local, and their clouds have already taken the light. */
static void elem__fog_light_at(const elem_fog *fog, double height, elem__light *light) {
    double shafts = elem__weather_map_now(fog->effect.el) ? 0 : fog->shafts;
    double shade = elem__fog_shade_over(fog, height, shafts);
    double beam = exp(-shade * elem__fog_light_path(light));
    double sky = exp(-2 * shade); /* its mean path is twice the layer's height */
    elem__vec before = elem__fog_on_ground(light);
    elem__vec scattered =
        elem__add(elem__scale(elem__fog_spill(light), 1 - beam), elem__scale(light->up, 1 - sky));
    elem__vec kept = elem__scale(elem__load(fog->params.albedo), 0.75 + 0.25 / (1 + shade));
    light->color = elem__scale(light->color, beam);
    light->up = elem__add(elem__scale(light->up, sky), elem__fog_tint(scattered, kept));
    elem__vec after = elem__fog_on_ground(light);
    light->down = elem__fog_tint(
        light->down, elem__v(after.x / before.x, after.y / before.y, after.z / before.z));
    light->fogged = 1 - sky;
    light->flatness = elem__mix(1, light->flatness, sky);
}

/* With no sky there is no light from over the layer, only a floor that keeps things visible. */
ELEM__PRIVATE void elem__fog_light(elem__effect *effect, elem__light *light) {
    const elem_fog *fog = (const elem_fog *)effect;
    if (light->from_sky)
        elem__fog_light_at(fog, fmax(light->y - elem__fog_ground(fog), 0), light);
}

/* Levels are even in scale heights, from the ground to where the haze takes 2% of the beam. */
ELEM__PRIVATE void elem__fog_light_levels(elem__effect *effect) {
    const elem_fog *fog = (const elem_fog *)effect;
    const elem__light *light = elem__open_light(effect->el);
    double ground = elem__fog_ground(fog), scale = fog->params.scale_height;
    double slant = elem__fog_shade_over(fog, 0, 0) * fmax(elem__fog_light_path(light), 2);
    if (!light->from_sky || slant + fog->shafts < 1e-6)
        return;
    double top = log(1 + slant / 0.02), first = fmax(log(slant / 4 + 1e-9), 0);
    elem__light_level(effect->el, ground + fmin(ELEM__LOWEST_LEVEL, 0.01 * scale));
    for (int i = first > 0 ? 0 : 1; i <= 5; i++)
        elem__light_level(effect->el, ground + scale * elem__mix(first, top, i * (i + 5) / 50.0));
    if (fog->shafts > 0)
        elem__light_level(effect->el, ground + elem__fog_cloud_base(fog));
}
