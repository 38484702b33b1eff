/* What the clouds do to the shared light. */
#include "effects/clouds/internal.h"

static elem__vec elem__clouds_falling(const elem__light *light) {
    return elem__add(light->up, elem__scale(light->color, fmax(light->direction.y, 0)));
}

/* The light that a closed layer lets through, by the law of slab_source. Sun and sky come out
 * mixed, and mostly grey. Water absorbs red, so a dark deck is bluer. */
static elem__vec elem__clouds_through(const struct elem_gpu_cloud_layer *layer, double tau,
                                      const elem__light *light) {
    double mu = fmax(light->direction.y, 0), dim = 1 - 0.55 * layer->darkness;
    double of_sky = dim / (1 + 0.1125 * tau);
    double of_sun = mu * (0.75 * mu + 0.5 - (0.75 * mu - 0.5) * exp(-0.33 * tau / (mu + 1e-6))) *
                    (0.87 + 0.13 * mu);
    elem__vec all = elem__add(light->up, elem__scale(light->color, of_sun));
    elem__vec grey = elem__lerp(elem__v(0.76, 1.03, 1.41), elem__v(0.92, 1.012, 1.12),
                                elem__smoothstep(0, 0.15, of_sky));
    return elem__scale(elem__lerp(all, elem__scale(grey, elem__luminance(all)), 0.75), of_sky);
}

/* `share` of the layer lies above. Light goes to and fro between it and the ground. */
static void elem__clouds_dim(const struct elem_gpu_cloud_layer *layer, double share,
                             elem__light *light) {
    double tau = (double)layer->extinction * layer->thickness, deck = 1 - layer->direct;
    double before = elem__luminance(elem__clouds_falling(light)) + 1e-12;
    double ground = fmin(elem__luminance(light->down) / before, 0.9);
    /* Scattered heaps are brighter than the blue that they hide, so they count for less. */
    double flatness = share * elem__mix(0.5 * layer->shading * layer->shading, 1, deck);
    elem__vec through =
        elem__scale(elem__clouds_through(layer, tau, light), 1 / (1 - ground * tau / (tau + 8.9)));
    light->color = elem__scale(light->color, 1 - share * deck);
    light->up = elem__lerp(light->up, through, flatness);
    light->flatness = elem__mix(light->flatness, 1, flatness);
    double left = (elem__luminance(elem__clouds_falling(light)) + 1e-12) / before;
    light->down =
        elem__lerp(elem__scale(light->down, left), elem__scale(light->up, ground), share * deck);
}

ELEM__PRIVATE void elem__clouds_shade(const elem__clouds_stack *stack, elem__light *light) {
    double shares[ELEM_GPU_CLOUDS_LAYERS];
    for (int i = stack->count - 1; i >= 0; i--) {
        const struct elem_gpu_cloud_layer *layer = &stack->layers[i];
        double under_top = stack->ground + elem__clouds_top(layer) - light->y;
        shares[i] = elem__clamp(under_top / layer->thickness, 0, 1);
        if (shares[i] > 0)
            elem__clouds_dim(layer, shares[i], light);
    }
    /* The layers below throw light back up. */
    for (int i = 0; i < stack->count; i++) {
        const struct elem_gpu_cloud_layer *layer = &stack->layers[i];
        double tau = (double)layer->extinction * layer->thickness;
        double share = (1 - shares[i]) * layer->shading;
        elem__vec thrown = elem__scale(elem__clouds_falling(light), (tau + 2) / (tau + 10.9));
        light->down = elem__lerp(light->down, thrown, share);
        light->flatness = elem__mix(light->flatness, 1, share * share);
    }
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
    elem__clouds_stack stack = elem__clouds_stack_now((const elem_clouds *)effect);
    double before = elem__luminance(elem__clouds_falling(light));
    elem__clouds_shade(&stack, light);
    double left = (elem__luminance(elem__clouds_falling(light)) + 1e-12) / (before + 1e-12);
    if (light->from_sky)
        light->exposure *= elem__clouds_adaptation(light, before, left);
    light->daylight *= pow(fmin(left, 1), 0.1);
}

ELEM__PRIVATE void elem__clouds_light_levels(elem__effect *effect) {
    elem__clouds_stack stack = elem__clouds_stack_now((const elem_clouds *)effect);
    for (int i = 0; i < stack.count; i++) {
        elem__light_level(effect->el, stack.ground + stack.layers[i].base);
        elem__light_level(effect->el, stack.ground + elem__clouds_top(&stack.layers[i]));
    }
}
