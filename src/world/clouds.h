#pragma once
#include "world/effect.h"

/* What the world can ask of the clouds on the CPU. Places are in the whole world's metres. With no
 * clouds, or disabled ones, each answer is that of a clear sky. */
enum { ELEM__CLOUD_LAYERS = 3 };

/* A layer's mean effect on the light. All zero for none. */
typedef struct elem__cloud_layer {
    double base, thickness;
    double stopped; /* the share of the main light that it takes out of the shared light */
    double gloom;   /* its share of all that the clouds do to the ambient light at the ground */
    double albedo;  /* of the layer with its gaps, from above */
} elem__cloud_layer;

typedef struct elem__cloud_hooks {
    void (*layers)(const elem__effect *effect, elem__cloud_layer *layers);
    double (*between)(const elem__effect *effect, elem__vec from, elem__vec to);
    double (*shadow)(const elem__effect *effect, elem__vec p);
} elem__cloud_hooks;

typedef struct elem__cloud_light {
    double beam;   /* the factor on the clear main light, before elem__cloud_shadow_at */
    double gloom;  /* the ambient light lies this far from the clear sky's toward the ground's */
    double albedo; /* of the clouds below, which light things from underneath */
} elem__cloud_light;

ELEM__PRIVATE elem__cloud_light elem__cloud_light_at(const elem_context *el, double height);

/* As elem_cloud_shadow: the factor, at one place, on a main light that already has `beam`. */
ELEM__PRIVATE double elem__cloud_shadow_at(const elem_context *el, elem__vec p);

/* The clouds' transmittance along a line. */
ELEM__PRIVATE double elem__clouds_between(const elem_context *el, elem__vec from, elem__vec to);

ELEM__PRIVATE void elem__cloud_layers_publish(elem_context *el);
