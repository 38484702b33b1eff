/* The clear sky's light by height. The beam is exact; the ambient, which costs a hundred times as
 * much and changes slowly, is interpolated. */
#include "effects/sky/internal.h"

ELEM__PRIVATE double elem__sky_ground(const elem_sky *sky) {
    return elem__ground_level(sky->effect.el, sky->own_ground);
}

static void elem__sky_node_make(elem_sky *sky, int node) {
    if (sky->nodes_known & 1u << node)
        return;
    elem_sky_params params = sky->params;
    struct elem_gpu_sky gpu;
    elem__light light = sky->light;
    params.model = ELEM_SKY_ATMOSPHERE;
    if (node > 0 || sky->params.model != ELEM_SKY_ATMOSPHERE)
        elem__sky_model(&params, 1e3 * ((1 << node) - 1), &gpu, &light);
    sky->ups[node] = light.up;
    sky->downs[node] = light.down;
    sky->nodes_known |= 1u << node;
}

/* The atmosphere's own light, `rise` metres above the ground. */
static void elem__sky_air_light(elem_sky *sky, double rise, double ceiling, elem__light *light) {
    double altitude = sky->params.altitude, at = fmin(log2(1 + rise / 1e3), ELEM__SKY_NODES - 1);
    int below = (int)at, above = (int)ceil(at);
    elem__sky_node_make(sky, below);
    elem__sky_node_make(sky, above);
    light->up = elem__lerp(sky->ups[below], sky->ups[above], at - below);
    light->down = elem__lerp(sky->downs[below], sky->downs[above], at - below);
    elem__sky_main_light(&sky->params, &sky->gpu.air, fmax(altitude + rise, 0) / 1e3,
                         sky->gpu.height + ceiling / 1e3, light);
}

/* A high eye in the dark still sees sunlit air on the horizon. In cd/m2, that counts as twilight
 * does, which falls to 1/e for each degree that the sun sinks below the horizon. */
static double elem__sky_limb(const elem_sky *sky, double rise) {
    double sine = elem__normalize(elem__load(sky->params.sun_direction)).y;
    double sunk = 1.2 * elem__sky_horizon(&sky->gpu.air, rise / 1e3) - sine;
    return 200 * elem__luminance(elem__load(sky->params.sun_color)) * exp(-55 * fmax(sunk, 0));
}

static elem__vec elem__sky_moved(elem__vec color, elem__vec from, elem__vec to, double share) {
    return elem__add(color, elem__scale(elem__sub(to, from), share));
}

/* Moves the atmosphere's share of the ground's light to that at the height. Near the ground nothing
 * changes, so a walker's every frame costs nothing here. */
ELEM__PRIVATE void elem__sky_light(elem__effect *effect, elem__light *light) {
    elem_sky *sky = (elem_sky *)effect;
    double y = light->y, ceiling = light->ceiling, share = elem__sky_air_share(&sky->params);
    double rise = elem__sky_rise(sky, y);
    *light = sky->light;
    light->y = y;
    light->ceiling = ceiling;
    ceiling = fmax(elem__sky_rise(sky, ceiling), ELEM__HIGH_EYE);
    if (share == 0 || (rise == 0 && ceiling == ELEM__HIGH_EYE))
        return;
    elem__light high = *light;
    if (!sky->nodes_known) {
        sky->low = *light;
        elem__sky_air_light(sky, 0, ELEM__HIGH_EYE, &sky->low);
    }
    const elem__light low = sky->low;
    elem__sky_air_light(sky, rise, ceiling, &high);
    light->direction = high.direction;
    light->horizon = elem__sky_horizon(&sky->gpu.air, sky->gpu.height + rise / 1e3);
    light->color = elem__sky_moved(light->color, low.color, high.color, share);
    light->up = light->clear_up = elem__sky_moved(light->up, low.up, high.up, share);
    light->down = elem__sky_moved(light->down, low.down, high.down, share);
    light->exposure *= pow(elem__sky_exposure_for(&high, elem__sky_limb(sky, rise)) /
                               elem__sky_exposure_for(&low, elem__sky_limb(sky, 0)),
                           share);
}

ELEM__PRIVATE double elem__sky_rise(const elem_sky *sky, double y) {
    double rise = fmin(y - elem__sky_ground(sky), 1e9);
    return elem__clamp(2 * (rise - ELEM__SKY_WALKER), 0, fmax(rise, 0));
}

/* Above the edge of the planet's shadow the beam grows fast, so the levels start from there. */
ELEM__PRIVATE void elem__sky_light_levels(elem__effect *effect) {
    static const double km[] = {0, 0.1, 0.3, 0.6, 1.1, 1.8, 2.8, 4.2, 6.5, 10, 15, 24, 50, 127};
    const elem_sky *sky = (const elem_sky *)effect;
    if (elem__sky_air_share(&sky->params) == 0)
        return;
    double sine = fmin(elem__shared_light(effect->el)->direction.y + ELEM_GPU_SKY_PENUMBRA, 0);
    double shadow = sky->params.planet_radius * (1 / sqrt(fmax(1 - sine * sine, 1e-4)) - 1);
    double ground = elem__sky_ground(sky) + ELEM__SKY_WALKER;
    double first = fmax(shadow - sky->params.altitude - ELEM__SKY_WALKER, 0);
    if (elem__luminance(elem__clear_light_at(effect->el, ground + first + 1e5).color) == 0)
        first = 0; /* there is no beam to follow */
    elem__light_level(effect->el, ground);
    for (size_t i = 0; i < ELEM__COUNT(km); i++)
        elem__light_level(effect->el, ground + first + 1e3 * km[i]);
}
